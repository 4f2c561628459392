#include <cmath>
#include <numbers>

#include "core/kinds/ocean/census.h"
#include "core/kinds/ocean/class_order.h"
#include "core/kinds/ocean/profile.h"
#include "core/kinds/ocean/section.h"
#include "core/kinds/ocean/water_masses.h"
#include "core/run/run.h"
#include "tests/ocean/fixtures.h"

namespace escm::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using Interpretation = GridFiles;

TEST_F(Interpretation, TheCensusWeighsCellsByTheirArea) {
  const Dataset data = loadDataset(
      {write("a.nc", {{.values = {1, 1, 7, 7, 4, 4}, .latitudes = {-60, 0, 60}, .longitudes = {90, 270}}})});
  const CensusEntry all = takeCensus(data, resultOf(data, 1, 1, [](int) { return 0; }).snapshots, 1)[0][0];
  EXPECT_NEAR(all.area, 4 * std::numbers::pi * kEarthRadiusKm * kEarthRadiusKm, 1);
  EXPECT_NEAR(all.means[0], 0.25 * 1 + 0.5 * 7 + 0.25 * 4, 1e-9);
  EXPECT_TRUE(std::isnan(all.density));
}

TEST_F(Interpretation, InSituTemperatureIsConvertedBeforeDensity) {
  const auto entryOf = [&](const std::string& name) {
    const Dataset data =
        loadDataset({write("a.nc", {{.name = name, .values = std::vector(6, 10.0), .levels = {1000}},
                                    {.name = "salt", .values = std::vector(6, 35.0)}})});
    return takeCensus(data, resultOf(data, 1, 1, [](int) { return 0; }).snapshots, 1)[0][0];
  };
  EXPECT_NEAR(entryOf("temp").potentialTemperature, 9.879, 1e-3);
  EXPECT_NEAR(entryOf("temp").density, 26.975, 1e-3);
  EXPECT_NEAR(entryOf("theta").density, 26.954, 1e-3);
}

TEST_F(Interpretation, ClassesRunFromLightestToDensest) {
  const std::string file =
      write("a.nc", {{.values = {2, 10, 6, 2, 10, 6}}, {.name = "salt", .values = {34, 37, 33, 34, 37, 33}}});
  const auto numbersBy = [&](std::vector<std::string> variables) {
    const Dataset data = loadDataset({file}, {.variables = std::move(variables)});
    return numbersLightestFirst(data, resultOf(data, 1, 4, [](int point) { return 1 + point % 3; }).snapshots,
                                4);
  };
  EXPECT_THAT(numbersBy({}), ElementsAre(3, 1, 2, 0)) << "The warmest is so salty that it is the densest";
  EXPECT_THAT(numbersBy({"temp"}), ElementsAre(3, 2, 0, 1));
  EXPECT_THAT(numbersBy({"salt"}), ElementsAre(3, 1, 2, 0));
}

TEST(Names, ThePapersWaterMassesAreSuggestedWithTheirRanges) {
  const Dataset data = loadDataset({"demo:ocean"});
  const std::vector<NameSuggestion> names = suggestNames(data, run(data, {}));
  ASSERT_EQ(names.size(), 4);
  EXPECT_EQ(names[0].name, "Agulhas water");
  EXPECT_THAT(names[2].name, HasSubstr("Antarctic Intermediate Water"));
  EXPECT_NE(names[1].name, names[2].name);
  EXPECT_EQ(names[3].name, "Circumpolar Deep Water");
  EXPECT_THAT(names[3].reason, HasSubstr("0.1 to 2 °C and 34.62 to 34.73 (Emery and Meincke 1986)"));
}

TEST(Profiles, AreNumPysPercentilesOfTheCellsThatHaveValues) {
  Matrix values(5, 2);
  values << 4, NAN, 1, NAN, NAN, NAN, 2, NAN, 99, 1;
  const Profile profile = profileOf(values, std::vector{0, 1, 2, 3});
  EXPECT_FLOAT_EQ(profile.low[0], 1.2);
  EXPECT_FLOAT_EQ(profile.median[0], 2);
  EXPECT_FLOAT_EQ(profile.high[0], 3.6);
  EXPECT_TRUE(std::isnan(profile.median[1]));
}

TEST(Sections, CrossEachCellOnceAndLeaveLandOut) {
  const Dataset data = loadDataset({"demo:ocean"});
  const Section alongEdges =
      sectionAlong(data.as<GridGeometry>(), std::vector<Waypoint>{{-55, 360}, {-25, 360}});
  EXPECT_EQ(alongEdges.stations.size(), 30);
  EXPECT_NEAR(alongEdges.length, 30 * 111.195, 0.1);
  EXPECT_EQ(alongEdges.stations[2].point, pointAt(data, -52.5, 0.5));
  EXPECT_NEAR(alongEdges.stations[2].from, 2 * 111.195, 0.1);
  const Section acrossAfrica =
      sectionAlong(data.as<GridGeometry>(), std::vector<Waypoint>{{-30.5, 40}, {-30.5, 10}});
  EXPECT_EQ(acrossAfrica.stations.front().point, pointAt(data, -30.5, 39.5));
  EXPECT_LT(acrossAfrica.stations.size(), 18);
}

}  // namespace
}  // namespace escm::test
