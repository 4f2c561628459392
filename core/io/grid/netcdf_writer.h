#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "core/data/result.h"

namespace escm::io {

/// Saves a grid's labels and confidence as CF NetCDF, whole or not at all. A class without a name is
/// "class_1" and so on. Throws Error.
void writeNetcdf(const std::filesystem::path& target, const Dataset& dataset, const Result& result,
                 std::span<const std::string> classNames = {});

}  // namespace escm::io
