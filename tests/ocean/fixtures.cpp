#include "tests/ocean/fixtures.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "core/base/text.h"
#include "core/io/command_line.h"

namespace escm::test {
namespace {

std::string declaration(const std::string& type, const std::string& name, const std::string& shape,
                        const std::string& attributes) {
  std::string text = fmt::format("{} {}({});\n", type, name, shape);
  for (const std::string_view attribute : split(attributes, ';')) {
    if (!trimmed(attribute).empty()) text += fmt::format("{}{};\n", name, trimmed(attribute));
  }
  return text;
}

std::vector<double> patternOf(const GridSpec& axes, int steps) {
  std::vector<double> values;
  for (int step = 0; step < std::max(steps, 1); ++step) {
    for (int level = 0; level < std::max<int>(axes.levels.size(), 1); ++level) {
      for (int row = 0; row < std::ssize(axes.latitudes); ++row) {
        for (int column = 0; column < std::ssize(axes.longitudes); ++column)
          values.push_back(patternValue(step, level, row, column));
      }
    }
  }
  return values;
}

}  // namespace

std::string outputOf(const std::vector<std::string>& command) {
  std::string line;
  for (const std::string& word : command) line += shellWord(word) + " ";
  std::FILE* pipe = popen(line.c_str(), "r");
  std::string output;
  for (int letter = 0; (letter = getc_unlocked(pipe)) != EOF;) output += static_cast<char>(letter);
  EXPECT_EQ(pclose(pipe), 0) << line;
  return output;
}

std::string pythonOutput(const std::string& script, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"/usr/bin/python3", OCEAN_TESTS_FOLDER "/" + script});
  return outputOf(arguments);
}

double patternValue(int step, int level, int row, int column) {
  return 10 + step + 0.1 * level + 0.01 * row + 0.001 * column;
}

GridFiles::GridFiles() {
  setenv("XDG_CACHE_HOME", work_.path().c_str(), 1);
}

std::string GridFiles::fromCdl(const std::string& name, const std::string& body,
                               const std::string& format) const {
  writeBytes(work_ / "source.cdl", "netcdf fixture {\n" + body + "\n}\n");
  std::filesystem::create_directories((files_ / name).parent_path());
  outputOf({"ncgen", "-x", "-k", format, "-o", files_ / name, work_ / "source.cdl"});
  return files_ / name;
}

std::string GridFiles::write(const std::string& name, const std::vector<GridSpec>& variables,
                             const std::string& format) const {
  const GridSpec& axes = variables.front();
  std::string dimensions;
  std::string declarations;
  std::string data;
  const auto addAxis = [&](const std::string& axis, const std::vector<double>& values,
                           const std::string& attributes) {
    if (values.empty()) return;
    dimensions +=
        fmt::format("{} = {};\n", axis, axis == "time" ? "UNLIMITED" : std::to_string(values.size()));
    declarations += declaration("double", axis, axis, attributes);
    data += fmt::format("{} = {};\n", axis, fmt::join(values, ", "));
  };
  addAxis("time", axes.times, axes.timeAttributes);
  addAxis("vertical", axes.levels, axes.levelAttributes);
  addAxis("north", axes.latitudes, R"(:units = "degrees_north";)");
  addAxis("east", axes.longitudes, R"(:units = "degrees_east";)");
  for (const GridSpec& variable : variables) {
    const std::string shape = fmt::format("{}{}north, east", variable.times.empty() ? "" : "time, ",
                                          axes.levels.empty() ? "" : "vertical, ");
    declarations += declaration(variable.type, variable.name, shape, variable.attributes);
    data += fmt::format(
        "{} = {};\n", variable.name,
        fmt::join(variable.values.empty() ? patternOf(axes, variable.times.size()) : variable.values, ", "));
  }
  return fromCdl(name, "dimensions:\n" + dimensions + "variables:\n" + declarations + "data:\n" + data,
                 format);
}

std::string GridFiles::gzip(const std::string& file) {
  outputOf({"gzip", file});
  return file + ".gz";
}

std::string refusalOf(const std::vector<std::string>& inputs, const Selection& selection) {
  try {
    loadDataset(inputs, selection);
  } catch (const Error& error) {
    return error.what();
  }
  return {};
}

int pointAt(const Dataset& dataset, double latitude, double longitude) {
  const GridGeometry& grid = dataset.as<GridGeometry>();
  const auto found = std::ranges::find_if(grid.cells, [&](GridCell cell) {
    return std::abs(grid.latitude(cell.row, cell.column) - latitude) < 1e-4 &&
           std::abs(std::remainder(grid.longitude(cell.row, cell.column) - longitude, 360)) < 1e-4;
  });
  return found == grid.cells.end() ? -1 : static_cast<int>(found - grid.cells.begin());
}

float valueAt(const Dataset& dataset, double latitude, double longitude, int step, int channel) {
  const int point = pointAt(dataset, latitude, longitude);
  return point < 0 ? NAN : dataset.steps.at(step)(channel, point);
}

Result resultOf(const Dataset& dataset, int window, int clusters, const std::function<int(int)>& label) {
  Result result;
  result.clusters = clusters;
  result.options.method = "kmeans";
  result.options.window = window;
  result.used = result.options;
  for (int first = 0; first + window <= dataset.stepCount(); first += window) {
    SnapshotResult& snapshot = result.snapshots.emplace_back();
    snapshot.steps = {first, window};
    snapshot.confidence = Vector::Constant(dataset.pointCount(), 0.75F);
    for (int point = 0; point < dataset.pointCount(); ++point) snapshot.labels.push_back(label(point));
  }
  return result;
}

}  // namespace escm::test
