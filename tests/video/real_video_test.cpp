#include <gmock/gmock.h>

#include "core/base/text.h"
#include "core/cluster/scores.h"
#include "core/io/video/alignment.h"
#include "core/io/video/frame_source.h"
#include "core/io/video/tracker.h"
#include "core/run/run.h"
#include "tests/support/files.h"

namespace escm {
namespace {

using test::realData;

/// Each followed point takes the class of the nearest published track, if one is this near.
Labels nearestPublished(const Dataset& followed, const Dataset& published, StepRange steps, float pixels) {
  Labels labels(followed.pointCount(), kNoLabel);
  for (int step = steps.first; step < steps.end(); ++step) {
    for (int point = 0; point < followed.pointCount(); ++point) {
      if (!followed.seen(step, point)) continue;
      const Eigen::Vector2f upward(followed.steps[step](0, point), 480 - followed.steps[step](1, point));
      Eigen::Index nearest = 0;
      const Eigen::Matrix2Xf positions = published.steps[step];
      if ((positions.colwise() - upward).colwise().norm().minCoeff(&nearest) < pixels)
        labels[point] = published.truth[0][nearest];
    }
  }
  return labels;
}

TEST(RealVideo, BareCars1IsSegmentedLikeThePublishedTracks) {
  ESCM_NEEDS_REAL_DATA();
  const Dataset followed = trackPoints(realData("video/cars1.avi"));
  const Dataset published = loadDataset({realData("hopkins155/cars1")});
  ASSERT_EQ(followed.stepCount(), published.stepCount());
  for (const std::optional<int> clusters : {std::optional(2), std::optional<int>()}) {
    Options options;
    options.clusters = clusters;
    const Result result = run(followed, options);
    for (const SnapshotResult& snapshot : result.snapshots) {
      const Labels truth = nearestPublished(followed, published, snapshot.steps, 10);
      EXPECT_GT(std::ranges::count(truth, 0), 20);
      EXPECT_GT(std::ranges::count(truth, 1), 20);
      EXPECT_LE(score(snapshot.labels, truth).value_or(Score{1}).error, 0.05)
          << result.clusters << " clusters, from frame " << snapshot.steps.first;
    }
  }
}

TEST(RealVideo, AVideoBesideItsTruthOpensThePublishedTracksRightWayUp) {
  ESCM_NEEDS_REAL_DATA();
  const test::ScratchFolder folder;
  copy_file(realData("video/cars1.avi"), folder / "cars1.avi");
  copy_file(realData("hopkins155/cars1/cars1_truth.mat"), folder / "cars1_truth.mat");
  const Reader video = videoReader();
  const Dataset cars = loadDataset({folder / "cars1.avi"}, {}, {}, {&video, 1});
  EXPECT_EQ(cars.pointCount(), 307);
  const Alignment alignment = alignPictures(cars);
  EXPECT_TRUE(alignment.videoMatches);
  EXPECT_TRUE(alignment.yUp);

  Dataset other = loadDataset({realData("hopkins155/1R2RC")});
  std::get<TrackGeometry>(other.geometry).video = folder / "cars1.avi";
  EXPECT_FALSE(alignPictures(other).videoMatches);
}

TEST(RealVideo, PreviewsAlignAsMeasured) {
  ESCM_NEEDS_REAL_DATA();
  const std::string table = test::readBytes(realData("video/hopkins_preview_alignment.csv"));
  int checked = 0;
  for (const std::string_view line : split(trimmed(table), '\n')) {
    const std::vector<std::string_view> cells = split(line, ',');
    if (cells[1] != "up" && cells[1] != "down") continue;
    const Alignment alignment = alignPictures(loadDataset({realData("hopkins155") / cells[0]}));
    // The table is wrong about kanatani2: its white markers lie on the tracks with y running down.
    EXPECT_EQ(alignment.yUp, cells[1] == "up" && cells[0] != "kanatani2") << line;
    EXPECT_NEAR(alignment.previewStep.value_or(-9), std::stoi(std::string(cells[2])), 1) << line;
    ++checked;
  }
  EXPECT_EQ(checked, 42);
  for (const char* wrongScene : {"people1", "people2", "truck1"}) {
    EXPECT_FALSE(alignPictures(loadDataset({realData("hopkins155") / wrongScene})).previewStep) << wrongScene;
  }
  const Alignment subset = alignPictures(loadDataset({realData("hopkins155/cars2_06_g12")}));
  EXPECT_EQ(subset.previewStep, 14);
}

}  // namespace
}  // namespace escm
