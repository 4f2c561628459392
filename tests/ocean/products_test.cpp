#include <fmt/core.h>

#include "core/io/grid/grid_summary.h"
#include "core/kinds/kind.h"
#include "tests/ocean/fixtures.h"

namespace escm::test {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

class Products : public GridFiles {
 protected:
  static GridSpec anomalyOf(const std::string& what, const std::vector<double>& times) {
    return {.name = "ARGO_" + what + "_ANOMALY",
            .attributes = ":_FillValue = -999.f;",
            .values = std::vector(8 * times.size(), times[0] / 10),
            .longitudes = {20.5, 140.5, 260.5, 379.5},
            .levels = {1000},
            .times = times};
  }

  std::string argoMain(const std::string& what, double mean, const std::string& release = "2019") const {
    return write(fmt::format("RG_ArgoClim_{}_{}.nc", what, release),
                 {anomalyOf(what, {0.5, 1.5}),
                  {.name = "ARGO_" + what + "_MEAN",
                   .attributes = ":_FillValue = -999.f;",
                   .values = {-999, mean, mean, mean, mean, mean, mean, mean}},
                  {.name = "BATHYMETRY_MASK",
                   .attributes = ":_FillValue = -9.f;",
                   .values = {-9, 0, 1, 1, 1, 1, 1, 1}}});
  }

  std::string argoExtension(int month, const std::string& release = "2019") const {
    return write(fmt::format("RG_ArgoClim_2004{:02}_{}.nc", month, release),
                 {anomalyOf("TEMPERATURE", {month - 0.5}), anomalyOf("SALINITY", {month - 0.5})});
  }
};

TEST_F(Products, RoemmichGilsonIsMeanPlusAnomalyWithinTheMask) {
  const std::vector files{gzip(argoExtension(4)), gzip(argoMain("SALINITY", 34)), gzip(argoExtension(3)),
                          gzip(argoMain("TEMPERATURE", 5))};
  for (const auto& inputs : {files, std::vector{folder()}}) {
    const Dataset data = loadDataset(inputs);
    EXPECT_THAT(data.stepNames, ElementsAre("Jan 2004", "Feb 2004", "Mar 2004", "Apr 2004"));
    EXPECT_TRUE(data.as<GridGeometry>().monthly);
    EXPECT_EQ(data.pointCount(), 6);
    EXPECT_EQ(pointAt(data, -10, 140.5), -1);
    EXPECT_EQ(data.channels[0].quantity, Quantity::InSituTemperature);
    EXPECT_FLOAT_EQ(data.steps[0](0, 0), 5.05);
    EXPECT_FLOAT_EQ(data.steps[3](1, 5), 34.35);
    EXPECT_THAT(data.credit, HasSubstr("Roemmich"));
  }
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder()), {}), 4)
      << "Nothing is left beside them";
}

TEST_F(Products, AnExtensionAloneAsksForTheMainFile) {
  EXPECT_THAT(refusalOf({argoExtension(3)}), HasSubstr("Add the main file"));
  const Dataset data = loadDataset({argoExtension(3), argoMain("TEMPERATURE", 5)});
  EXPECT_EQ(data.channels.size(), 1);
  EXPECT_THAT(data.notes, hasNote("RG_ArgoClim_Salinity"));
}

TEST_F(Products, ReleasesAreNeverMixed) {
  EXPECT_THAT(refusalOf({argoMain("TEMPERATURE", 5), argoExtension(3, "2017")}),
              HasSubstr("different releases"));
  EXPECT_THAT(refusalOf({argoMain("TEMPERATURE", 5), argoMain("SALINITY", 34, "2017")}),
              HasSubstr("different releases"));
}

TEST_F(Products, AGzippedFileBesideItsUnpackedTwinIsReadOnce) {
  outputOf({"gzip", "--keep", argoMain("TEMPERATURE", 5)});
  EXPECT_EQ(loadDataset({folder()}).stepCount(), 2);
}

TEST_F(Products, AGzippedFileThatIsReplacedIsUnpackedAgain) {
  std::filesystem::remove(loadDataset({gzip(argoMain("TEMPERATURE", 5))}).inputs[0]);
  EXPECT_FLOAT_EQ(loadDataset({gzip(argoMain("TEMPERATURE", 7))}).steps[0](0, 0), 7.05);
}

TEST_F(Products, AFileGzippedInPiecesIsWhole) {
  const std::string bytes = readBytes(argoMain("TEMPERATURE", 5));
  writeBytes(folder() + "/a", bytes.substr(0, 300));
  writeBytes(folder() + "/b", bytes.substr(300));
  writeBytes(folder() + "/c.nc.gz", readBytes(gzip(folder() + "/a")) + readBytes(gzip(folder() + "/b")));
  EXPECT_EQ(loadDataset({folder() + "/c.nc.gz"}).pointCount(), 6);
}

TEST_F(Products, BoaArgoAndMoaaAreDatedByTheirNames) {
  for (const char* month : {"2004_12", "2005_01"}) {
    write(fmt::format("boa/BOA_Argo_{}.nc", month), {{.levels = {1000}}, {.name = "salt"}, {.name = "MLD"}});
    write(fmt::format("moaa/TS_{}_GLB.nc", month),
          {{.name = "TOI_ERR", .levels = {1000}}, {.name = "TOI"}, {.name = "SOI"}});
  }
  EXPECT_THAT(loadDataset({folder() + "/boa"}).stepNames, ElementsAre("Dec 2004", "Jan 2005"));
  EXPECT_THAT(loadDataset({folder() + "/moaa"}).as<GridGeometry>().selection.variables,
              ElementsAre("TOI", "SOI"));
}

TEST_F(Products, IsasHasTwoFilesAMonthInFoldersOfYears) {
  for (const auto& [month, time] :
       {std::pair{"2004/ISAS15_DM_20041215", 11.5}, {"2005/ISAS15_DM_20050115", 12.5}}) {
    for (const std::string name : {"TEMP", "PSAL"}) {
      write(fmt::format("{}_fld_{}.nc", month, name), {{.name = name + "_ERR", .times = {time}},
                                                       {.name = name + "_PCTVAR", .times = {time}},
                                                       {.name = name, .times = {time}}});
    }
  }
  fromCdl("2004/ISAS15_DM_20041215_dat_TEMP.nc",
          "dimensions: N_PROF = 1; variables: float TEMP(N_PROF); data: TEMP = 1;");
  const Dataset data = loadDataset({folder()});
  EXPECT_THAT(data.as<GridGeometry>().selection.variables, ElementsAre("TEMP", "PSAL"));
  EXPECT_EQ(data.stepCount(), 2);
  EXPECT_THAT(data.notes, hasNote("_dat_TEMP"));
}

TEST_F(Products, En4HoldsPotentialTemperatureInKelvin) {
  write(
      "EN.4.2.2.f.analysis.g10.200401.nc",
      {{.name = "temperature_uncertainty", .levels = {967.9}, .levelAttributes = R"(:units = "metres";)"},
       {.name = "temperature",
        .attributes =
            R"(:standard_name = "sea_water_potential_temperature"; :units = "K"; :valid_min = -5.f; :valid_max = 45.f;)",
        .values = std::vector(6, 277.15)},
       {.name = "salinity_observation_weights"},
       {.name = "salinity"}});
  const Dataset data = loadDataset({folder()});
  EXPECT_THAT(data.as<GridGeometry>().selection.variables, ElementsAre("temperature", "salinity"));
  EXPECT_EQ(data.channels[0].quantity, Quantity::PotentialTemperature);
  EXPECT_NEAR(data.steps[0](0, 0), 4, 1e-4);
  EXPECT_EQ(data.as<GridGeometry>().levelUnit, "m");
}

TEST_F(Products, OtherVariablesMustBeNamedUnlessThereIsOnlyOne) {
  EXPECT_EQ(loadDataset({write("a.nc", {{.name = "chl"}, {.name = "chl_error"}})}).channels.at(0).name,
            "chl");
  const std::string file = write("ü ж.nc", {{.name = "chl"}, {.name = "oxygen"}});
  EXPECT_THAT(refusalOf({file}), AllOf(HasSubstr("--variables"), HasSubstr("chl, oxygen")));
  EXPECT_EQ(loadDataset({file}, {.variables = {"OXYGEN", "chl"}}).channels.at(0).name, "oxygen");
  EXPECT_EQ(describeGrids({file}).variables.size(), 2);
}

TEST_F(Products, TheSummaryTellsWhatTheFilesHold) {
  const GridSummary summary =
      describeGrids({argoMain("TEMPERATURE", 5), argoMain("SALINITY", 34), argoExtension(3)});
  EXPECT_EQ(summary.files, 3);
  EXPECT_EQ(std::ranges::count_if(summary.variables, &GridVariable::byDefault), 2);
  EXPECT_THAT(describeVariable(summary.variables[0]),
              AllOf(HasSubstr("ARGO_TEMPERATURE"), HasSubstr("2 x 4 cells"), HasSubstr("1000 dbar"),
                    HasSubstr("3 steps, Jan 2004 to Mar 2004")));
  EXPECT_EQ(std::ranges::find(summary.variables, "BATHYMETRY_MASK", &GridVariable::name)->steps, 1);
}

TEST(OceanDemo, IsThePapersBoxAndSaysThatItIsSimulated) {
  const Dataset data = loadDataset({"demo:ocean"});
  EXPECT_EQ(data.pointCount(), 1925);
  EXPECT_EQ(describeSteps(data, {0, data.stepCount()}), "Jan 2004 – Dec 2016");
  EXPECT_TRUE(data.simulated);
  EXPECT_THAT(data.credit, HasSubstr("Levitus"));
  const int front = pointAt(data, -44.5, 40.5);
  EXPECT_GT(meanDuring(data, 0, {132, 24})[front], meanDuring(data, 0, {0, 24})[front] + 0.5)
      << "Warm water moves south";
}

TEST(OceanDemo, APartIsTheSameAsThatPartOfTheWhole) {
  const Dataset whole = loadDataset({"demo:ocean"});
  const Dataset part = loadDataset({"demo:ocean"}, {.variables = {"salinity"},
                                                    .from = Date{2010, 1},
                                                    .latitude = Interval{-50, -40},
                                                    .levels = {200, 1000}});
  EXPECT_EQ(part.steps[0](1, pointAt(part, -44.5, 40.5)), whole.steps[72](1, pointAt(whole, -44.5, 40.5)));
}

}  // namespace
}  // namespace escm::test
