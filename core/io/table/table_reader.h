#pragma once

#include "core/io/load.h"

namespace escm::io {

/// CSV files with one row for each point and time: an identity, a time, features and perhaps a label.
Reader tableReader();

/// The names in a table's header, read from the start of the file alone; none if it is not a table.
std::vector<std::string> tableColumns(const std::filesystem::path& file);

}  // namespace escm::io
