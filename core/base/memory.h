#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace escm {

/// Less than this is not worth asking the kernel about.
inline constexpr double kAlwaysFits = 32e6;

/// Bytes that this process can still take, by the kernel's estimate and the process's own limits.
double availableMemory();

/// The least that the caps of the process's control group, and of those above it, leave. Infinite if there
/// are none. /proc and /sys are looked for under `root`.
double roomInControlGroups(const std::filesystem::path& root = "/");

/// What `ulimit -v` and `ulimit -d` leave; infinite if neither is set.
double roomInAddressSpace();

/// "1.5 GB".
std::string formatBytes(double bytes);

/// Refuses work before it allocates: "<what> needs 30 GB of memory, and 20 GB is free. <advice>".
void requireMemory(double bytes, std::string_view what, std::string_view advice);

}  // namespace escm
