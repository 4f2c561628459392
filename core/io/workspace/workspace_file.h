#pragma once

#include <filesystem>
#include <string_view>

#include "core/io/workspace/saved_work.h"

namespace escm::io {

inline constexpr std::string_view kWorkspaceExtension = ".escm";

/// Judged by the extension, or else by the first bytes.
bool isWorkspaceFile(const std::filesystem::path& file);

/// Tells one saved state from another by the file's first line; 0 if there is no such workspace.
std::uint64_t workspaceChecksum(const std::filesystem::path& file);

/// The file appears whole or not at all; docs/window.md gives its layout. Gives its checksum. Throws Error.
std::uint64_t writeWorkspace(const std::filesystem::path& file, const SavedWork& work);

/// Inputs that moved together with the file, or that now lie beside it, are found again. Throws Error.
SavedWork readWorkspace(const std::filesystem::path& file);

}  // namespace escm::io
