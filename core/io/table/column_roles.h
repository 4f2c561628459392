#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/data/selection.h"

namespace escm::io {

enum class Role { Identity, Time, Label };

/// The column of this name: as it is spelled, or else in any letter case.
std::optional<int> columnNamed(std::span<const std::string> names, std::string_view name);

/// The columns that play a role: the one that the selection names, or else those whose names suit it best.
/// Several for Time are its parts in order, such as date and time of day; for the others they are rivals.
std::vector<int> columnsFor(Role role, std::span<const std::string> names, const Selection& selection);

/// Whether the name says that a column is an identity, a time or a label, and so no feature.
bool namesARole(std::string_view name);

/// "Time step (s)" is "timestep".
std::string columnKey(std::string_view name);

/// Whether the name says that a column counts a video's frames.
bool namesFrames(std::string_view name);

/// The selection's name for a role's column, if it has one, and the flag that sets it.
const std::optional<std::string>& chosenColumn(Role role, const Selection& selection);
std::string_view roleFlag(Role role);

}  // namespace escm::io
