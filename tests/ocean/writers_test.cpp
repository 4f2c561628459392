#include <sys/resource.h>

#include <csignal>

#include "core/base/text.h"
#include "core/io/export.h"
#include "core/io/grid/census_writer.h"
#include "core/io/grid/netcdf_writer.h"
#include "tests/ocean/fixtures.h"

namespace escm::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

class Writers : public GridFiles {
 protected:
  std::string saved(const Dataset& dataset, const Result& result,
                    const std::vector<std::string>& names = {}) const {
    std::string file = folder() + "/labels.nc";
    writeNetcdf(file, dataset, result, names);
    return file;
  }

  /// Class 2 is one cell.
  Dataset demo = loadDataset({"demo:ocean"});
  Result classes = resultOf(
      demo, 24, 2, [marked = pointAt(demo, -50.5, -5.5)](int point) { return point == marked ? 1 : 0; });
};

TEST_F(Writers, PythonPlacesAndDatesTheNetcdf) {
  EXPECT_THAT(
      pythonOutput("describe_labels.py",
                   {saved(demo, classes, {"", "Deep water, \"old\""}), "-50.5", "-5.5"}),
      AllOf(HasSubstr("dimensions time lat lon"), HasSubstr("cells 1925 1925"), HasSubstr("cell 2 0.75"),
            HasSubstr("flags 1 2 class_1 Deep_water___old_ True"),
            HasSubstr("covers standard 2004-01-01 00:00:00 to 2006-01-01 00:00:00 ends 2016-01-01"),
            HasSubstr("simulated data"), HasSubstr("inputs demo:ocean"), HasSubstr("option_window 24"),
            HasSubstr("option_level 1000"), HasSubstr("Conventions CF-1.8")));
}

TEST_F(Writers, GdalPlacesTheNetcdf) {
  const std::string layer = "NETCDF:\"" + saved(demo, classes) + "\":label";
  EXPECT_EQ(outputOf({"gdallocationinfo", "-valonly", "-b", "6", "-wgs84", layer, "-5.2", "-50.9"}), "2\n");
  EXPECT_THAT(outputOf({"gdalinfo", layer}),
              AllOf(HasSubstr("Origin = (-10.0000"), HasSubstr("NoData Value=-1"),
                    HasSubstr("NETCDF_DIM_time=365.5")));
}

TEST_F(Writers, ACurvilinearResultKeepsItsPlacesAndCalendar) {
  const Dataset data = loadDataset({fromCdl("a.nc", R"(dimensions: x = 2; y = 2; t = 2;
    variables: float lon(y, x); float lat(y, x); float t(t); t:units = "days since 2000-01-01"; t:calendar = "360_day"; float sst(t, y, x);
    data: lon = 1, 3, 2, 4; lat = 0, 1, 2, 3; t = 15, 45; sst = 1, 2, 3, 4, 5, 6, 7, 8;)")});
  const std::string file = saved(data, resultOf(data, 2, 4, [](int point) { return point; }));
  EXPECT_THAT(pythonOutput("describe_labels.py", {file, "2", "2"}),
              AllOf(HasSubstr("dimensions time y x"), HasSubstr("cell 3 "),
                    HasSubstr("covers 360_day 2000-01-01 00:00:00 to 2000-03-01")));
  EXPECT_EQ(loadDataset({folder()}).channels.at(0).name, "Temperature")
      << "A result beside its input is not read";
}

TEST_F(Writers, AFileOfTheInputFolderIsNeverReplacedButAnEarlierResultIs) {
  const std::string input = write("2004/a.nc", {{}});
  const Dataset data = loadDataset({folder()});
  const Result result = resultOf(data, 1, 1, [](int) { return 0; });
  EXPECT_THAT([&] { writeResult(input, data, result); },
              ::testing::ThrowsMessage<Error>(HasSubstr("also an input")));
  for (int time = 0; time < 2; ++time)
    writeResult(std::filesystem::path(folder()) / "result.nc", data, result);
  EXPECT_EQ(loadDataset({folder()}).steps, data.steps);
}

TEST_F(Writers, ClimatologiesDaysAndUndatedGridsAreWrittenToo) {
  const auto described = [&](const GridSpec& spec) {
    const Dataset data = loadDataset({write("a.nc", {spec})});
    return pythonOutput("describe_labels.py",
                        {saved(data, resultOf(data, 1, 2, [](int point) { return point % 2; })), "0", "0"});
  };
  EXPECT_THAT(described({.times = {0.5, 1.5}, .timeAttributes = R"(:units = "months since 0000-01-01";)"}),
              HasSubstr("0000-01-01 00:00:00 to 0000-02-01"));
  EXPECT_THAT(described({.times = {0.5, 1.5}, .timeAttributes = R"(:units = "days since 2001-05-01";)"}),
              HasSubstr("2001-05-01 00:00:00 to 2001-05-02 00:00:00 ends 2001-05-03 00"));
  EXPECT_THAT(described({}), HasSubstr("cell 2 "));
}

TEST_F(Writers, ADiskThatFillsLeavesTheEarlierFileWhole) {
  const std::string file = saved(demo, classes);
  const std::string before = readBytes(file);
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  for (const std::size_t room : {std::size_t{0}, std::size_t{500}, before.size() / 2, before.size() - 8}) {
    const rlimit tight{room, usual.rlim_max};
    setrlimit(RLIMIT_FSIZE, &tight);
    std::string message;
    try {
      saved(demo, classes);
    } catch (const Error& error) {
      message = error.what();
    }
    setrlimit(RLIMIT_FSIZE, &usual);
    EXPECT_THAT(message, HasSubstr(file)) << room;
    EXPECT_TRUE(readBytes(file) == before);
  }
  std::signal(SIGXFSZ, handler);
}

TEST_F(Writers, TheCensusHasARowForEachClassAndSnapshot) {
  const std::string file = folder() + "/census.csv";
  writeCensus(file, demo, classes, std::vector<std::string>{"=1+1", "Deep, cold"});
  const std::string text = readBytes(file);
  const std::vector<std::string_view> rows = split(trimmed(text), '\n');
  ASSERT_EQ(rows.size(), 13);
  EXPECT_EQ(rows[0],
            "snapshot,from,to,label,name,points,area_km2,Temperature at 1000 m (degC),Salinity at 1000 "
            "m,theta0 (degC),density sigma0 (kg/m3),data");
  EXPECT_THAT(rows[1], AllOf(HasSubstr("1,2004-01,2005-12,1,"), HasSubstr("'=1+1"), HasSubstr(",1924,"),
                             ::testing::EndsWith(",simulated")));
  EXPECT_THAT(rows[12], ::testing::StartsWith("6,2014-01,2015-12,2,\"Deep, cold\",1,7864."));
}

}  // namespace
}  // namespace escm::test
