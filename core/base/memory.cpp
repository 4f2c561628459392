#include "core/base/memory.h"

#include <sys/resource.h>

#include <algorithm>
#include <fstream>
#include <limits>

#include "core/base/errors.h"

namespace escm {
namespace {

constexpr double kUnlimited = std::numeric_limits<double>::infinity();

/// The number after a key in a kernel statistics file, or its first number if the key is empty.
double statistic(const char* file, std::string_view key, double otherwise) {
  std::ifstream stream(file);
  for (std::string word; !key.empty() && stream >> word && word != key;) continue;
  double value = 0;
  return stream >> value ? value : otherwise;
}

}  // namespace

double availableMemory() {
  const double machine = 1024 * statistic("/proc/meminfo", "MemAvailable:", kUnlimited);
  const double container = statistic("/sys/fs/cgroup/memory.max", "", kUnlimited) -
                           statistic("/sys/fs/cgroup/memory.stat", "anon", 0);
  rlimit limit{};
  getrlimit(RLIMIT_AS, &limit);
  const double process =
      static_cast<double>(limit.rlim_cur) - 1024 * statistic("/proc/self/status", "VmSize:", 0);
  return std::max(0.0, std::min({machine, container, process}));
}

std::string formatBytes(double bytes) {
  if (bytes >= 1e12) return fmt::format("{:.1f} TB", bytes / 1e12);
  if (bytes >= 1e9) return fmt::format("{:.1f} GB", bytes / 1e9);
  return fmt::format("{:.0f} MB", bytes / 1e6);
}

void requireMemory(double bytes, std::string_view what, std::string_view advice) {
  constexpr double kAlwaysFits = 32e6;
  if (bytes < kAlwaysFits) return;
  if (const double free = availableMemory(); bytes > free) {
    throw Error("{} needs {} of memory, and {} is free. {}", what, formatBytes(bytes), formatBytes(free),
                advice);
  }
}

}  // namespace escm
