#pragma once

#include "core/io/grid/field.h"

namespace escm::io {

/// How to take the valid range of a whole variable. `request` is a plane of `first` that will be read anyway.
/// If the range hides nearly all of that, planes from all over the variable are sampled too.
RangeUse judgeValidRange(std::span<const FieldPart> parts, const FieldPart& first,
                         const PlaneRequest& request);

}  // namespace escm::io
