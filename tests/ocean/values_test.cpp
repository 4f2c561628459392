#include <fmt/format.h>

#include "core/io/grid/water_column.h"
#include "core/kinds/ocean/water.h"
#include "tests/ocean/fixtures.h"

namespace escm::test {
namespace {

using ::testing::ElementsAre;
using StoredValues = GridFiles;

TEST_F(StoredValues, ARangeOnPackedIntegersIsPhysicalOnlyInFloatingPoint) {
  const auto load = [&](const std::string& attributes, const std::vector<double>& values) {
    return loadDataset({write("a.nc", {{.type = "short", .attributes = attributes, .values = values}})});
  };
  const Dataset physical =
      load(":scale_factor = 0.1f; :valid_range = -3.f, 35.f;", {-31, -30, 44, 183, 350, 351});
  EXPECT_EQ(physical.pointCount(), 4);
  EXPECT_THAT(physical.notes, hasNote("outside its valid range were taken as missing: 2"));
  EXPECT_EQ(
      load(":scale_factor = 0.01f; :valid_range = -100.f, 350.f;", {1, 2, 3, 400, 500, 600}).pointCount(), 6);
  EXPECT_EQ(load(":scale_factor = -0.1; :valid_min = 2.;", {-10, -19, -20, -30, -40, -50}).pointCount(), 4);
  const std::vector<double> narrow{13999, 14000, 14500, 15090, 15091, 30000};
  EXPECT_EQ(load(":scale_factor = 0.001; :valid_range = 14000s, 15090s;", narrow).pointCount(), 3);
  // A range whose type belies its units.
  EXPECT_EQ(load(":scale_factor = 0.001; :valid_range = 13000.f, 31000.f;", narrow).pointCount(), 6);
  EXPECT_THAT(load(":scale_factor = 0.001; :valid_range = -5s, 45s;", narrow).notes, hasNote("wrong type"));
}

TEST_F(StoredValues, AMonthWhollyOutOfRangeIsMissingWhereverItIsStored) {
  for (int month = 0; month < 3; ++month) {
    write(fmt::format("{}.nc", month), {{.attributes = ":valid_range = -2.f, 35.f;",
                                         .values = std::vector(6, month == 0 ? 44.0 : 13.0),
                                         .times = {month + 0.5}}});
  }
  const Dataset data = loadDataset({folder()});
  EXPECT_TRUE(data.steps[0].array().isNaN().all());
  EXPECT_TRUE((data.steps[1].array() == 13).all());
  EXPECT_THAT(refusalOf({folder()}, {.to = Date{2004, 1}}), ::testing::HasSubstr("outside its valid range"));
}

TEST_F(StoredValues, EveryTypeHasADefaultFill) {
  const auto cellsOf = [&](const std::string& type, const std::string& attributes, const std::string& first) {
    const std::string cdl =
        fmt::format(R"(dimensions: lat = 1; lon = 3; variables: float lat(lat); float lon(lon);
      {} chl(lat, lon); {} data: lat = 0; lon = 0, 1, 2; chl = {}, 1, 2;)",
                    type, attributes, first);
    return loadDataset({fromCdl("a.nc", cdl, "netCDF-4")}).pointCount();
  };
  for (const std::string type :
       {"byte", "ubyte", "short", "ushort", "int", "uint", "int64", "uint64", "float", "double"}) {
    EXPECT_EQ(cellsOf(type, "", "_"), 2) << type;
  }
  EXPECT_EQ(cellsOf("ushort", "chl:missing_value = 1us;", "_"), 1);
  EXPECT_EQ(cellsOf("short", "", "-127"), 3);
  EXPECT_EQ(cellsOf("ushort", "chl:_FillValue = 0us;", "65535"), 3);
}

TEST_F(StoredValues, SignedIntegersMayStandForUnsignedOnes) {
  for (const auto& [type, suffix, wrapped] : {std::tuple{"byte", "b", 254}, {"short", "s", 65534}}) {
    const Dataset data = loadDataset(
        {write("a.nc", {{.name = "chl",
                         .type = type,
                         .attributes = fmt::format(R"(:_Unsigned = "true"; :_FillValue = -1{};)", suffix),
                         .values = {-1, 1, 2, -2, 3, 4}}})});
    EXPECT_EQ(data.pointCount(), 5) << type;
    EXPECT_EQ(valueAt(data, 0, 0), wrapped);
  }
}

TEST_F(StoredValues, ModelSalinityUnitsAreAMassFraction) {
  for (const char* units : {R"(:units = "msu";)", R"(:units = "kg kg-1";)", ""}) {
    const GridSpec salt{.name = "SALT", .attributes = units, .values = std::vector(6, 0.03498)};
    EXPECT_FLOAT_EQ(valueAt(loadDataset({write("a.nc", {salt})}), 0, 0), 34.98) << units;
  }
}

TEST_F(StoredValues, ConservativeTemperatureBecomesPotential) {
  const auto filled = [](const char* name, const char* attributes, double value) {
    return GridSpec{
        .name = name, .attributes = attributes, .values = std::vector(6, value), .levels = {1000}};
  };
  for (const std::vector<GridSpec>& water :
       {std::vector{filled("CT", R"(:units = "degC";)", 13), filled("SA", R"(:units = "g/kg";)", 7.033008)},
        {filled("t", R"(:standard_name = "sea_water_conservative_temperature";)", 13),
         filled("so", "", 7)}}) {
    const std::string file = write("a.nc", water);
    const Dataset data = loadDataset({file});
    // By gsw.pt_from_CT.
    EXPECT_NEAR(waterDuring(data, waterLevels(data).at(0), {0, 1}).potentialTemperature[0], 12.453369, 1e-5);
    EXPECT_NEAR(readWaterColumns(data, {0, 1})[0].means(0, 0), 12.453369, 1e-5);
    const Dataset alone = loadDataset({file}, {.variables = {water[0].name}});
    EXPECT_EQ(alone.channels[0].name, "Conservative Temperature");
    EXPECT_EQ(valueAt(alone, 0, 0), 13);
  }
}

TEST_F(StoredValues, TheSkinOfTheSeaIsATemperatureAndThatOfLandIsNot) {
  const Dataset data = loadDataset({write(
      "a.nc",
      {{.name = "skt", .attributes = R"(:long_name = "Skin temperature"; :units = "K";)"},
       {.name = "dt_analysis", .attributes = R"(:long_name = "deviation from reference temperature";)"},
       {.name = "sea_surface_temperature",
        .type = "short",
        .attributes = R"(:standard_name = "sea_surface_skin_temperature"; :units = "kelvin";
                                 :scale_factor = 0.01; :add_offset = 273.15;)",
        .values = std::vector(6, 1100.0)}})});
  EXPECT_THAT(data.as<GridGeometry>().selection.variables, ElementsAre("sea_surface_temperature"));
  EXPECT_NEAR(valueAt(data, 0, 0), 11, 1e-4);
}

}  // namespace
}  // namespace escm::test
