#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "core/data/result.h"

namespace escm::io {

/// Saves each class's size and mean properties by snapshot as CSV, whole or not at all. It takes any kind
/// of data; area and density are written where they are known. Throws Error.
void writeCensus(const std::filesystem::path& target, const Dataset& dataset, const Result& result,
                 std::span<const std::string> classNames = {});

/// A CSV row for each class and measure of core::classTrends. The data must be a grid.
void writeTrends(const std::filesystem::path& target, const Dataset& dataset, const Result& result,
                 std::span<const std::string> classNames = {});

}  // namespace escm::io
