#include "core/io/export.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/atomic_file.h"
#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/io/grid/netcdf_writer.h"
#include "core/io/input_file.h"
#include "core/io/input_stamp.h"
#include "core/io/mat/mat_export.h"
#include "core/io/result_text.h"

namespace escm::io {

bool isResultFile(const std::filesystem::path& target) {
  return std::ranges::count(kResultExtensions, lowerCase(target.extension().string())) > 0;
}

void requireResultFormat(const std::filesystem::path& target, const Dataset& dataset) {
  if (!isResultFile(target)) {
    throw Error("Cannot write {}: the name must end in one of {}.", target.string(),
                fmt::join(kResultExtensions, " "));
  }
  if (hasExtension(target, {".nc"}) && !dataset.is<GridGeometry>()) {
    throw Error("Cannot write {}: NetCDF is for grids, and {} is not one. Use .csv or .mat.", target.string(),
                dataset.name);
  }
}

void requireNotAnInput(const std::filesystem::path& target, const Dataset& dataset) {
  if (!exists(target)) return;
  std::vector<std::string> read = dataset.inputs;
  for (const std::string& input : dataset.inputs) {
    for (const std::filesystem::path& file : filesBehind(input)) read.push_back(file);
  }
  requireWritable(target, read);
}

void writeResult(const std::filesystem::path& target, const Dataset& dataset, const Result& result,
                 const std::vector<std::string>& classNames, const Result* versus) {
  requireResultFormat(target, dataset);
  requireNotAnInput(target, dataset);
  if (hasExtension(target, {".nc"})) return writeNetcdf(target, dataset, result, classNames);
  if (hasExtension(target, {".mat"})) return writeResultMat(target, dataset, result);
  saveBytes(target, hasExtension(target, {".csv"}) ? resultCsv(dataset, result, classNames)
                                                   : resultJson(dataset, result, classNames, versus));
}

}  // namespace escm::io
