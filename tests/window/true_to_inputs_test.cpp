#include <fmt/core.h>

#include <QClipboard>
#include <QComboBox>
#include <QProcess>
#include <QTest>

#include "core/base/random.h"
#include "core/base/text.h"
#include "core/cluster/scores.h"
#include "core/io/load.h"
#include "core/methods/model_file.h"
#include "core/run/run.h"
#include "core/run/train.h"
#include "tests/window/window_fixture.h"
#include "ui/plot/pane_plot.h"

namespace escm::test {
namespace {

using testing::HasSubstr;

class TrueToInputsTest : public WindowTest {
 protected:
  void shell(const std::string& line) {
    QProcess process;
    process.setWorkingDirectory(folder_.path().c_str());
    process.start("sh", {"-c", QString::fromStdString("PATH='" ESCM_PROGRAMS "':$PATH; " + line)});
    ASSERT_TRUE(process.waitForFinished(120'000));
    ASSERT_EQ(process.exitCode(), 0) << line << '\n' << process.readAllStandardError().toStdString();
  }

  /// Runs the command of each pane, and compares its labels with the pane's, whatever their numbering.
  void expectCommandsToReproduce() {
    for (const auto& [side, action] : {std::pair{Side::Left, "leftCommand"}, {Side::Right, "rightCommand"}}) {
      trigger(action);
      const std::string command = QApplication::clipboard()->text().toStdString();
      shell(command + " --out again.csv");
      Labels shown;
      for (const SnapshotResult& snapshot : workspace().result(side)->snapshots)
        std::ranges::copy_if(snapshot.labels, std::back_inserter(shown),
                             [](int label) { return label != kNoLabel; });
      const std::string text = readBytes(folder_ / "again.csv");
      const std::vector<std::string_view> rows = split(trimmed(text), '\n');
      Labels again;
      for (const std::string_view row : std::span(rows).subspan(1))
        again.push_back(std::stoi(std::string(split(row, ',')[2])) - 1);
      ASSERT_EQ(again.size(), shown.size()) << command;
      EXPECT_EQ(score(again, shown).value_or(Score{1}).error, 0) << command;
    }
  }

  Options withModel(Preset preset, int seed) const {
    const std::array scenes{loadDataset({kSmallScene})};
    Options training;
    training.preset = preset;
    training.epochs = 3;
    training.hidden = 4;
    training.seed = seed;
    Options applying;
    applying.model = folder_ / "net.escm-model";
    saveModel(folder_ / "net.escm-model", *train(scenes, training));
    return applying;
  }

  std::string messageOfView(const char* title) {
    workspace().setActiveView(title);
    settle();
    for (QCustomPlot* child : window_->findChildren<QCustomPlot*>()) {
      auto* plot = static_cast<PlotWidget*>(child);
      if (!plot->isVisible() || dynamic_cast<PanePlot*>(plot)) continue;
      plot->ensureDrawn();
      return plot->message().toStdString();
    }
    throw Error("{} has no plot.", title);
  }

  void writeWater(double warmth) {
    std::string values;
    for (int cell = 0; cell < 2 * 16; ++cell)
      values += fmt::format("{}{}", cell > 0 ? "," : "", warmth + cell % 16);
    writeBytes(
        folder_ / "water.cdl",
        fmt::format(
            "netcdf water {{ dimensions: depth = 2; lat = 4; lon = 4; variables: float depth(depth); "
            "depth:units = \"m\"; depth:positive = \"down\"; float lat(lat); lat:units = \"degrees_north\"; "
            "float lon(lon); lon:units = \"degrees_east\"; float temperature(depth, lat, lon); "
            "temperature:units = \"degC\"; data: depth = 10, 1000; lat = 0, 1, 2, 3; lon = 0, 1, 2, 3; "
            "temperature = {}; }}",
            values));
    shell("ncgen -o water.nc water.cdl");
  }
};

TEST_F(TrueToInputsTest, AnEditedInputMarksTheResultsStaleAndRunReadsItAgain) {
  open(writeTable("groups.csv"));
  const float before = workspace().dataset()->steps[0](0, 0);
  writeTable("groups.csv", "id,time,a,b,c", 1);
  waitUntil([&] { return !textOf("badge", "rightPane").empty(); });
  EXPECT_THAT(textOf("badge", "rightPane"), HasSubstr("Stale"));
  trigger("run");
  settle();
  EXPECT_NEAR(workspace().dataset()->steps[0](0, 0), before + 1, 1e-3);
  EXPECT_EQ(textOf("badge", "leftPane") + textOf("badge", "rightPane"), "");

  // Before the window has looked.
  writeTable("groups.csv", "id,time,a,b,c", 2);
  chooseInPane("rightPane", "k-means");
  settle();
  EXPECT_NEAR(workspace().dataset()->steps[0](0, 0), before + 2, 1e-3);
}

TEST_F(TrueToInputsTest, AnExportBesideTheInputsIsNoChangeToThem) {
  std::filesystem::create_directory(folder_ / "sea");
  writeWater(0);
  std::filesystem::rename(folder_ / "water.nc", folder_ / "sea/water.nc");
  open(folder_ / "sea");
  const auto dataset = workspace().dataset();
  trigger("leftResults");
  giveFile(folder_ / "sea/classes.nc");
  trigger("run");
  settle();
  EXPECT_EQ(workspace().dataset(), dataset);
}

TEST_F(TrueToInputsTest, ProfilesNeverShowAnotherVersionOfTheFile) {
  writeWater(0);
  open(folder_ / "water.nc");
  writeWater(5);
  EXPECT_THAT(messageOfView("Profiles"), HasSubstr("has changed"));
  trigger("run");
  EXPECT_EQ(messageOfView("Profiles"), "");
  EXPECT_EQ(workspace().dataset()->steps[0](0, 0), 5);
}

TEST_F(TrueToInputsTest, ANetworkRetrainedToTheSamePathIsAnotherRun) {
  open(kSmallScene, withModel(Preset::Tuned, 1));
  const int first = session_->pane(Side::Left).run;
  withModel(Preset::Paper, 2);
  waitUntil([&] { return !textOf("badge", "leftPane").empty(); });
  EXPECT_EQ(textOf("badge", "rightPane"), "");
  trigger("run");
  settle();
  EXPECT_NE(session_->pane(Side::Left).run, first);
  EXPECT_TRUE(session_->log().run(first));
  EXPECT_EQ(workspace().shown(Side::Left).title, "LSTM-ESCM (paper), saved network");
  EXPECT_EQ(textOf("badge", "leftPane"), "");
}

TEST_F(TrueToInputsTest, ASavedNetworkIsComparedWithOneThatTrains) {
  Options options = withModel(Preset::Tuned, 1);
  options.epochs = 2;
  window_->documents().open({{kSmallScene}, options, "lstm-escm"});
  settle();
  EXPECT_EQ(workspace().shown(Side::Left).title, "LSTM-ESCM, saved network");
  EXPECT_EQ(workspace().shown(Side::Right).title, "LSTM-ESCM");
  EXPECT_EQ(workspace().result(Side::Left)->loss.size(), 0);
  EXPECT_EQ(workspace().result(Side::Right)->loss.size(), 2);
  expectCommandsToReproduce();
}

TEST_F(TrueToInputsTest, WithNoNetworkAffinityStillShowsTheGraph) {
  Options options;
  options.epochs = 0;
  window_->documents().open({{kSmallScene}, options, "kmeans"});
  EXPECT_EQ(messageOfView("Affinity"), "");
  chooseInPane("leftPane", "k-means");
  EXPECT_THAT(messageOfView("Affinity"), HasSubstr("k-means"));
}

TEST_F(TrueToInputsTest, TheCopiedCommandReproducesEveryPane) {
  std::filesystem::create_directory(folder_ / "frames");
  for (int time = 0; time < 8; ++time)
    imageOf(slidingFrame(time)).save((folder_ / "frames" / fmt::format("{:03}.png", time)).c_str());
  for (const std::filesystem::path& input : {writeClip("it's a clip.avi", 12), folder_ / "frames",
                                             writeTable("-groups.csv"), writeCollection("scenes")}) {
    SCOPED_TRACE(input);
    open(input);
    type("clusters", "3");
    trigger("run");
    settle();
    expectCommandsToReproduce();
  }
}

TEST_F(TrueToInputsTest, AClusterTakesATrueClassNameOnlyIfTheyMostlyAgree) {
  Random random(1);
  std::string text = "id,a,b,label\n";
  constexpr std::array kOthers{"north", "south", "west"};
  for (int point = 0; point < 60; ++point) {
    const int group = point / 20;
    text +=
        fmt::format("{},{},{},{}\n", point, 10 * group + 0.3 * random.normal(),
                    10 * (group % 2) + 0.3 * random.normal(), group == 0 ? "east" : kOthers.at(point % 3));
  }
  writeBytes(folder_ / "mixed.csv", text);
  Options options;
  options.clusters = 3;
  open(folder_ / "mixed.csv", options);
  EXPECT_EQ(find<QComboBox>("structure")->currentText(), "auto: compact");
  const Labels& labels = workspace().snapshot(Side::Left)->labels;
  EXPECT_EQ(workspace().className(labels[0]), "east");
  for (const int point : {20, 40})
    EXPECT_EQ(workspace().className(labels[point]), fmt::format("Cluster {}", labels[point] + 1));
}

}  // namespace
}  // namespace escm::test
