#pragma once

#include <filesystem>
#include <memory>

#include "core/data/classes.h"
#include "core/data/selection.h"

class GDALDimension;

// The definition of the classes within a saved NetCDF result; docs/ocean-files.md gives its variables.
namespace escm::io {

class NetcdfDraft;

void addClasses(NetcdfDraft& file, const std::shared_ptr<GDALDimension>& classDimension,
                const Classes& classes);

/// Also fills in the variables and levels that the classes need, unless the selection names its own. Throws
/// Error.
std::shared_ptr<const Classes> readClasses(const std::filesystem::path& file, Selection& selection);

}  // namespace escm::io
