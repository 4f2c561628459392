#pragma once

#include <string>
#include <string_view>

namespace escm {

/// Bytes that this process can still take, by the kernel's estimate and the process's own limits.
double availableMemory();

/// "1.5 GB".
std::string formatBytes(double bytes);

/// Refuses work before it allocates: "<what> needs 30 GB of memory, and 20 GB is free. <advice>".
void requireMemory(double bytes, std::string_view what, std::string_view advice);

}  // namespace escm
