#include "core/base/random.h"
#include "tests/ocean/fixtures.h"

namespace escm::test {
namespace {

using BadGrids = GridFiles;

auto blames(const std::string& file, const std::string& cause) {
  return ::testing::AllOf(::testing::HasSubstr(file), ::testing::HasSubstr(cause));
}

TEST_F(BadGrids, EmptyAndMislabelledFilesAreNamedEvenInAFolder) {
  write("good.nc", {{}});
  const std::string file = folder() + "/bad.nc";
  for (const auto& [bytes, cause] : {std::pair{"", "empty"},
                                     {"<!DOCTYPE html><html>Log in</html>", "web page"},
                                     {"a,b\n1,2\n", "not a NetCDF"}}) {
    writeBytes(file, bytes);
    EXPECT_THAT(refusalOf({file}), blames(file, cause));
    EXPECT_THAT(refusalOf({folder()}), blames(file, cause));
  }
  EXPECT_THAT(refusalOf({gzip(file)}), blames(file, "not a NetCDF"));
}

TEST_F(BadGrids, AFileCutShortAnywhereIsRefused) {
  for (const char* format : {"classic", "64-bit offset", "cdf5", "netCDF-4"}) {
    for (const std::vector<double>& times : {std::vector<double>{}, {0, 1, 2}}) {
      const std::string file = write("a.nc", {{.times = times}}, format);
      const std::string bytes = readBytes(file);
      for (const std::size_t kept : {std::size_t{9}, bytes.size() / 2, bytes.size() - 1}) {
        writeBytes(file, bytes.substr(0, kept));
        EXPECT_THAT(refusalOf({file}), blames(file, "cut short")) << format << kept;
      }
    }
  }
}

TEST_F(BadGrids, DamagedGzipIsRefused) {
  const std::string file = gzip(write("a.nc", {{.times = {0, 1, 2}}}));
  std::string bytes = readBytes(file);
  for (const std::size_t kept : {std::size_t{5}, bytes.size() / 2, bytes.size() - 1}) {
    writeBytes(file, bytes.substr(0, kept));
    EXPECT_THAT(refusalOf({file}), blames(file, "cut short")) << kept;
  }
  bytes[bytes.size() - 6] ^= 1;
  writeBytes(file, bytes);
  EXPECT_THAT(refusalOf({file}), blames(file, "damaged"));
}

TEST_F(BadGrids, HugeClaimsAreRefusedBeforeAnythingIsAllocated) {
  const std::string classic = write("a.nc", {{.times = {0}}});
  writeBytes(classic, readBytes(classic).replace(4, 4, "\x7f\xff\xff\xf0"));
  EXPECT_THAT(refusalOf({classic}), blames(classic, "promises"));
  const std::string axes = fromCdl("b.nc",
                                   "dimensions: lat = 900000000; lon = 900000000; variables: float lat(lat); "
                                   "float lon(lon); float sst(lat, lon);",
                                   "netCDF-4");
  EXPECT_THAT(refusalOf({axes}), blames(axes, "limit"));
  const std::string mesh = fromCdl(
      "c.nc",
      "dimensions: y = 900000; x = 900000; variables: float lat(y, x); float lon(y, x); float sst(y, x);",
      "netCDF-4");
  EXPECT_THAT(refusalOf({mesh}), blames(mesh, "limit"));
}

TEST_F(BadGrids, VariablesWithNothingInCommonAreRefused) {
  const std::string temperature = write("t.nc", {{.levels = {10}, .times = {0, 1}}});
  const auto refusalWith = [&](GridSpec salinity) {
    salinity.name = "salt";
    return refusalOf({temperature, write("s.nc", {salinity})});
  };
  EXPECT_THAT(refusalWith({.times = {24, 25}}), blames("s.nc", "no dates in common"));
  EXPECT_THAT(refusalWith({.latitudes = {40, 50}, .times = {0, 1}}), blames("s.nc", "no cells in common"));
  EXPECT_THAT(refusalWith({.longitudes = {5, 15}, .times = {0, 1}}), blames("s.nc", "no cells in common"));
  EXPECT_THAT(refusalWith({.levels = {500}, .times = {0, 1}}), blames("s.nc", "no levels in common"));
  EXPECT_THAT(refusalWith({.values = std::vector(12, -999.0), .times = {0, 1}}),
              blames("s.nc", "no cells in common"));
}

TEST_F(BadGrids, GapsAndRepeatsInTimeAreRefusedUnlessLeftOut) {
  const std::string gap = write("gap.nc", {{.times = {0, 1, 3, 4}}});
  EXPECT_THAT(refusalOf({gap}), blames(gap, "between Feb 2004 and Apr 2004"));
  EXPECT_EQ(loadDataset({gap}, {.from = Date{2004, 4}}).stepCount(), 2);
  const std::string days =
      write("days.nc", {{.times = {0, 1, 2, 4}, .timeAttributes = R"(:units = "days since 2004-01-01";)"}});
  EXPECT_THAT(refusalOf({days}), blames(days, "gap"));
  EXPECT_THAT(refusalOf({write("twice.nc", {{.times = {0, 1, 1, 2}}})}),
              blames("twice.nc", "Feb 2004 twice"));
  EXPECT_THAT(refusalOf({write("a.nc", {{.times = {0, 1, 2}}}), write("b.nc", {{.times = {2.5, 3.5}}})}),
              blames("b.nc", "Mar 2004 twice"));
  EXPECT_THAT(refusalOf({write("c.nc", {{}}), write("d.nc", {{}})}), blames("c.nc", "no date"));
}

TEST_F(BadGrids, SelectionsThatHoldNothingSayWhatThereIs) {
  const std::string file = write("a.nc", {{.values = {-999, -999, -999, 1, 2, 3}, .times = {0}}});
  EXPECT_THAT(refusalOf({file}, {.latitude = Interval{-15, -5}}), blames(file, "all land"));
  EXPECT_THAT(refusalOf({file}, {.longitude = Interval{100, 120}}), blames(file, "longitudes 0 to 20"));
  EXPECT_THAT(refusalOf({file}, {.from = Date{2010, 1}}), blames(file, "Jan 2004"));
  EXPECT_THAT(refusalOf({file}, {.variables = {"oxygen"}}), blames(file, "Choose from: temp"));
}

TEST_F(BadGrids, AFloatProfileNamesTheGriddedProduct) {
  const std::string file = fromCdl("a.nc", R"(dimensions: N_PROF = 1; N_LEVELS = 3;
    variables: double LATITUDE(N_PROF); double LONGITUDE(N_PROF); float TEMP(N_PROF, N_LEVELS);
    data: LATITUDE = 1; LONGITUDE = 2; TEMP = 3, 4, 5;)");
  EXPECT_THAT(refusalOf({file}), blames(file, "Roemmich-Gilson"));
}

TEST_F(BadGrids, RandomDamageGivesDataOrAMessageThatNamesTheFile) {
  const std::string file =
      write("a.nc", {{.levels = {10, 20}, .times = {0, 1, 2}}, {.name = "salt", .times = {0, 1, 2}}});
  const std::string bytes = readBytes(file);
  Random random(5);
  for (int trial = 0; trial < 1500; ++trial) {
    std::string damaged = bytes;
    for (int hit = 0; hit <= trial % 3; ++hit)
      damaged[random.below(bytes.size())] = static_cast<char>(random.below(trial % 2 ? 256 : 8));
    writeBytes(file, damaged);
    ASSERT_THAT(refusalOf({file}), ::testing::AnyOf("", ::testing::HasSubstr(file))) << trial;
  }
}

}  // namespace
}  // namespace escm::test
