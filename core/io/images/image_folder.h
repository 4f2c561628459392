#pragma once

#include "core/io/load.h"

namespace escm::io {

/// Images, or folders of them at any depth. The first sub-folders in which they differ are the true classes.
Reader imageFolderReader();

}  // namespace escm::io
