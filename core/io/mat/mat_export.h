#pragma once

#include <filesystem>

#include "core/data/result.h"

namespace escm::io {

/// Labels, confidence and sparse coefficients.
void writeResultMat(const std::filesystem::path& target, const Dataset& dataset, const Result& result);

/// A data set of tracks, in Hopkins' variables.
void writeTracksMat(const std::filesystem::path& target, const Dataset& dataset);

}  // namespace escm::io
