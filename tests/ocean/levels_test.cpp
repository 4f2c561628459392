#include <cmath>

#include "core/io/grid/water_column.h"
#include "core/kinds/ocean/water.h"
#include "tests/ocean/fixtures.h"

namespace escm::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class Levels : public GridFiles {
 protected:
  std::string layered(const std::string& kind) const {
    std::string file = folder() + "/" + kind + ".nc";
    pythonOutput("write_layers.py", {file, kind});
    return file;
  }
};

TEST_F(Levels, AnyPressureOrLengthIsConverted) {
  struct Unit {
    std::string name;
    double thousand;
    std::string becomes;
  };
  for (const auto& [name, thousand, becomes] : {Unit{"Pa", 1e7, "dbar"},
                                                {"bar", 100, "dbar"},
                                                {"hPa", 1e5, "dbar"},
                                                {"millibar", 1e5, "dbar"},
                                                {"MPa", 10, "dbar"},
                                                {"N m-2", 1e7, "dbar"},
                                                {"db", 1000, "dbar"},
                                                {"feet", 1000 / 0.3048, "m"},
                                                {"kilometres", 1, "m"},
                                                {"CENTIMETERS", 1e5, "m"}}) {
    const Dataset data = loadDataset({write("a.nc", {{.levels = {thousand / 100, thousand, 2 * thousand},
                                                      .levelAttributes = ":units = \"" + name + "\";"}})});
    EXPECT_EQ(channelTitle(data, 0), "Temperature at 1000 " + becomes) << name;
    EXPECT_FLOAT_EQ(valueAt(data, 0, 0), patternValue(0, 1, 1, 0)) << name;
  }
}

TEST_F(Levels, TheMillibarsOfGradsAreMetres) {
  const Dataset data = loadDataset({write(
      "a.nc", {{.levels = {105}, .levelAttributes = R"(:units = "millibar"; :long_name = "altitude";)"}})});
  EXPECT_EQ(channelTitle(data, 0), "Temperature at 105 m");
  EXPECT_THAT(data.notes, hasNote("GrADS"));
}

TEST_F(Levels, AnIndexIsNoDepthAndGivesNoDensity) {
  for (const char* attributes : {R"(:units = "1"; :axis = "Z";)", R"(:units = "level";)", ""}) {
    const std::string file =
        write("a.nc", {{.levels = {1, 2, 3}, .levelAttributes = attributes}, {.name = "salt"}});
    const Dataset data = loadDataset({file}, {.levels = {3}});
    EXPECT_EQ(channelTitle(data, 0), "Temperature at level 3");
    EXPECT_TRUE(waterLevels(data).empty());
    EXPECT_EQ(readWaterColumns(data, {0, 1}).size(), 2);
    EXPECT_THAT(data.notes, hasNote("no density"));
    EXPECT_THAT(refusalOf({file}, {.levels = {1000}}), HasSubstr("have no depths"));
  }
}

TEST_F(Levels, EveryDimensionlessCoordinateIsInterpolatedToTheDepthAskedFor) {
  for (const char* kind :
       {"sigma", "s", "g1", "g2", "sigma_z", "sigma_z_counted", "double_sigma", "agrif", "no_zeta"}) {
    const std::string file = layered(kind);
    const Dataset data = loadDataset({file}, {.levels = {1000, 237}});
    EXPECT_EQ(channelTitle(data, 0), "Temperature at 237 m") << kind;
    EXPECT_EQ(data.pointCount(), 4) << "One cell is land, and one too shallow: " << kind;
    for (const Matrix& step : data.steps) {
      EXPECT_LT((step.row(0).array() - (20 - 237 / 200.F)).abs().maxCoeff(), 1e-4) << kind;
      EXPECT_LT((step.row(1).array() - 15).abs().maxCoeff(), 1e-4) << kind;
    }
    EXPECT_NEAR(valueAt(loadDataset({file}, {.variables = {"u"}}), -39, 10.5, 1), 15, 1e-4) << kind;
  }
}

TEST_F(Levels, TheOutermostLayersReachTheSurfaceAndTheFloor) {
  const Dataset data = loadDataset({layered("sigma")}, {.levels = {0, 299}});
  // The cell is 300 m deep, and its surface is at -1.5 m.
  EXPECT_NEAR(valueAt(data, -40, 10, 0, 0), 20 - (1.5 + 0.05 * 298.5) / 200, 1e-4);
  EXPECT_NEAR(valueAt(data, -40, 10, 0, 1), 20 - (1.5 + 0.95 * 298.5) / 200, 1e-4);
  const std::vector<double>& depths = data.as<GridGeometry>().levels;
  const Matrix column = readWaterColumns(data, {0, 2}).at(0).means;
  const auto at500 = std::ranges::find(depths, 500) - depths.begin();
  EXPECT_NEAR(column(pointAt(data, -39, 12), at500), 17.5, 1e-4);
  EXPECT_TRUE(std::isnan(column(pointAt(data, -40, 10), at500)));
}

TEST_F(Levels, LayersWithoutAFloorAreNoDepths) {
  const std::string file = layered("no_h");
  EXPECT_THAT(refusalOf({file}, {.levels = {1000}}), HasSubstr("need h"));
  EXPECT_THAT(loadDataset({file}).as<GridGeometry>().selection.levels, ElementsAre(0.05)) << "The top layer";
}

}  // namespace
}  // namespace escm::test
