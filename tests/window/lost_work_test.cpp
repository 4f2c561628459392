#include <QComboBox>
#include <QProcess>
#include <QTabBar>
#include <QTest>
#include <QTreeWidget>

#include "core/io/input_file.h"
#include "core/io/workspace/workspace_file.h"
#include "tests/window/window_fixture.h"
#include "ui/plot/plot_widget.h"

namespace escm::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

class LostWorkTest : public WindowTest {
 protected:
  std::filesystem::path recoveryFolder() const override { return folder_ / "escm-studio/unsaved"; }

  /// In the copies of unsaved work.
  std::size_t runsKept() const {
    std::size_t runs = 0;
    for (const std::filesystem::path& place : folderEntries(recoveryFolder())) {
      if (is_directory(place) && exists(place / "work.escm"))
        runs += readWorkspace(place / "work.escm").sources.back().runs.size();
    }
    return runs;
  }

  std::string offerAfterRestart() {
    restart();
    Job::waitForAll();
    QTest::qWait(50);
    return textOf("leftWork");
  }

  PlotWidget& sweepPlot() {
    workspace().setActiveView("Sweep");
    settle();
    auto& plot =
        dynamic_cast<PlotWidget&>(*find<QWidget>("sweep")->parentWidget()->findChild<QCustomPlot*>());
    plot.ensureDrawn();
    return plot;
  }
};

TEST_F(LostWorkTest, TheWorkOfAKilledProgramIsOfferedBack) {
  const std::filesystem::path table = writeTable("groups.csv");
  QProcess studio;
  QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
  for (const char* name : {"XDG_DATA_HOME", "XDG_CONFIG_HOME"})
    environment.insert(name, folder_.path().c_str());
  studio.setProcessEnvironment(environment);
  studio.start(ESCM_PROGRAMS "/escm-studio", {table.c_str()});
  waitUntil([&] { return runsKept() == 2; });
  EXPECT_EQ(offerAfterRestart(), "") << "Its window is still open";
  studio.kill();
  ASSERT_TRUE(studio.waitForFinished());

  EXPECT_THAT(offerAfterRestart(), AllOf(HasSubstr("groups"), HasSubstr("2 runs")));
  click(find<QAbstractButton>("recover"));
  settle();
  EXPECT_EQ(workspace().result(Side::Right)->options.method, "cesm");
  EXPECT_TRUE(window_->documents().unsaved());
  EXPECT_EQ(textOf("leftWork"), "");
  EXPECT_THAT(offerAfterRestart(), HasSubstr("2 runs")) << "Restoring is not saving";
}

TEST_F(LostWorkTest, TheCopyFollowsTheWorkUntilThatIsSavedOrDiscarded) {
  open(writeTable("groups.csv"));
  chooseInPane("rightPane", "k-means");
  waitUntil([&] { return runsKept() == 3; });
  saveAs("work.escm");
  waitUntil([&] { return folderEntries(recoveryFolder()).empty(); });

  chooseInPane("rightPane", "AFFECT");
  waitUntil([&] { return runsKept() == 4; });
  EXPECT_FALSE(window_->close());
  answer("Discard");
  waitUntil([&] { return !window_->isVisible(); });
  EXPECT_EQ(offerAfterRestart(), "");
  EXPECT_THAT(folderEntries(recoveryFolder()), IsEmpty());
}

TEST_F(LostWorkTest, AnOfferThatIsIgnoredIsMadeAgain) {
  open(writeTable("first.csv"));
  waitUntil([&] { return runsKept() == 2; });
  ASSERT_THAT(offerAfterRestart(), HasSubstr("first"));
  open(writeTable("second.csv"));
  EXPECT_THAT(textOf("leftWork"), HasSubstr("first"));
  waitUntil([&] { return runsKept() == 4; });

  ASSERT_THAT(offerAfterRestart(), HasSubstr("second"));
  click(find<QAbstractButton>("recover"));
  waitUntil([&] { return textOf("leftWork").find("first") != std::string::npos; });
  EXPECT_EQ(workspace().dataset()->name, "second");
}

TEST_F(LostWorkTest, AWorkspaceThatAnotherWindowSavedIsNotReplacedUnasked) {
  open(writeTable("groups.csv"));
  const std::filesystem::path file = saveAs("work.escm");
  SavedWork theirs = readWorkspace(file);
  theirs.sources.back().classNames[2] = {"Theirs"};
  writeWorkspace(file, theirs);
  const std::string saved = readBytes(file);

  chooseInPane("rightPane", "k-means");
  settle();
  trigger("save");
  answer("Cancel");
  settle();
  EXPECT_EQ(readBytes(file), saved);
  EXPECT_TRUE(window_->documents().unsaved());

  trigger("save");
  answer("Replace");
  settle();
  EXPECT_EQ(readWorkspace(file).sources.back().runs.size(), 3);
  chooseInPane("rightPane", "AFFECT");
  settle();
  for (int twice = 0; twice < 2; ++twice) trigger("save");
  settle();
  EXPECT_EQ(readWorkspace(file).sources.back().runs.size(), 4) << "Its own saves raise no question";
}

TEST_F(LostWorkTest, TheBenchmarkAndEverySweepAreInTheWorkspace) {
  drop(writeCollection("scenes"));
  saveAs("work.escm");
  click(find<QAbstractButton>("benchmark"));
  settle();
  EXPECT_TRUE(window_->documents().unsaved());
  const std::string summary = textOf("benchmarkSummary");
  ASSERT_THAT(summary, StartsWith("3 of 3"));
  const QString worst = find<QTreeWidget>("sequences")->topLevelItem(0)->text(4);
  sweepPlot();
  for (const auto& [setting, values] : {std::pair{"Clusters", "2, 3, 4"}, {"Seed", "1, 2"}}) {
    find<QComboBox>("sweepSetting")->setCurrentText(setting);
    type("sweepValues", values);
    settle();
  }
  trigger("save");
  settle();

  for (const bool inputsGone : {false, true}) {
    if (inputsGone) std::filesystem::remove_all(folder_ / "scenes");
    restart();
    open(folder_ / "work.escm");
    EXPECT_EQ(sweepPlot().graph(0)->dataCount(), 2);
    find<QComboBox>("sweepSetting")->setCurrentText("Clusters");
    EXPECT_EQ(sweepPlot().graph(0)->dataCount(), 3);
    workspace().setActiveView("Benchmark");
    settle();
    EXPECT_EQ(textOf("benchmarkSummary"), summary);
    EXPECT_EQ(find<QTreeWidget>("sequences")->topLevelItem(0)->text(4), worst);
  }
}

TEST_F(LostWorkTest, ResultsAreShownExportedAndSavedAgainWithoutTheirInput) {
  const std::filesystem::path table = writeTable("groups.csv");
  open(table);
  const Labels labels = workspace().snapshot(Side::Left)->labels;
  const std::filesystem::path file = saveAs("work.escm");
  std::filesystem::remove(table);

  restart();
  open(file);
  EXPECT_THAT(textOf("message"), AllOf(HasSubstr("groups.csv"), HasSubstr("without the data")));
  EXPECT_EQ(workspace().snapshot(Side::Left)->labels, labels);
  EXPECT_EQ(textOf("badge", "leftPane"), "");
  trigger("leftResults");
  giveFile(folder_ / "labels.csv");
  EXPECT_EQ(std::ranges::count(readBytes(folder_ / "labels.csv"), '\n'), 1 + 4 * 12);
  trigger("run");
  settle();
  EXPECT_THAT(textOf("message"), HasSubstr("groups.csv"));
  EXPECT_EQ(workspace().snapshot(Side::Left)->labels, labels);
  saveAs("again.escm");

  writeTable("groups.csv");
  restart();
  open(folder_ / "again.escm");
  EXPECT_EQ(workspace().dataset()->channels.size(), 3);
  EXPECT_EQ(textOf("message") + textOf("badge", "leftPane"), "");
}

TEST_F(LostWorkTest, TracksOutliveTheirVideo) {
  open(writeClip("clip.avi", 8));
  saveAs("work.escm");
  std::filesystem::remove(folder_ / "clip.avi");
  for (const auto& [from, to] : {std::pair{"work.escm", "again.escm"}, {"again.escm", "third.escm"}}) {
    restart();
    open(folder_ / from);
    EXPECT_THAT(textOf("message"), HasSubstr("clip.avi"));
    ASSERT_TRUE(workspace().dataset()->is<TrackGeometry>());
    EXPECT_TRUE(workspace().result(Side::Left));
    saveAs(to);
  }
}

}  // namespace
}  // namespace escm::test
