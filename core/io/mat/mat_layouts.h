#pragma once

#include <optional>

#include "core/data/dataset.h"
#include "core/io/mat/mat_file.h"

namespace escm::io {

/// Hopkins' y or x, or a struct with ySparse; empty if the file holds neither.
std::optional<Dataset> readMatTracks(const MatFile& file);

/// An array with an axis of 2, as point trackers save it, without its labels. Empty unless its name, an array
/// of what is visible, or the way its values move says that it holds tracks.
std::optional<Dataset> readMatPositions(const MatFile& file, const MatVariable& array);
bool isNamedAsTracks(const MatVariable& array);

/// fea, with an image or other point in each row, and gnd.
Dataset readMatRows(const MatFile& file, const MatVariable& rows);

/// Tracks, or else features x points x time. An array that the user `chose` is tracks by its name alone.
Dataset readMatArray(const MatFile& file, const MatVariable& array, bool chose);

enum class ZeroLabel { IsClass, IsClassUnlessRare, IsUnlabelled };

/// Gives a data set its truth from labels that are one for each point, or points x steps. NaN and one
/// negative label among others mean unlabelled. Does nothing if `labels` is null.
void readMatTruth(const MatFile& file, const MatVariable* labels, ZeroLabel zero, Dataset& dataset);

}  // namespace escm::io
