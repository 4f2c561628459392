#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace escm::io {

/// The files that reading an input would open: itself, the tracks beside it, or a folder's grids or pictures.
std::vector<std::filesystem::path> filesBehind(const std::string& input);

/// Changes when one of those files is written, replaced, added or removed. It opens none of them in full, and
/// means nothing on another machine or after a copy.
std::uint64_t stampOf(const std::vector<std::string>& inputs);

/// False if an input is missing, since there is then nothing newer to read.
bool changedSince(std::uint64_t stamp, const std::vector<std::string>& inputs);

}  // namespace escm::io
