#pragma once

#include <filesystem>
#include <vector>

namespace escm::io {

/// The labelled sequences of a collection, sorted, as inputs for loadDataset: its Hopkins sequence folders
/// (the 155 standard ones, if it is the Hopkins collection), or else its MAT files; or a range of simulated
/// scenes. Empty if the folder is no collection; a single Hopkins sequence is none.
std::vector<std::filesystem::path> labelledSequences(const std::filesystem::path& folder);

}  // namespace escm::io
