#pragma once

#include <array>
#include <filesystem>

#include <string>

#include "core/data/result.h"

namespace escm::io {

/// The formats of writeResult. Figures are drawn by ui/plot.
inline constexpr std::array<std::string_view, 4> kResultExtensions{".csv", ".nc", ".mat", ".json"};

bool isResultFile(const std::filesystem::path& target);

/// Throws Error if the extension is not one of those, or if its format cannot hold this kind of data.
void requireResultFormat(const std::filesystem::path& target, const Dataset& dataset);

/// Throws Error if the target is a file that the data set was read from, by name or as part of a folder.
void requireNotAnInput(const std::filesystem::path& target, const Dataset& dataset);

/// Writes a result in the format of the extension. Class names may be fewer than the clusters, or empty. The
/// file appears whole or not at all. JSON also reports the result that it was compared with, if there is one.
void writeResult(const std::filesystem::path& target, const Dataset& dataset, const Result& result,
                 const std::vector<std::string>& classNames = {}, const Result* versus = nullptr);

}  // namespace escm::io
