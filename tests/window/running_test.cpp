#include <QComboBox>
#include <QLineEdit>
#include <QListWidget>
#include <QSlider>
#include <QTabBar>
#include <QTest>
#include <QTreeWidget>

#include "core/base/random.h"
#include "core/cluster/scores.h"
#include "core/run/run.h"
#include "tests/window/window_fixture.h"
#include "ui/plot/theme.h"

namespace escm::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

TEST_F(WindowTest, OneClickOnADemoClustersItWithBothMethods) {
  click(find<QAbstractButton>("motionDemoCard"));
  settle();
  EXPECT_EQ(workspace().shown(Side::Left).title, "LSTM-ESCM");
  EXPECT_EQ(workspace().shown(Side::Right).title, "CESM, AOLS-3");
  for (const char* pane : {"leftPane", "rightPane"}) {
    EXPECT_THAT(textOf("summary", pane), StartsWith("error "));
    EXPECT_EQ(textOf("badge", pane), "");
  }
  EXPECT_FALSE(workspace().loss(Side::Left).empty());
  EXPECT_EQ(textOf("simulated"), "Simulated data");
  EXPECT_EQ(find<QListWidget>("legend")->count(), trueClassCount(*workspace().dataset()));
}

TEST_F(WindowTest, KeysAndTheSliderMoveThroughTime) {
  open("demo:ocean");
  EXPECT_THAT(textOf("position"), StartsWith("Snapshot 1 / 6"));
  press("Right");
  EXPECT_EQ(workspace().snapshotIndex(Side::Right), 1);
  press("End");
  EXPECT_THAT(textOf("position"), StartsWith("Snapshot 6 / 6"));
  auto* slider = find<QSlider>("time");
  QTest::mouseClick(slider, Qt::LeftButton, {}, {slider->width() * 5 / 12, 5});
  EXPECT_EQ(workspace().snapshotIndex(Side::Left), 2);
  press("Space");
  waitUntil([&] { return workspace().snapshotIndex(Side::Left) == 3; });
  press("Space");
  EXPECT_FALSE(workspace().playing());
}

TEST_F(WindowTest, AChangedSettingMarksOnlyItsSideStaleUntilItIsRun) {
  open(kSmallScene);
  const auto right = workspace().result(Side::Right);
  type("lambda", "0.5", "leftSettings");
  EXPECT_THAT(textOf("badge", "leftPane"), HasSubstr("Stale"));
  EXPECT_EQ(textOf("badge", "rightPane"), "");
  press("Ctrl+R");
  settle();
  EXPECT_EQ(textOf("badge", "leftPane"), "");
  EXPECT_EQ(workspace().result(Side::Left)->used.lambda, 0.5);
  EXPECT_EQ(workspace().result(Side::Right), right);

  type("clusters", "3");
  EXPECT_TRUE(session_->stale(Side::Left) && session_->stale(Side::Right));
  type("clusters", "");
  EXPECT_FALSE(session_->stale(Side::Left) || session_->stale(Side::Right));
  type("hidden", "many", "leftSettings");
  EXPECT_EQ(find<QLineEdit>("hidden", "leftSettings")->text(), "");
  EXPECT_FALSE(session_->stale(Side::Left));
}

TEST_F(WindowTest, TrainingIsLiveAndStopKeepsTheLastResult) {
  open(kSmallScene);
  const auto before = workspace().result(Side::Left);
  type("epochs", "1000000", "leftSettings");
  press("Ctrl+R");
  waitUntil([&] {
    return !workspace().result(Side::Left)->complete &&
           workspace().loss(Side::Left).size() > before->loss.size();
  });
  EXPECT_THAT(textOf("activity"), HasSubstr("LSTM-ESCM"));
  press("Esc");
  EXPECT_FALSE(session_->activity().busy());
  EXPECT_EQ(workspace().result(Side::Left), before);
}

TEST_F(WindowTest, FailuresAreExplainedAndLeaveTheWorkAsItWas) {
  open(kSmallScene);
  const auto before = workspace().result(Side::Left);
  writeBytes(folder_ / "<b>page.nc", "<!DOCTYPE html>");
  open(folder_ / "<b>page.nc");
  EXPECT_THAT(textOf("message"), HasSubstr("<b>page.nc"));
  type("window", "9999");
  press("Ctrl+R");
  settle();
  EXPECT_THAT(textOf("message"), HasSubstr("9999"));
  EXPECT_EQ(textOf("badge", "leftPane"), "Failed");
  EXPECT_EQ(workspace().result(Side::Left), before);
}

TEST_F(WindowTest, APaneShowsAnyMethodAnEarlierRunOrTheTruth) {
  open(kSmallScene);
  const auto first = workspace().result(Side::Left);
  const int firstRun = session_->pane(Side::Left).run;
  chooseInPane("rightPane", "True labels");
  EXPECT_EQ(workspace().snapshot(Side::Right)->labels,
            truthDuring(*workspace().dataset(), workspace().steps()));
  chooseInPane("leftPane", "AFFECT");
  settle();
  EXPECT_EQ(workspace().result(Side::Left)->options.method, "affect");
  chooseInPane("rightPane", QString("Run %1:").arg(firstRun));
  type("clusters", "3");
  press("Ctrl+R");
  settle();
  EXPECT_EQ(workspace().result(Side::Right), first);
  EXPECT_EQ(workspace().result(Side::Left)->clusters, 3);
}

TEST_F(WindowTest, OpeningOtherDataKeepsEarlierRuns) {
  open(kSmallScene);
  const auto first = workspace().result(Side::Right);
  const QString number = QString::number(session_->pane(Side::Right).run);
  drop(writeTable("groups.csv"));
  ASSERT_TRUE(workspace().dataset()->is<TableGeometry>());
  auto* runs = find<QTreeWidget>("runs");
  EXPECT_EQ(runs->topLevelItemCount(), 4);
  const QPoint row = runs->visualItemRect(runs->findItems(number, Qt::MatchExactly).front()).center();
  QTest::mouseClick(runs->viewport(), Qt::LeftButton, {}, row);
  QTest::mouseDClick(runs->viewport(), Qt::LeftButton, {}, row);
  settle();
  EXPECT_TRUE(workspace().dataset()->is<TrackGeometry>());
  EXPECT_EQ(workspace().result(Side::Right), first);
}

TEST_F(WindowTest, ClustersKeepTheirColoursWithoutTrueLabels) {
  open(writeTable("groups.csv"));
  type("clusters", "2");
  press("Ctrl+R");
  settle();
  const Labels labels = workspace().snapshot(Side::Left)->labels;
  for (const char* method : {"k-means", "AFFECT", "Static"}) {
    chooseInPane("rightPane", method);
    settle();
    const Eigen::MatrixXi shared = contingency(labels, workspace().snapshot(Side::Right)->labels);
    EXPECT_GE(2 * shared.trace(), shared.sum()) << method;
  }
}

TEST_F(WindowTest, ColoursComeBackWithTheNumberOfClusters) {
  const std::filesystem::path table = writeTable("groups.csv");
  Options options;
  options.clusters = 4;
  open(table, options);
  chooseInPane("leftPane", "k-means");
  settle();
  const auto first = workspace().result(Side::Left);
  type("clusters", "1");
  trigger("run");
  settle();
  type("clusters", "4");
  trigger("run");
  settle();
  EXPECT_NE(workspace().result(Side::Left), first);
  EXPECT_EQ(workspace().snapshot(Side::Left)->labels, first->snapshots.front().labels);
}

TEST_F(WindowTest, TheSceneReclustersAsItsControlsMove) {
  open(kSmallScene);
  for (const int objects : {3, 4}) {
    for (QSlider* slider : window_->findChildren<QSlider*>()) {
      if (slider->accessibleName() == "Objects") QTest::keyClick(slider, Qt::Key_Up);
    }
    settle();
    EXPECT_EQ(workspace().result(Side::Left)->clusters, objects);
  }
  EXPECT_EQ(find<QTreeWidget>("runs")->topLevelItemCount(), 4);
}

TEST_F(WindowTest, TheThemeAndTheOpenViewAreRemembered) {
  open(kSmallScene);
  const bool dark = !workspace().dark();
  press("Ctrl+D");
  press("Ctrl+PgDown");
  const std::string view = workspace().activeView();
  EXPECT_EQ(currentTheme().dark, dark);
  window_->close();
  answer("Discard");
  waitUntil([&] { return !window_->isVisible(); });
  restart();
  EXPECT_EQ(workspace().dark(), dark);
  EXPECT_EQ(workspace().activeView(), view);
  EXPECT_EQ(view, "Scores");
}

TEST_F(WindowTest, HopkinsCarsAreWithinFivePerCentOverTheirVideo) {
  ESCM_NEEDS_REAL_DATA();
  std::filesystem::copy(realData("hopkins155/cars1"), folder_ / "cars1");
  std::filesystem::permissions(folder_ / "cars1", std::filesystem::perms::owner_all);
  std::filesystem::copy(realData("video/cars1.avi"), folder_ / "cars1");
  open(folder_ / "cars1");
  for (const Side side : kSides) EXPECT_LE(workspace().result(side)->score.value_or(Score{1}).error, 0.05);
  EXPECT_TRUE(workspace().yUp());
  const QImage first = workspace().backdrop();
  press("End");
  settle();
  EXPECT_EQ(workspace().backdrop().size(), QSize(640, 480));
  EXPECT_NE(workspace().backdrop(), first);
  press("F");
  EXPECT_FALSE(workspace().yUp());
}

TEST_F(WindowTest, HundredsOfActionsInRandomOrderLeaveEveryFreshResultRight) {
  const std::array<std::string, 5> inputs{kSmallScene, "demo:motion?objects=3&density=0.5",
                                          writeTable("groups.csv"), "demo:ocean", folder_ / "missing.mat"};
  constexpr std::array<std::pair<const char*, const char*>, 9> kSettings{{{"clusters", "2"},
                                                                          {"clusters", "auto"},
                                                                          {"window", "2"},
                                                                          {"window", ""},
                                                                          {"epochs", "3"},
                                                                          {"seed", "5"},
                                                                          {"window", "500"},
                                                                          {"mode", "online"},
                                                                          {"holdout", "1"}}};
  constexpr std::array kActions{"run",  "run",    "stop", "stop",     "later",    "last",
                                "play", "threeD", "flat", "nextView", "nextView", "nextOverlay"};
  constexpr std::array kMethods{"lstm-escm", "cesm", "affect", "static", "kmeans"};
  Random random(11);
  const auto any = [&](const auto& choices) {
    return choices.at(random.below(static_cast<int>(choices.size())));
  };
  int checked = 0;
  for (int move = 0; move < 600; ++move) {
    const Side side = any(kSides);
    const int choice = workspace().dataset() ? random.below(40) : 0;
    if (choice < 4) {
      Request request{{any(inputs)}};
      if (request.inputs[0] == "demo:ocean") request.options.selection.latitude = {-50, -45};
      window_->documents().open(request);
    } else if (choice < 11) {
      const auto [name, text] = any(kSettings);
      session_->setOption(side, optionNamed(name), text);
    } else if (choice < 14) {
      session_->showMethod(side, methodNamed(any(kMethods)));
    } else if (choice < 16) {
      session_->showRun(side, 1 + random.below(8));
    } else if (choice == 16) {
      random.below(2) == 0 ? session_->showTruth(side) : session_->removeRun(session_->pane(side).run);
    } else if (choice == 17) {
      workspace().setPicked(random.below(workspace().dataset()->pointCount()));
      workspace().setBrushed({0, workspace().dataset()->pointCount() - 1});
    } else if (choice == 18 && random.below(2) == 0) {
      if (!window_->close()) answer("Discard");
      restart();
    } else if (choice < 22) {
      settle();
      const PaneChoice& pane = session_->pane(side);
      if (pane.run == 0 || pane.truth || pane.pinned || session_->stale(side)) continue;
      const Result fresh = run(*workspace().dataset(), effectiveOptions(pane.options), {});
      const auto agreement =
          score(workspace().result(side)->snapshots.back().labels, fresh.snapshots.back().labels);
      ASSERT_EQ(agreement.value_or(Score{1}).error, 0) << "at move " << move;
      ++checked;
    } else {
      find<QAction>(any(kActions))->trigger();
    }
    QTest::qWait(random.below(4) == 0 ? 15 : 0);
    for (const Side each : kSides) {
      ASSERT_TRUE(!workspace().result(each) || resultFits(*workspace().result(each), *workspace().dataset()));
    }
  }
  EXPECT_GT(checked, 3);
}

}  // namespace
}  // namespace escm::test
