#include <fmt/format.h>

#include <array>

#include "core/io/grid/grid_summary.h"
#include "core/io/grid/gunzip.h"
#include "tests/ocean/fixtures.h"

namespace escm::test {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

class Layouts : public GridFiles {
 protected:
  /// Of 6 x 6 cells of a degree, from a corner. Land has `mark` for coordinates, unless that is empty.
  Dataset curvilinear(int corner, const std::function<bool(int, int)>& isLand,
                      const std::string& mark) const {
    std::array<std::vector<std::string>, 3> values;
    for (int row = 0; row < 6; ++row) {
      for (int column = 0; column < 6; ++column) {
        const bool lost = isLand(row, column) && !mark.empty();
        values[0].push_back(lost ? mark : std::to_string(corner + row));
        values[1].push_back(lost ? mark : std::to_string(corner + column));
        values[2].emplace_back(isLand(row, column) ? "_" : "5");
      }
    }
    return loadDataset({fromCdl("a.nc", fmt::format(R"(dimensions: y = 6; x = 6;
      variables: float nav_lat(y, x); float nav_lon(y, x); float tos(y, x);
      data: nav_lat = {}; nav_lon = {}; tos = {};)",
                                                    fmt::join(values[0], ","), fmt::join(values[1], ","),
                                                    fmt::join(values[2], ",")))});
  }
};

TEST_F(Layouts, LandWithoutCoordinatesChangesNoArea) {
  const std::vector<std::function<bool(int, int)>> coasts{
      [](int row, int column) { return row < 3 && column < 3; },
      [](int row, int column) { return row == 3 && column == 4; },
      [](int row, int column) { return row > 1 && column != 2; }};
  for (const auto& isLand : coasts) {
    const Eigen::ArrayXd whole = cellAreas(curvilinear(40, isLand, "").as<GridGeometry>());
    for (const char* mark : {"0", "-1", "NaN", "1e20"}) {
      const Dataset data = curvilinear(40, isLand, mark);
      EXPECT_TRUE(cellAreas(data.as<GridGeometry>()).isApprox(whole, 1e-6)) << mark;
      EXPECT_GT(data.as<GridGeometry>().cornerLatitude.minCoeff(), 39) << "The map is no larger";
    }
  }
}

TEST_F(Layouts, ACellThatReallyLiesAtZeroIsKept) {
  const auto isLand = [](int row, int column) { return row > 3 && column > 3; };
  for (const char* mark : {"0", "-1"}) {
    const Dataset data = curvilinear(-3, isLand, mark);
    EXPECT_EQ(data.pointCount(), 32);
    EXPECT_NEAR(cellAreas(data.as<GridGeometry>()).sum(), 32 * 111.195 * 111.195, 300);
  }
}

TEST_F(Layouts, AMemberIsChosenAndReported) {
  const std::string file = fromCdl("a.nc", R"(dimensions: member = 3; depth = 2; run = 2; lat = 1; lon = 1;
    variables: float lat(lat); float lon(lon); float depth(depth); int member(member); float tos(lat, lon);
      float thetao(member, depth, run, lat, lon); float so(depth, lat, lon);
    data: lat = 0; lon = 0; depth = 5, 1000; member = 0, 1, 2; tos = 20; so = 34, 35;
      thetao = 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12;)");
  const Dataset first = loadDataset({file});
  EXPECT_EQ(valueAt(first, 0, 0), 3);
  EXPECT_THAT(first.notes, hasNote("member 1 of 3"));
  const Dataset chosen = loadDataset({file}, {.slices = {"member=3", "RUN=2"}});
  EXPECT_THAT(chosen.steps[0].reshaped(), ElementsAre(12, 35));
  EXPECT_THAT(chosen.as<GridGeometry>().selection.slices, ElementsAre("member=3", "run=2"));
  EXPECT_THAT(describeVariable(describeGrids({file}).variables.at(1)),
              AllOf(HasSubstr("2 levels"), HasSubstr("member 1 to 3; run 1 to 2")));
  EXPECT_THAT(refusalOf({file}, {.slices = {"member=4"}}), HasSubstr("from 1 to 3"));
  EXPECT_THAT(refusalOf({file}, {.slices = {"depth=1"}}), HasSubstr("Choose from: member, run"));
  for (const char* slice : {"member", "member=0", "member=1x", "2"})
    EXPECT_THAT(refusalOf({file}, {.slices = {slice}}), HasSubstr("NAME=N"));
}

TEST_F(Layouts, DaysOfTheYearAreStepsAndMembersAreNoLevels) {
  const Dataset data =
      loadDataset({fromCdl("a.nc", R"(dimensions: number = 2; dayofyear = 3; lat = 1; lon = 1;
    variables: float lat(lat); float lon(lon); float sst(number, dayofyear, lat, lon);
    data: lat = 0; lon = 0; sst = 1, 2, 3, 4, 5, 6;)")});
  EXPECT_EQ(data.stepCount(), 3);
  EXPECT_EQ(valueAt(data, 0, 0, 2), 3);
  EXPECT_TRUE(data.as<GridGeometry>().levels.empty());
}

TEST_F(Layouts, GroupsUseTheirNearestCoordinates) {
  const std::string file = fromCdl("a.nc", R"(dimensions: lat = 1; lon = 2;
    variables: float lat(lat); float lon(lon); data: lat = 5; lon = 1, 2;
    group: a { dimensions: time = 1; variables: int time(time); time:units = "days since 2001-02-03"; data: time = 0;
      group: ocean { variables: float thetao(time, lat, lon); float so(time, lat, lon); data: thetao = 1, 2; so = 34, 35; } }
    group: b { dimensions: lat = 1; variables: float lat(lat); float thetao(lat, lon); float so(lat, lon); float chl(lat, lon);
      data: lat = 60; thetao = 3, 4; so = 30, 31; chl = 7, 8; })",
                                   "netCDF-4");
  const Dataset byDefault = loadDataset({file});
  EXPECT_THAT(byDefault.as<GridGeometry>().selection.variables, ElementsAre("b/thetao", "b/so"));
  EXPECT_EQ(valueAt(byDefault, 60, 2), 4);
  EXPECT_THAT(byDefault.notes, hasNote("Other groups hold a/ocean/thetao"));
  const Dataset nested = loadDataset({file}, {.variables = {"/a/ocean/thetao"}});
  EXPECT_EQ(valueAt(nested, 5, 2), 2);
  EXPECT_THAT(nested.stepNames, ElementsAre("Feb 2001"));
  EXPECT_EQ(valueAt(loadDataset({file}, {.variables = {"chl"}}), 60, 1), 7);
  EXPECT_THAT(refusalOf({file}, {.variables = {"so"}}), HasSubstr("more than one"));
}

TEST_F(Layouts, ARecordThatIsRepeatedExactlyIsReadOnce) {
  const auto history = [&](const char* name, const std::vector<double>& times,
                           const std::vector<double>& values) {
    return write(name, {{.values = values, .latitudes = {0}, .longitudes = {0, 1}, .times = times}});
  };
  const std::string first = history("a.nc", {0, 1}, {1, -999, 2, -999});
  const std::vector files{first, history("b.nc", {1, 2}, {2, -999, 3, -999})};
  const Dataset data = loadDataset(files);
  EXPECT_THAT(data.stepNames, ElementsAre("Jan 2004", "Feb 2004", "Mar 2004"));
  EXPECT_EQ(valueAt(data, 0, 0, 2), 3);
  EXPECT_THAT(data.notes, hasNote("read once: 1, the first being Feb 2004"));
  EXPECT_EQ(describeGrids(files).variables[0].steps, 3);
  EXPECT_THAT(refusalOf({first, history("c.nc", {1, 2}, {2, 7, 3, 7})}), HasSubstr("Feb 2004 twice"));
}

TEST_F(Layouts, AClimatologyHasNoYear) {
  const auto namesOf = [&](const std::string& attributes, const std::vector<double>& times) {
    return loadDataset({write("a.nc", {{.times = times, .timeAttributes = attributes}})}).stepNames;
  };
  const std::string atlas = R"(:units = "months since 1955-01-01"; :climatology = "climatology_bounds";)";
  EXPECT_THAT(namesOf(atlas, {372.5, 373.5}), ElementsAre("Jan", "Feb"));
  EXPECT_THAT(namesOf(atlas, {0.5, 120.5}), ElementsAre("Jan 1955", "Jan 1965"));
  const std::string model = R"(:units = "days since 0001-01-01"; :calendar_type = "NOLEAP";)";
  EXPECT_THAT(namesOf(model, {57, 58, 59, 60}), ElementsAre("27 Feb", "28 Feb", "1 Mar", "2 Mar"));
  EXPECT_THAT(namesOf(model, {350, 380}), ElementsAre("Dec 0001", "Jan 0002"));
  EXPECT_THAT(namesOf(model, {365 * 1999 + 15}), ElementsAre("Jan 2000"));
}

TEST_F(Layouts, AnyNameWillDo) {
  for (const char* format : {"classic", "netCDF-4"}) {
    const std::string file = folder() + R"(/C:\runs\a "b" #1?.nc)";
    std::filesystem::rename(write("a.nc", {{}}, format), file);
    EXPECT_EQ(loadDataset({file}).pointCount(), 6) << format;
  }
}

TEST_F(Layouts, ACachedCopyThatWasCutShortIsUnpackedAgain) {
  const std::string file = gzip(write("a.nc", {{}}));
  const std::filesystem::path copy = unpackedCopy(file, {});
  std::filesystem::resize_file(copy, std::filesystem::file_size(copy) - 4);
  EXPECT_FLOAT_EQ(valueAt(loadDataset({file}), 0, 20), patternValue(0, 0, 1, 2));
}

}  // namespace
}  // namespace escm::test
