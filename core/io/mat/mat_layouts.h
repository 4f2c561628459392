#pragma once

#include <optional>

#include "core/data/dataset.h"
#include "core/io/mat/mat_file.h"

namespace escm {

/// Hopkins' y or x, or a struct with ySparse; empty if the file holds neither.
std::optional<Dataset> readMatTracks(const MatFile& file);

/// fea, with an image or other point in each row, and gnd.
Dataset readMatRows(const MatFile& file, const MatVariable& rows);

/// An array of features x points x time.
Dataset readMatArray(const MatFile& file, const MatVariable& array);

enum class ZeroLabel { IsClass, IsUnlabelled };

/// Gives a data set its truth from labels that are one for each point, or points x steps. Negative labels
/// and NaN mean unlabelled. Does nothing if `labels` is null.
void readMatTruth(const MatFile& file, const MatVariable* labels, ZeroLabel zero, Dataset& dataset);

}  // namespace escm
