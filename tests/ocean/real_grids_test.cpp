#include <sstream>

#include "core/io/input_file.h"
#include "tests/ocean/fixtures.h"

namespace escm::test {
namespace {

struct RealField {
  std::string input;
  std::string variable;
  int channel = 0;
  double scale = 1;
  double offset = 0;
};

class RealGrids : public ::testing::TestWithParam<RealField> {};

TEST_P(RealGrids, AgreeWithNetcdf4ForPython) {
  ESCM_NEEDS_REAL_DATA();
  const RealField& field = GetParam();
  const std::filesystem::path input = realData("ocean/" + field.input);
  ASSERT_EQ(loadDataset({input}).as<GridGeometry>().selection.variables.at(field.channel), field.variable);
  const Dataset data = loadDataset({input}, {.variables = {field.variable}});
  std::vector<std::string> arguments{field.variable, "1000"};
  for (const auto& file : std::filesystem::is_directory(input) ? folderEntries(input) : std::vector{input})
    arguments.push_back(file);
  std::istringstream expected(pythonOutput("read_with_netcdf4.py", arguments));

  int steps = 0;
  expected >> steps;
  ASSERT_EQ(data.stepCount(), steps);
  for (const Date date : data.as<GridGeometry>().dates) {
    Date theirs;
    expected >> theirs.year >> theirs.month >> theirs.day;
    EXPECT_EQ(monthNumber(date), monthNumber(theirs));
    EXPECT_TRUE(theirs.day == 0 || theirs.day == date.day);
  }
  int cells = 0;
  expected >> cells;
  EXPECT_EQ(data.steps[0].array().isFinite().count(), cells);
  int compared = 0;
  int step = 0;
  for (double latitude = 0, longitude = 0, value = 0; expected >> step >> latitude >> longitude >> value;
       ++compared) {
    const int point = pointAt(data, latitude, longitude);
    ASSERT_GE(point, 0) << latitude << " " << longitude;
    EXPECT_NEAR(data.steps[step](0, point), value * field.scale + field.offset, 1e-4);
  }
  EXPECT_EQ(compared, 200);
}

INSTANTIATE_TEST_SUITE_P(
    Shared, RealGrids,
    ::testing::Values(RealField{"cobe_sst_natl_monthly.nc", "sst"}, RealField{"gt4d011.cdf", "TEMP"},
                      RealField{"gt4d011.cdf", "SALT", 1, 1000, 35},
                      RealField{"ocean_atlas_temp.cdf", "TEMP"},
                      RealField{"godas_105m_gulf_of_alaska_monthly.nc", "potdsl", 0, 1, -273.15},
                      RealField{"woa18_salinity_months_since.nc", "s_an"},
                      RealField{"glorys_packed_ts.nc", "thetao"}, RealField{"glorys_packed_ts.nc", "so", 1},
                      RealField{"atlantic_profiles.nc", "theta", 0, 1, -273.15},
                      RealField{"atlantic_profiles.nc", "salinity", 1}, RealField{"nemo_monthly", "tos"}));

TEST(RealGrid, AnArgoProfileIsRefused) {
  ESCM_NEEDS_REAL_DATA();
  EXPECT_THAT(refusalOf({realData("ocean/argo_profile_D4900785_048.nc")}),
              ::testing::HasSubstr("gridded product"));
}

TEST(RealGrid, TheCellsOfAGlobalModelAddUpToTheOcean) {
  ESCM_NEEDS_REAL_DATA();
  const Dataset data = loadDataset({realData("ocean/nemo_monthly")});
  EXPECT_EQ(data.as<GridGeometry>().calendar, "360_day");
  EXPECT_NEAR(cellAreas(data.as<GridGeometry>()).sum(), 361e6, 4e6);
}

}  // namespace
}  // namespace escm::test
