#pragma once

#include <filesystem>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace escm::io {

/// Up to this many bytes from the start of a file; none if it is a folder or cannot be read.
std::string firstBytes(const std::filesystem::path& file, std::size_t count);

/// Throws Error for the faults that every format shares: the input is missing, forbidden, empty or a web
/// page.
void requireReadable(const std::filesystem::path& input);

/// Whether the name ends in one of these lower-case extensions, in any letter case.
bool hasExtension(const std::filesystem::path& file, std::initializer_list<std::string_view> extensions);

/// Whether an input names a demo rather than a file.
bool isDemoInput(const std::string& input);

/// Judged by the name alone.
bool isVideoFile(const std::filesystem::path& file);

/// What a folder holds, sorted, less hidden files; nothing if it is not a folder that can be read.
std::vector<std::filesystem::path> folderEntries(const std::filesystem::path& folder);

/// The last part of a path, also of "cars1/" and ".".
std::string folderName(const std::filesystem::path& folder);

}  // namespace escm::io
