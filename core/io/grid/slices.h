#pragma once

#include "core/io/grid/field.h"

namespace escm::io {

/// "member=2" for index 1, as Selection::slices has it.
std::string sliceText(const std::string& dimension, int index);

/// The index that a selection gives a dimension; 0 if it gives none.
int sliceIndex(const Selection& selection, const std::string& dimension);

/// A place along each extra dimension of the parts that is longer than 1, with a note for each. Throws Error
/// if the selection names a dimension or a place that they lack.
Slices chooseSlices(std::span<const FieldPart* const> parts, const Selection& selection,
                    std::vector<std::string>& notes);

}  // namespace escm::io
