#include "core/base/memory.h"

#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <limits>

#include "core/base/errors.h"
#include "core/base/text.h"

namespace escm {
namespace {

constexpr double kUnlimited = std::numeric_limits<double>::infinity();

/// The number after a key in a kernel statistics file, or its first number if the key is empty.
double statistic(const std::filesystem::path& file, std::string_view key, double otherwise) {
  std::ifstream stream(file);
  for (std::string word; !key.empty() && stream >> word && word != key;) continue;
  double value = 0;
  return stream >> value ? value : otherwise;
}

/// How one version of control groups names things.
struct ControlGroupFiles {
  std::string_view fileSystem;
  /// Empty for version 2, whose one hierarchy has every controller.
  std::string_view controller;
  const char* limit;
  /// What cannot be reclaimed, with that of the groups below.
  std::array<const char*, 2> used;
};

constexpr std::array kControlGroupVersions{
    ControlGroupFiles{"cgroup2", "", "memory.max", {"anon", "shmem"}},
    ControlGroupFiles{"cgroup", "memory", "memory.limit_in_bytes", {"total_rss", "total_shmem"}}};

bool namesController(std::string_view list, std::string_view controller) {
  return list == controller || std::ranges::count(split(list, ','), controller) > 0;
}

/// From lines of "id:controllers:path".
std::filesystem::path ownControlGroup(const std::filesystem::path& root, std::string_view controller) {
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string id, controllers, path;
       std::getline(std::getline(std::getline(groups, id, ':'), controllers, ':'), path);) {
    if (namesController(controllers, controller)) return path;
  }
  return {};
}

double roomInGroup(const std::filesystem::path& group, const ControlGroupFiles& files) {
  double room = statistic(group / files.limit, "", kUnlimited);
  // Version 1 also tells the caps of groups that a container hides.
  room = std::min(room, statistic(group / "memory.stat", "hierarchical_memory_limit", kUnlimited));
  for (const char* key : files.used) room -= statistic(group / "memory.stat", key, 0);
  return room;
}

double roomUnderLimit(int resource, std::string_view used) {
  rlimit limit{};
  if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return kUnlimited;
  return static_cast<double>(limit.rlim_cur) - 1024 * statistic("/proc/self/status", used, 0);
}

}  // namespace

double roomInControlGroups(const std::filesystem::path& root) {
  double room = kUnlimited;
  std::ifstream mounts(root / "proc/self/mountinfo");
  for (std::string line; std::getline(mounts, line);) {
    // "id parent device group mount-point ... - file-system source options"
    const std::vector<std::string_view> fields = split(line, ' ');
    for (const ControlGroupFiles& files : kControlGroupVersions) {
      if (fields.size() < 10 || fields[fields.size() - 3] != files.fileSystem) continue;
      if (!files.controller.empty() && !namesController(fields.back(), files.controller)) continue;
      std::filesystem::path group = root / std::filesystem::path(fields[4]).relative_path();
      room = std::min(room, roomInGroup(group, files));
      for (const auto& part : ownControlGroup(root, files.controller).lexically_relative(fields[3])) {
        if (part == "..") break;
        room = std::min(room, roomInGroup(group /= part, files));
      }
    }
  }
  return room;
}

double roomInAddressSpace() {
  return std::min(roomUnderLimit(RLIMIT_AS, "VmSize:"), roomUnderLimit(RLIMIT_DATA, "VmData:"));
}

double availableMemory() {
  const double machine = 1024 * statistic("/proc/meminfo", "MemAvailable:", kUnlimited);
  return std::max(0.0, std::min({machine, roomInControlGroups(), roomInAddressSpace()}));
}

std::string formatBytes(double bytes) {
  if (bytes >= 1e12) return fmt::format("{:.1f} TB", bytes / 1e12);
  if (bytes >= 1e9) return fmt::format("{:.1f} GB", bytes / 1e9);
  return fmt::format("{:.0f} MB", bytes / 1e6);
}

void requireMemory(double bytes, std::string_view what, std::string_view advice) {
  if (bytes < kAlwaysFits) return;
  if (const double free = availableMemory(); bytes > free) {
    throw Error("{} needs {} of memory, and {} is free. {}", what, formatBytes(bytes), formatBytes(free),
                advice);
  }
}

}  // namespace escm
