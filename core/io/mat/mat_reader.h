#pragma once

#include "core/io/load.h"

namespace escm::io {

/// Tracks, images or a features x points x time array in a MAT file. A Hopkins sequence may also be named by
/// its folder or its video.
Reader matReader();

/// The *_truth.mat of a Hopkins sequence's folder or video; empty if it has none.
std::filesystem::path hopkinsTruthFile(const std::filesystem::path& folderOrVideo);

}  // namespace escm::io
