#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <string>
#include <vector>

#include "core/io/load.h"
#include "tests/support/files.h"

namespace escm::test {

/// What a command prints. It must succeed.
std::string outputOf(const std::vector<std::string>& command);

/// Runs a script of this folder with Debian's Python, which has netCDF4.
std::string pythonOutput(const std::string& script, std::vector<std::string> arguments);

/// One variable on a grid, for the NetCDF tools to write. Attributes are CDL, such as `:units = "K";`.
struct GridSpec {
  std::string name = "temp";
  std::string type = "float";
  std::string attributes{};
  /// Empty for patternValue.
  std::vector<double> values{};
  std::vector<double> latitudes{-10, 0};
  std::vector<double> longitudes{0, 10, 20};
  std::vector<double> levels{};
  std::string levelAttributes = R"(:units = "dbar";)";
  std::vector<double> times{};
  std::string timeAttributes = R"(:units = "months since 2004-01-01";)";
};

/// Says where a value was in the file.
double patternValue(int step, int level, int row, int column);

/// Tests that write NetCDF files in a fresh folder, which also holds the cache of unpacked files.
class GridFiles : public ::testing::Test {
 protected:
  GridFiles();

  std::string fromCdl(const std::string& name, const std::string& body,
                      const std::string& format = "classic") const;
  /// Variables after the first share its axes, less time if they have no times.
  std::string write(const std::string& name, const std::vector<GridSpec>& variables,
                    const std::string& format = "classic") const;
  std::string folder() const { return files_.path(); }
  static std::string gzip(const std::string& file);

 private:
  ScratchFolder files_;
  ScratchFolder work_;
};

/// The message with which loading fails; empty if it does not.
std::string refusalOf(const std::vector<std::string>& inputs, const Selection& selection = {});

/// The point at a place, whatever the turn of its longitude, or -1.
int pointAt(const Dataset& dataset, double latitude, double longitude);

/// NaN if there is no such point.
float valueAt(const Dataset& dataset, double latitude, double longitude, int step = 0, int channel = 0);

inline auto hasNote(const std::string& part) {
  return ::testing::Contains(::testing::HasSubstr(part));
}

/// Snapshots of `window` steps, labelled by a rule.
Result resultOf(const Dataset& dataset, int window, int clusters, const std::function<int(int point)>& label);

}  // namespace escm::test
