#include <cmath>

#include "core/io/grid/water_column.h"
#include "tests/ocean/fixtures.h"

namespace escm::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ReaderTraps = GridFiles;

TEST_F(ReaderTraps, ReadsOnlyTheChosenBoxLevelsAndDatesInEveryFormat) {
  for (const char* format : {"classic", "64-bit offset", "cdf5", "netCDF-4", "netCDF-4 classic model"}) {
    const std::string file =
        write("a.nc", {{.levels = {10, 500, 1000}, .times = {0.5, 1.5, 2.5, 3.5}}}, format);
    const Dataset data = loadDataset({file}, {.from = Date{2004, 2},
                                              .to = Date{2004, 3},
                                              .latitude = Interval{-5, 5},
                                              .longitude = Interval{5, 25},
                                              .levels = {990, 0}});
    EXPECT_THAT(data.stepNames, ElementsAre("Feb 2004", "Mar 2004"));
    EXPECT_EQ(data.pointCount(), 2);
    EXPECT_THAT(data.as<GridGeometry>().selection.levels, ElementsAre(10, 1000));
    EXPECT_FLOAT_EQ(valueAt(data, 0, 20, 1, 1), patternValue(2, 2, 1, 2)) << format;
    EXPECT_THAT(data.notes, hasNote("nearest 990 is 1000 dbar"));
  }
}

TEST_F(ReaderTraps, FillIsTestedBeforeUnpacking) {
  const Dataset data = loadDataset({write(
      "a.nc",
      {{.type = "short",
        .attributes = ":scale_factor = 0.001; :add_offset = 20.; :_FillValue = -9999s; :missing_value = 7s;",
        .values = {-9999, 7, 0, 1000, -1000, 1}}})});
  EXPECT_EQ(data.pointCount(), 4);
  EXPECT_FLOAT_EQ(valueAt(data, 0, 0), 21);
}

TEST_F(ReaderTraps, ValidRangeScreensValuesWhetherPackedOrNot) {
  const auto cellsWith = [&](const std::string& range) {
    return loadDataset({write("a.nc", {{.type = "short",
                                        .attributes = ":scale_factor = 0.001; :add_offset = 20.;" + range,
                                        .values = {-9000, 7, 0, 1000, -1000, 9000}}})})
        .pointCount();
  };
  EXPECT_EQ(cellsWith(":valid_range = -5000s, 5000s;"), 4);
  EXPECT_EQ(cellsWith(":valid_min = 15.f; :valid_max = 25.f;"), 4);
  EXPECT_EQ(cellsWith(":valid_min = -2.f; :valid_max = 40.f;"), 6);
}

TEST_F(ReaderTraps, AValidRangeThatHidesEverythingIsReported) {
  const Dataset data = loadDataset({write("a.nc", {{.attributes = ":valid_range = 270.f, 310.f;"}})});
  EXPECT_EQ(data.pointCount(), 6);
  EXPECT_THAT(data.notes, hasNote("valid range of temp would hide every value"));
}

TEST_F(ReaderTraps, AStaleValidRangeHidesNoDate) {
  const std::string file =
      write("a.nc",
            {{.times = {0, 31}, .timeAttributes = R"(:units = "days since 2004-01-01"; :valid_max = 0.;)"}});
  EXPECT_THAT(loadDataset({file}).stepNames, ElementsAre("Jan 2004", "Feb 2004"));
}

TEST_F(ReaderTraps, DescendingUnevenLatitudesKeepTheirValues) {
  const Dataset data = loadDataset({write("a.nc", {{.latitudes = {50, 20, 19}}})});
  EXPECT_FLOAT_EQ(valueAt(data, 50, 10), patternValue(0, 0, 0, 1));
  EXPECT_FLOAT_EQ(valueAt(data, 19, 0), patternValue(0, 0, 2, 0));
  EXPECT_THAT(data.as<GridGeometry>().cornerLatitude.col(0), ElementsAre(18.5, 19.5, 35, 65));
}

TEST_F(ReaderTraps, ABoxCrossesTheSeamHoweverItIsSpelled) {
  for (const int columns : {36, 3600}) {
    std::vector<double> longitudes(columns);
    for (int column = 0; column < columns; ++column) longitudes[column] = 20 + 360.0 * column / columns;
    const std::string file = write("a.nc", {{.longitudes = longitudes}});
    for (const Interval box : {Interval{-10, 60}, Interval{350, 60}, Interval{350, 420}}) {
      const Dataset data = loadDataset({file}, {.longitude = box});
      EXPECT_EQ(data.pointCount(), 2 * (70 * columns / 360 + 1));
      EXPECT_NEAR(data.as<GridGeometry>().longitude(0, 0), -10, 1e-9);
      EXPECT_FLOAT_EQ(valueAt(data, 0, 10), patternValue(0, 0, 1, 350 * columns / 360));
      EXPECT_FLOAT_EQ(valueAt(data, 0, 20), patternValue(0, 0, 1, 0));
    }
    EXPECT_EQ(loadDataset({file}, {.longitude = Interval{-180, 180}}).pointCount(), 2 * columns);
  }
}

TEST_F(ReaderTraps, ARegionAcrossTheDateLineStaysInOnePiece) {
  const Dataset data = loadDataset({write("a.nc", {{.longitudes = {-175, -165, 165, 175}}})});
  EXPECT_THAT(data.as<GridGeometry>().longitude.row(0), ElementsAre(165, 175, 185, 195));
  EXPECT_FLOAT_EQ(valueAt(data, 0, 185), patternValue(0, 0, 1, 0));
}

TEST_F(ReaderTraps, ARepeatedMeridianCountsOnce) {
  EXPECT_EQ(loadDataset({write("a.nc", {{.longitudes = {0, 90, 180, 270, 360}}})}).pointCount(), 8);
}

TEST_F(ReaderTraps, DimensionsMayComeInAnyOrder) {
  const Dataset data = loadDataset({fromCdl("a.nc", R"(dimensions: lon = 2; member = 1; lat = 2; time = 2;
    variables: float lon(lon); float lat(lat); int time(time); time:units = "days since 2000-01-01";
      double sst(lon, member, lat, time);
    data: lon = 1, 2; lat = 5, 6; time = 1, 0; sst = 1, 2, 3, 4, 5, 6, 7, 8;)")});
  EXPECT_THAT(data.stepNames, ElementsAre("1 Jan 2000", "2 Jan 2000"));
  EXPECT_EQ(valueAt(data, 5, 2, 0), 6);
  EXPECT_EQ(valueAt(data, 6, 1, 1), 3);
}

TEST_F(ReaderTraps, VariablesOnDifferentGridsAndDatesUseWhatTheyShare) {
  const Dataset data = loadDataset(
      {write("t.nc", {{.times = {0.5, 1.5, 2.5}}}),
       write("s.nc",
             {{.name = "salt", .latitudes = {10, 0}, .longitudes = {370, 380, 390}, .times = {1, 2, 3}}})});
  EXPECT_THAT(data.stepNames, ElementsAre("Feb 2004", "Mar 2004"));
  EXPECT_EQ(data.pointCount(), 2);
  EXPECT_FLOAT_EQ(valueAt(data, 0, 20, 0, 0), patternValue(1, 0, 1, 2));
  EXPECT_FLOAT_EQ(valueAt(data, 0, 20, 0, 1), patternValue(0, 0, 1, 1));
  EXPECT_THAT(data.notes, hasNote("differ in their dates"));
  EXPECT_THAT(data.notes, hasNote("grids differ"));
}

TEST_F(ReaderTraps, DepthMayBeNegativeOrInCentimetres) {
  for (const GridSpec& spec :
       {GridSpec{.levels = {-2000, -950, -5}, .levelAttributes = R"(:units = "m"; :positive = "up";)"},
        GridSpec{.levels = {500, 95000, 200000}, .levelAttributes = R"(:units = "centimeters";)"}}) {
    const std::string file = write("a.nc", {spec});
    for (const Selection& selection : {Selection{}, Selection{.levels = {-1000}}}) {
      const Dataset data = loadDataset({file}, selection);
      EXPECT_FLOAT_EQ(valueAt(data, 0, 0), patternValue(0, 1, 1, 0));
      EXPECT_THAT(data.notes, hasNote("950 m"));
    }
  }
}

TEST_F(ReaderTraps, ValuesThatNoOceanHasAreMissingAndCounted) {
  const Dataset data =
      loadDataset({write("a.nc", {{.values = {-1e34, 280, 281, 282, 283, 284, -1e34, 999, 281, 282, 283, 284},
                                   .times = {0, 1}}})});
  EXPECT_EQ(data.pointCount(), 5);
  EXPECT_NEAR(valueAt(data, -10, 10, 0), 6.85, 1e-4);
  EXPECT_FALSE(data.seen(1, pointAt(data, -10, 10)));
  EXPECT_THAT(data.notes, hasNote("taken as missing: 3"));
  EXPECT_THAT(data.notes, hasNote("missing at some steps: 1"));
  EXPECT_THAT(data.notes, hasNote("kelvin"));
}

TEST_F(ReaderTraps, AMonthOfNothingButFillIsNamed) {
  const GridSpec spec{.values = {1, -999, 3}, .latitudes = {0}, .longitudes = {0}, .times = {0, 1, 2}};
  EXPECT_THAT(loadDataset({write("a.nc", {spec})}).notes,
              hasNote("no data in the box: 1, the first being Feb 2004"));
}

TEST_F(ReaderTraps, UndeclaredZerosAreLand) {
  EXPECT_EQ(loadDataset({write("a.nc", {{.values = {0, 0, 3, 0, 5, 6, 0, 0, 3, 4, 5, 6}, .times = {0, 1}}})})
                .pointCount(),
            4);
}

TEST_F(ReaderTraps, SalinityIsBroughtToThePracticalScale) {
  const auto salinityOf = [&](const std::string& attributes, double stored) {
    return valueAt(
        loadDataset(
            {write("a.nc", {{.name = "salt", .attributes = attributes, .values = std::vector(6, stored)}})}),
        0, 0);
  };
  EXPECT_FLOAT_EQ(salinityOf(R"(:units = "kg/kg";)", 0.0345), 34.5);
  EXPECT_FLOAT_EQ(salinityOf(R"(:units = "kg/kg";)", 34.5), 34.5);
  EXPECT_FLOAT_EQ(salinityOf(R"(:units = "frac. by wt. less .035";)", -0.0005), 34.5);
  EXPECT_FLOAT_EQ(salinityOf(R"(:standard_name = "sea_water_absolute_salinity";)", 35.16504), 35);
}

TEST_F(ReaderTraps, AMeanStampedAtItsEndBelongsToItsOwnMonth) {
  const Dataset data = loadDataset({fromCdl("a.nc", R"(dimensions: lon = 1; lat = 1; time = 2; nv = 2;
    variables: float lon(lon); float lat(lat); double time(time); time:units = "days since 2000-01-01";
      time:bounds = "ends"; double ends(time, nv); float sst(time, lat, lon);
    data: lon = 1; lat = 5; time = 31, 60; ends = 0, 31, 31, 60; sst = 1, 2;)")});
  EXPECT_THAT(data.stepNames, ElementsAre("Jan 2000", "Feb 2000"));
}

TEST_F(ReaderTraps, ARotatedGridIsPlacedByItsTrueCoordinates) {
  const std::string file = fromCdl("a.nc", R"(dimensions: rlon = 3; rlat = 2;
    variables: float rlon(rlon); rlon:standard_name = "grid_longitude"; float rlat(rlat); rlat:standard_name = "grid_latitude";
      float lon(rlat, rlon); float lat(rlat, rlon); float sst(rlat, rlon); sst:coordinates = "lon lat";
    data: rlon = 0, 1, 2; rlat = 0, 1; lon = 179, -179, -177, 180, -178, -176; lat = 0, 0, 0, 1, 1, 1; sst = 1, 2, 3, 4, 5, 6;)");
  const Dataset data = loadDataset({file}, {.longitude = Interval{179.5, -177.5}});
  EXPECT_TRUE(data.as<GridGeometry>().curvilinear);
  EXPECT_EQ(data.pointCount(), 3);
  EXPECT_EQ(valueAt(data, 1, 182), 5);
  EXPECT_NEAR(cellAreas(data.as<GridGeometry>())[0], 2 * 111.2 * 111.2, 100);
  const Eigen::ArrayXXd whole = loadDataset({file}).as<GridGeometry>().longitude;
  EXPECT_NEAR(whole.maxCoeff() - whole.minCoeff(), 5, 1e-9);
}

TEST_F(ReaderTraps, OtherLevelsAreReadOnDemand) {
  const Dataset data = loadDataset({write("a.nc", {{.levels = {1000, 10}, .times = {0, 1, 2, 3}},
                                                   {.name = "psal", .times = {0, 1, 2, 3}}})},
                                   {.longitude = Interval{5, 25}});
  const std::vector<ColumnField> columns = readWaterColumns(data, {2, 2});
  ASSERT_EQ(columns.size(), 3);
  EXPECT_EQ(columns[1].channel.name, "Salinity");
  EXPECT_FLOAT_EQ(columns[0].means(pointAt(data, 0, 20), 0), patternValue(2, 1, 1, 2) + 0.5);
  write("a.nc", {{.levels = {1000, 10}, .times = {0, 1}}, {.name = "psal", .times = {0, 1}}});
  EXPECT_THAT([&] { readWaterColumns(data, {2, 2}); },
              ::testing::ThrowsMessage<Error>(HasSubstr("has changed")));
}

}  // namespace
}  // namespace escm::test
