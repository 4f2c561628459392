#include <QClipboard>
#include <QComboBox>
#include <QLineEdit>
#include <QListWidget>
#include <QProcess>
#include <QTabBar>
#include <QTest>
#include <QTreeWidget>

#include "core/io/workspace/workspace_file.h"
#include "tests/window/window_fixture.h"
#include "ui/model/view_state.h"
#include "ui/plot/plot_widget.h"

namespace escm::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

TEST_F(WindowTest, AWorkspaceOpensAsItWasSavedWithoutRecomputing) {
  open("demo:ocean");
  auto* legend = find<QListWidget>("legend");
  const QPoint second = legend->visualItemRect(legend->item(1)).center();
  QTest::mouseClick(legend->viewport(), Qt::LeftButton, {}, second);
  QTest::mouseDClick(legend->viewport(), Qt::LeftButton, {}, second);
  QTest::keyClicks(legend->findChild<QLineEdit*>(), "AAIW");
  QTest::keyClick(legend->findChild<QLineEdit*>(), Qt::Key_Return);
  settle();
  QTest::mouseClick(legend->viewport(), Qt::LeftButton, {}, second);
  for (const char* action : {"later", "nextOverlay", "nextView", "save"}) trigger(action);
  giveFile(folder_ / "my work");
  const SavedView view = viewOf(workspace());
  const auto result = workspace().result(Side::Left);
  EXPECT_FALSE(view.brushed.empty());
  EXPECT_TRUE(window_->close());

  restart();
  drop(folder_ / "my work.escm");
  EXPECT_EQ(viewOf(workspace()), view);
  EXPECT_EQ(workspace().className(1), "AAIW");
  EXPECT_EQ(workspace().result(Side::Left)->seconds, result->seconds);
  EXPECT_EQ(workspace().snapshot(Side::Left)->labels, result->snapshots[1].labels);
  EXPECT_FALSE(session_->stale(Side::Left) || window_->documents().unsaved());

  // Names belong to a number of classes.
  for (const auto& [classes, name] : {std::pair{"3", "Class 2"}, {"4", "AAIW"}}) {
    type("clusters", classes);
    trigger("run");
    settle();
    EXPECT_EQ(workspace().className(1), name);
  }
}

TEST_F(WindowTest, UnsavedResultsAreNeverDroppedWithoutAsking) {
  open(kSmallScene);
  EXPECT_FALSE(window_->close());
  answer("Cancel");
  EXPECT_FALSE(window_->close());
  answer("Save");
  giveFile(folder_ / "kept.escm");
  waitUntil([&] { return !window_->isVisible(); });

  restart();
  open(writeTable("groups.csv"));
  drop(folder_ / "kept.escm");
  answer("Cancel");
  settle();
  EXPECT_TRUE(workspace().dataset()->is<TableGeometry>());
  drop(folder_ / "kept.escm");
  answer("Discard");
  settle();
  EXPECT_TRUE(workspace().dataset()->is<TrackGeometry>());
}

TEST_F(WindowTest, MovedInputsAreLocatedAndChangedOnesNoticed) {
  open(writeTable("groups.csv"));
  trigger("save");
  giveFile(folder_ / "work.escm");
  std::filesystem::create_directory(folder_ / "elsewhere");
  std::filesystem::rename(folder_ / "groups.csv", folder_ / "elsewhere/renamed.csv");
  restart();
  open(folder_ / "work.escm");
  EXPECT_THAT(textOf("message"), HasSubstr("groups.csv"));
  click(find<QAbstractButton>("remedy"));
  giveFile(folder_ / "elsewhere/renamed.csv");
  ASSERT_TRUE(workspace().result(Side::Left));
  EXPECT_FALSE(session_->stale(Side::Left));

  writeTable("groups.csv", "id,time,a,b,c", 0.01);
  restart();
  open(folder_ / "work.escm");
  EXPECT_THAT(textOf("message"), HasSubstr("has changed"));
  EXPECT_THAT(textOf("badge", "leftPane"), HasSubstr("Stale"));
}

TEST_F(WindowTest, AVideoIsTrackedOnceUnlessItIsReplaced) {
  writeClip("clip.avi", 8);
  drop(folder_ / "clip.avi");
  ASSERT_TRUE(workspace().result(Side::Left));
  trigger("save");
  giveFile(folder_ / "work.escm");
  EXPECT_EQ(readWorkspace(folder_ / "work.escm").sources.back().followed.tracks->stepCount(), 8);
  restart();
  open(folder_ / "work.escm");
  EXPECT_EQ(workspace().backdrop().size(), QSize(160, 120));
  EXPECT_EQ(textOf("message") + textOf("badge", "leftPane"), "");

  writeClip("clip.avi", 6);
  restart();
  open(folder_ / "work.escm");
  EXPECT_EQ(workspace().dataset()->stepCount(), 6);
  EXPECT_THAT(textOf("message"), HasSubstr("cannot be shown"));
}

TEST_F(WindowTest, ColumnsAreChosenWhenTheirNamesDoNotTell) {
  drop(writeTable("odd.csv", "who,when_seen,a,b,c"));
  ASSERT_FALSE(workspace().dataset());
  click(find<QAbstractButton>("remedy"));
  QWidget* dialog = QApplication::activeModalWidget();
  dialog->findChild<QComboBox*>("id-column")->setCurrentText("who");
  dialog->findChild<QComboBox*>("time-column")->setCurrentText("when_seen");
  for (const int row : {2, 4}) dialog->findChild<QListWidget*>()->item(row)->setCheckState(Qt::Checked);
  answer("Open");
  settle();
  ASSERT_TRUE(workspace().result(Side::Left));
  EXPECT_EQ(workspace().dataset()->channels.back().name, "c");
  EXPECT_EQ(workspace().dataset()->channels.size(), 2);
  QTest::keyClick(find<QComboBox>("across"), Qt::Key_Down);
  EXPECT_EQ(workspace().plottedFeatures(), (std::array{0, 1}));
}

TEST_F(WindowTest, EveryExportWritesItsFormat) {
  open("demo:ocean");
  const std::initializer_list<std::array<const char*, 3>> exports{
      {"leftResults", "r.csv", "snapshot,point,label"},
      {"leftResults", "r.nc", "flag_meanings"},
      {"rightResults", "r.mat", "MATLAB"},
      {"rightResults", "r.json", "\"cesm\""},
      {"leftCensus", "census.csv", "snapshot"},
      {"leftPicture", "pane.png", "PNG"},
      {"rightPicture", "pane.pdf", "%PDF"},
      {"exportFigure", "figure.pdf", "%PDF"}};
  for (const auto& [action, file, mark] : exports) {
    trigger(action);
    giveFile(folder_ / file);
    EXPECT_TRUE(readBytes(folder_ / file).find(mark) != std::string::npos) << file << textOf("message");
  }
  trigger("exportVideo");
  giveFile(folder_ / "playback.mp4");
  FrameSource video(folder_ / "playback.mp4");
  EXPECT_EQ(video.count(), 6);
  EXPECT_NE(video.frame(0).rgb, video.frame(5).rgb);

  for (int tab = 0; tab < find<QTabBar>("views")->count(); ++tab) {
    trigger("nextView");
    settle();
    trigger("exportView");
    const std::filesystem::path file = folder_ / (std::to_string(tab) + ".png");
    giveFile(file);
    EXPECT_GT(QImage(file.c_str()).width(), 400) << workspace().activeView();
  }
  trigger("rightCommand");
  EXPECT_EQ(QApplication::clipboard()->text().toStdString(), "escm run demo:ocean --method cesm");
}

TEST_F(WindowTest, AnExportNeverReplacesAnInput) {
  const std::filesystem::path table = writeTable("groups.csv");
  const std::string before = readBytes(table);
  open(table);
  trigger("leftResults");
  QTimer agree;
  agree.callOnTimeout([&] {
    if (QApplication::activeModalWidget() && QApplication::activeModalWidget()->inherits("QMessageBox"))
      answer("Yes");
  });
  agree.start(10);
  giveFile(table);
  EXPECT_THAT(textOf("message"), HasSubstr("groups.csv"));
  EXPECT_EQ(readBytes(table), before);
}

TEST_F(WindowTest, ASavedNetworkIsAppliedWithoutTraining) {
  open(kSmallScene);
  const auto trained = workspace().result(Side::Left);
  trigger("leftModel");
  giveFile(folder_ / "net");
  trigger("loadModel");
  giveFile(folder_ / "net.escm-model");
  const auto applied = workspace().result(Side::Left);
  EXPECT_EQ(applied->options.model, (folder_ / "net.escm-model").string());
  EXPECT_TRUE(applied->loss.empty());
  EXPECT_EQ(applied->snapshots.back().labels, trained->snapshots.back().labels);
}

TEST_F(WindowTest, ASweepDrawsOnePointForEachValueAndAClickTriesIt) {
  open(writeTable("groups.csv"));
  workspace().setActiveView("Sweep");
  settle();
  EXPECT_EQ(find<QComboBox>("sweepSetting")->currentText(), "Clusters");
  type("sweepValues", "1, 2, 3");
  settle();
  auto* plot = dynamic_cast<PlotWidget*>(find<QWidget>("sweep")->parentWidget()->findChild<QCustomPlot*>());
  plot->ensureDrawn();
  const QCPGraph* explained = plot->graph(0);
  ASSERT_EQ(explained->dataCount(), 3);
  EXPECT_NEAR(explained->dataMainValue(0), 0, 1e-3);
  EXPECT_GT(explained->dataMainValue(1), 95);
  QTest::mouseClick(plot, Qt::LeftButton, {}, explained->dataPixelPosition(2).toPoint());
  settle();
  EXPECT_EQ(workspace().result(Side::Right)->clusters, 3);
}

TEST_F(WindowTest, TheBrowserScoresAFolderAndOpensTheWorstSequence) {
  ESCM_NEEDS_REAL_DATA();
  std::filesystem::create_directory(folder_ / "some");
  for (const char* name : {"cars1", "cars9", "people1"}) {
    std::filesystem::create_directory_symlink(realData("hopkins155") / name, folder_ / "some" / name);
  }
  drop(folder_ / "some");
  click(find<QAbstractButton>("benchmark"));
  settle();
  EXPECT_THAT(textOf("benchmarkSummary"), StartsWith("3 of 3"));
  auto* table = find<QTreeWidget>("sequences");
  const auto errorIn = [&](int row) { return table->topLevelItem(row)->text(4).chopped(2).toDouble(); };
  EXPECT_GE(errorIn(0), errorIn(1));
  EXPECT_GE(errorIn(1), errorIn(2));
  QTest::mouseClick(table->viewport(), Qt::LeftButton, {},
                    table->visualItemRect(table->topLevelItem(0)).center());
  settle();
  EXPECT_EQ(workspace().dataset()->name, table->topLevelItem(0)->text(0).toStdString());
  EXPECT_NEAR(100 * workspace().result(Side::Left)->score.value_or(Score{1}).error, errorIn(0), 0.051);
}

TEST_F(WindowTest, AScreenshotNeverWaitsAndFailsPlainly) {
  const QString picture = (folder_ / "window.png").c_str();
  const auto studio = [&](const QStringList& arguments, int status, const char* message) {
    QProcess process;
    process.start(ESCM_PROGRAMS "/escm-studio", arguments + QStringList{"--screenshot", picture});
    ASSERT_TRUE(process.waitForFinished(120'000));
    EXPECT_EQ(process.exitStatus(), QProcess::NormalExit);
    EXPECT_EQ(process.exitCode(), status);
    EXPECT_THAT(process.readAllStandardError().toStdString(), HasSubstr(message));
    EXPECT_EQ(QImage(picture).size(), status == 0 ? QSize(1366, 768) : QSize(0, 0));
  };
  studio({"missing.nc"}, 1, "missing.nc");
  studio({kSmallScene, "--window", "9999"}, 1, "9999");
  studio({kSmallScene, "--versus", "guess"}, 2, "guess");
  studio({kSmallScene}, 0, "");
}

}  // namespace
}  // namespace escm::test
