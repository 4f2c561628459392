#include <cmath>
#include <cstring>
#include <numeric>

#include "core/base/parallel.h"
#include "core/io/mat/mat_file.h"
#include "core/io/mat/matio_calls.h"
#include "tests/io/io_fixture.h"

namespace escm {
namespace {

using test::failsWith;
using testing::ElementsAre;

matvar_t* doubles(const char* name, std::vector<std::size_t> shape, std::vector<double> values) {
  return Mat_VarCreate(name, MAT_C_DOUBLE, MAT_T_DOUBLE, static_cast<int>(shape.size()), shape.data(),
                       values.data(), 0);
}

std::vector<double> counting(std::size_t count) {
  std::vector<double> values(count);
  std::iota(values.begin(), values.end(), 0);
  return values;
}

/// The steps as one array, with coordinates, points and frames along these axes.
matvar_t* positions(const char* name, const std::vector<Matrix>& steps, std::array<int, 3> axes,
                    bool batch = false) {
  std::vector<std::size_t> shape(3);
  shape[axes[0]] = 2;
  shape[axes[1]] = steps.front().cols();
  shape[axes[2]] = steps.size();
  const std::array<std::size_t, 3> stride{1, shape[0], shape[0] * shape[1]};
  std::vector<double> values(stride[2] * shape[2]);
  for (std::size_t frame = 0; frame < steps.size(); ++frame) {
    for (int i = 0; i < steps[frame].size(); ++i)
      values[i % 2 * stride[axes[0]] + i / 2 * stride[axes[1]] + frame * stride[axes[2]]] = steps[frame](i);
  }
  if (batch) shape.insert(shape.begin(), 1);
  return doubles(name, shape, values);
}

/// Overwriting would wait for the disk.
void replaceFile(const std::filesystem::path& file, std::string_view bytes) {
  remove(file);
  test::writeBytes(file, bytes);
}

struct MatKind {
  mat_ft version;
  matio_compression compression;
};

class Mat : public testing::TestWithParam<MatKind> {
 protected:
  std::string save(const std::vector<matvar_t*>& variables, std::string_view name = "данные 1.mat") {
    const MatioHandle<mat_t> file(Mat_CreateVer((folder / name).c_str(), nullptr, GetParam().version));
    for (matvar_t* variable : variables)
      Mat_VarWrite(file.get(), MatioHandle<matvar_t>(variable).get(), GetParam().compression);
    return folder / name;
  }

  /// Two points in two frames; the second is lost in the last.
  std::string saveHopkins(std::string_view name = "scene_truth.mat") {
    return save({doubles("y", {3, 2, 2}, {10, 20, 1, 30, 40, 1, 11, 21, 1, NAN, NAN, NAN}),
                 doubles("K", {3, 3}, {50, 0, 0, 0, 25, 0, 50, 25, 1}), doubles("width", {1, 1}, {100}),
                 doubles("height", {1, 1}, {50}), doubles("s", {2, 1}, {7, 3})},
                name);
  }

  std::string saveStruct() {
    const std::array<std::size_t, 2> one{1, 1};
    const std::array<const char*, 4> fields{"ySparse", "visibleSparse", "GtLabel", nullptr};
    matvar_t* data = Mat_VarCreateStruct2("Data", 2, one.data(), fields.data());
    Mat_VarSetStructFieldByIndex(
        data, 0, 0, doubles(nullptr, {3, 3, 2}, {1, 2, 1, 0, 0, 0, 5, 6, 1, 7, 8, 1, 9, 9, 1, 4, 4, 1}));
    Mat_VarSetStructFieldByIndex(data, 1, 0, doubles(nullptr, {3, 2}, {1, 0, 1, 1, 1, 0}));
    Mat_VarSetStructFieldByIndex(data, 2, 0, doubles(nullptr, {3, 1}, {2, 0, 1}));
    return save({data});
  }

  test::ScratchFolder folder;
};

INSTANTIATE_TEST_SUITE_P(Versions, Mat,
                         testing::Values(MatKind{MAT_FT_MAT5, MAT_COMPRESSION_NONE},
                                         MatKind{MAT_FT_MAT5, MAT_COMPRESSION_ZLIB},
                                         MatKind{MAT_FT_MAT73, MAT_COMPRESSION_ZLIB}));

TEST_P(Mat, ReadsHopkinsVariablesOnManyThreads) {
  saveHopkins();
  test::writeBytes(folder / "scene.avi", "film");
  parallelFor(8, [&](int index) {
    const Dataset tracks = loadDataset({index % 2 == 0 ? folder.path() : folder / "scene.avi"});
    EXPECT_EQ(tracks.name, "scene");
    EXPECT_THAT(tracks.steps[0].reshaped(), ElementsAre(10, 20, 30, 40));
    EXPECT_FALSE(tracks.seen(1, 1));
    EXPECT_THAT(tracks.truth, ElementsAre(Labels{1, 0}));
    EXPECT_TRUE((tracks.as<TrackGeometry>().normalisation * Eigen::Vector3d(100, 0, 1))
                    .isApprox(Eigen::Vector3d(1, -1, 1)));
    EXPECT_EQ(tracks.as<TrackGeometry>().video, folder / "scene.avi");
  });
}

TEST_P(Mat, ReadsAStructOfTracksWithGaps) {
  const Dataset tracks = loadDataset({saveStruct()});
  EXPECT_THAT(tracks.steps[1].col(0), ElementsAre(7, 8));
  EXPECT_FALSE(tracks.seen(0, 1));
  EXPECT_FALSE(tracks.seen(1, 2));
  EXPECT_THAT(tracks.truth, ElementsAre(Labels{1, kNoLabel, 0}));
}

TEST_P(Mat, ReadsImagesByRow) {
  const Dataset images =
      loadDataset({save({doubles("fea", {2, 64}, counting(128)), doubles("gnd", {2, 1}, {0, 1})})});
  ASSERT_TRUE(images.is<ImageGeometry>());
  EXPECT_EQ(images.as<ImageGeometry>().width, 8);
  EXPECT_FLOAT_EQ(images.steps[0](3, 1), 7.0F / 255);
  EXPECT_EQ(trueClassCount(images), 2);
}

TEST_P(Mat, ReadsFeaturesByPointsByTime) {
  std::vector<double> values = counting(12);
  values[10] = NAN;
  const Dataset table =
      loadDataset({save({doubles("x", {3, 2, 2}, values), doubles("Labels", {2, 2}, {0, 1, 1, 1})})});
  EXPECT_TRUE(table.is<TableGeometry>());
  EXPECT_THAT(table.steps[1].col(0), ElementsAre(6, 7, 8));
  EXPECT_FALSE(table.seen(1, 1));
  EXPECT_THAT(table.truth, ElementsAre(Labels{0, 1}, Labels{1, 1}));
}

TEST_P(Mat, AnArrayWithAnAxisOfTwoIsTracksIfItMovesSo) {
  const std::vector<Matrix> moving = test::slidingGrid();
  std::array axes{0, 1, 2};
  do {
    const Dataset tracks = loadDataset({save({positions("A", moving, axes, axes[0] == 2)})});
    EXPECT_TRUE(tracks.is<TrackGeometry>());
    ASSERT_EQ(tracks.stepCount(), 8);
    EXPECT_EQ(tracks.steps, moving);
  } while (std::ranges::next_permutation(axes).found);

  Selection plain;
  plain.variables = {"A"};
  EXPECT_TRUE(loadDataset({save({positions("A", moving, {0, 1, 2})})}, plain).is<TableGeometry>());
  EXPECT_TRUE(loadDataset({save({positions("A", test::noisyGroups(), {0, 1, 2})})}).is<TableGeometry>());
}

TEST_P(Mat, TracksAreHiddenWhereAnotherArraySaysSo) {
  std::vector<double> occluded(240);
  occluded[8 * 4 + 3] = 1;
  const Dataset tracks = loadDataset({save({positions("tracks", test::slidingGrid(), {2, 1, 0}, true),
                                            doubles("occluded", {1, 8, 30}, occluded)})});
  EXPECT_FALSE(tracks.seen(3, 4));
  EXPECT_TRUE(tracks.seen(4, 3));
}

TEST_P(Mat, ZeroAndNegativeLabelsAreClassesWhereTheyMustBe) {
  const auto truthOf = [&](const std::vector<double>& labels) {
    const std::size_t count = labels.size();
    return loadDataset({save({doubles("y", {3, count, 2}, std::vector<double>(6 * count, 1)),
                              doubles("s", {count, 1}, labels)})})
        .truth.front();
  };
  EXPECT_EQ(truthOf({1, -1, 1}), (Labels{1, 0, 1}));
  EXPECT_EQ(truthOf({-2, -1, 1}), (Labels{0, 1, 2}));
  EXPECT_EQ(truthOf({0, 1, 2}), (Labels{0, 1, 2}));
  EXPECT_EQ(truthOf({-1, 1, 2}), (Labels{kNoLabel, 0, 1}));
  std::vector<double> oneStray(50, 1);
  oneStray[0] = 0;
  oneStray[1] = 2;
  EXPECT_EQ(truthOf(oneStray).front(), kNoLabel);
}

// MATLAB keeps strings and dates in a nameless array at the end, to which the header points.
TEST_P(Mat, SubsystemDataIsPassedOver) {
  if (GetParam().version != MAT_FT_MAT5) return;
  const std::uint64_t offset = test::readBytes(save({doubles("X", {4, 5, 3}, counting(60))})).size();
  Random random(1);
  std::vector<std::uint8_t> objects(6000);
  for (std::uint8_t& byte : objects) byte = random.below(4);
  std::array<std::size_t, 2> shape{1, objects.size()};
  const std::string file =
      save({doubles("X", {4, 5, 3}, counting(60)),
            Mat_VarCreate("", MAT_C_UINT8, MAT_T_UINT8, 2, shape.data(), objects.data(), 0)});
  std::string bytes = test::readBytes(file);
  constexpr std::size_t kSubsystemOffset = 116;
  std::memcpy(&bytes[kSubsystemOffset], &offset, sizeof offset);
  replaceFile(file, bytes);
  EXPECT_EQ(MatFile(file).variables().size(), 1U);
  EXPECT_EQ(loadDataset({file}).steps[2](3, 4), 59);
}

TEST_P(Mat, OneOfSeveralArraysMustBeChosen) {
  const std::string file = save({doubles("A", {2, 2, 2}, counting(8)), doubles("B", {1, 4, 2}, counting(8))});
  EXPECT_THAT([&] { loadDataset({file}); }, failsWith("A (2 x 2 x 2), B (1 x 4 x 2)", "--variables"));
  Selection selection;
  selection.variables = {"B"};
  EXPECT_EQ(loadDataset({file}, selection).pointCount(), 4);
}

TEST_P(Mat, WrongContentsAreNamed) {
  EXPECT_THAT([&] { loadDataset({save({doubles("n", {1, 1}, {1})})}); },
              failsWith("данные 1.mat", "n (1 x 1)"));
  EXPECT_THAT(
      [&] { loadDataset({save({doubles("A", {2, 2, 2}, counting(8)), doubles("s", {3, 1}, counting(3))})}); },
      failsWith("one label for each of the 2 points"));
  EXPECT_THAT([&] { loadDataset({save({doubles("y", {3, 1, 2}, {0, 0, 0, 0, 0, 0})})}); },
              failsWith("no point"));
}

TEST_P(Mat, AFileCutShortIsRefusedQuietly) {
  const std::string file = saveStruct();
  const std::string whole = test::readBytes(file);
  testing::internal::CaptureStderr();
  for (std::size_t size = 1; size < whole.size(); size += 1 + whole.size() / 100) {
    replaceFile(file, whole.substr(0, size));
    EXPECT_THAT([&] { loadDataset({file}); }, failsWith(file)) << size;
  }
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST_P(Mat, AHeaderThatClaimsHugeSizesIsRefused) {
  if (GetParam().compression != MAT_COMPRESSION_NONE) return;
  const std::string file = saveHopkins();
  const std::string whole = test::readBytes(file);
  constexpr std::size_t kPointsOfFirstArray = 164;
  for (const std::int32_t points : {3, 1000, 2'000'000'000}) {
    std::string bytes = whole;
    std::memcpy(&bytes[kPointsOfFirstArray], &points, sizeof points);
    replaceFile(file, bytes);
    EXPECT_THAT([&] { loadDataset({file}); }, failsWith(file, "damaged")) << points;
  }
}

TEST_P(Mat, AChangedByteInCompressedDataIsNeverReadAsData) {
  if (GetParam().version != MAT_FT_MAT5 || GetParam().compression != MAT_COMPRESSION_ZLIB) return;
  const std::string file = save({doubles("A", {2, 10, 2}, counting(40))});
  const std::string whole = test::readBytes(file);
  const Matrix last = loadDataset({file}).steps.back();
  for (std::size_t at = 128; at < whole.size(); ++at) {
    std::string bytes = whole;
    bytes[at] ^= 0x10;
    replaceFile(file, bytes);
    try {
      EXPECT_EQ(loadDataset({file}).steps.back(), last) << at;
    } catch (const Error& refusal) {
      EXPECT_THAT(refusal.what(), testing::HasSubstr(file));
    }
  }
}

TEST_P(Mat, MutatedFilesGiveSoundDataOrAnError) {
  if (GetParam().compression != MAT_COMPRESSION_NONE) return;
  Random random(4);
  for (const std::string& file : {saveHopkins(), saveStruct()}) {
    const std::string whole = test::readBytes(file);
    for (int trial = 0; trial < 1500; ++trial) {
      std::string bytes = whole;
      bytes[128 + random.below(static_cast<int>(whole.size()) - 128)] = static_cast<char>(random.next());
      replaceFile(file, bytes);
      try {
        test::expectSound(loadDataset({file}));
      } catch (const Error& refusal) {
        EXPECT_THAT(refusal.what(), testing::HasSubstr(file));
      }
    }
  }
}

// Saved by escm-track 1.0 from a generated texture that slides two pixels a frame.
TEST(Load, TracksOfTheFirstReleaseStillOpen) {
  const Dataset tracks = loadDataset({ESCM_IO_FIXTURES "/tracks_v1.mat"});
  ASSERT_EQ(tracks.stepCount(), 4);
  EXPECT_EQ(tracks.as<TrackGeometry>().width, 128);
  EXPECT_NEAR(tracks.steps[3](0, 0) - tracks.steps[0](0, 0), -6, 0.1);
}

TEST(Load, FaultsOfAnyFormatAreNamed) {
  const test::ScratchFolder folder;
  const auto loading = [&](std::string_view name, std::string_view bytes) {
    test::writeBytes(folder / name, bytes);
    return [file = folder / name] { loadDataset({file}); };
  };
  EXPECT_THAT(loading("a.mat", ""), failsWith("a.mat is empty"));
  EXPECT_THAT(loading("b.mat", "id,time,x\n"), failsWith("b.mat is not a MAT file"));
  EXPECT_THAT(loading("c.nc", "\n<!DOCTYPE html><html>Not found"), failsWith("c.nc is a web page"));
  EXPECT_THAT(loading("d.xlsx", "PK"), failsWith("d.xlsx is not"));
  EXPECT_THAT(loading("e.mp4", "film"), failsWith("escm-track"));
  EXPECT_THAT([&] { loadDataset({folder / "absent.csv"}); }, failsWith("absent.csv", "No such file"));
  EXPECT_THAT([&] { loadDataset({folder / "b.mat", "demo:motion"}); }, failsWith("one data set"));
  EXPECT_THAT([&] { loadDataset({"demo:other"}); }, failsWith("demo:motion"));
}

}  // namespace
}  // namespace escm
