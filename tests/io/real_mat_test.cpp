#include <gmock/gmock.h>

#include "core/base/parallel.h"
#include "core/io/input_file.h"
#include "core/io/load.h"
#include "tests/support/files.h"

namespace escm {
namespace {

using test::realData;

// Expected values are as scipy.io.loadmat reads them.
TEST(RealMat, ReadsAHopkinsFolder) {
  ESCM_NEEDS_REAL_DATA();
  const Dataset cars = loadDataset({realData("hopkins155/cars1/")});
  EXPECT_EQ(cars.name, "cars1");
  EXPECT_EQ(cars.pointCount(), 307);
  EXPECT_EQ(cars.stepCount(), 20);
  EXPECT_EQ(trueClassCount(cars), 2);
  ASSERT_TRUE(cars.is<TrackGeometry>());
  EXPECT_EQ(cars.as<TrackGeometry>().height, 480);
  EXPECT_EQ(cars.as<TrackGeometry>().preview.filename(), "preview.jpg");
  EXPECT_NEAR((cars.as<TrackGeometry>().normalisation * Eigen::Vector3d(633.92835617, 53, 1)).x(), 0.98102611,
              1e-8);
}

TEST(RealMat, ReadsEveryHopkinsSequenceAtOnce) {
  ESCM_NEEDS_REAL_DATA();
  std::vector<std::filesystem::path> folders = folderEntries(realData("hopkins155"));
  std::erase_if(folders, [](const auto& entry) { return !is_directory(entry); });
  std::vector<int> motions(folders.size());
  parallelFor(static_cast<int>(folders.size()),
              [&](int i) { motions[i] = trueClassCount(loadDataset({folders[i]})); });
  EXPECT_EQ(std::ranges::count(motions, 2), 120);
  EXPECT_EQ(std::ranges::count(motions, 3), 35);
}

TEST(RealMat, ReadsTracksWithGaps) {
  ESCM_NEEDS_REAL_DATA();
  for (const char* folder : {"tracks/mtpv62", "tracks/kt3dmoseg"}) {
    for (const auto& file : folderEntries(realData(folder))) {
      const Dataset tracks = loadDataset({file});
      EXPECT_TRUE(tracks.is<TrackGeometry>()) << file;
      EXPECT_GE(trueClassCount(tracks), 2) << file;
      EXPECT_TRUE(std::ranges::any_of(tracks.steps, [](const Matrix& step) { return step.hasNaN(); }))
          << file;
    }
  }
  const Dataset van = loadDataset({realData("tracks/mtpv62/PerspectiveNViewsData_deliveryvan_Tracks.mat")});
  EXPECT_EQ(van.pointCount(), 524);
  EXPECT_EQ(van.as<TrackGeometry>().width, 693);
  EXPECT_EQ(trueClassCount(van), 2);
  EXPECT_THAT(van.truth.front(), testing::Contains(kNoLabel));
}

TEST(RealMat, ReadsFaces) {
  ESCM_NEEDS_REAL_DATA();
  const Dataset faces = loadDataset({realData("faces/ORL_32x32.mat")});
  ASSERT_TRUE(faces.is<ImageGeometry>());
  EXPECT_EQ(faces.as<ImageGeometry>().width, 32);
  EXPECT_EQ(faces.pointCount(), 400);
  EXPECT_EQ(trueClassCount(faces), 40);
  EXPECT_FLOAT_EQ(faces.steps.front().maxCoeff(), 235.0F / 255);
}

}  // namespace
}  // namespace escm
