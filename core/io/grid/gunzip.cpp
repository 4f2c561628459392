#include "core/io/grid/gunzip.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <cstdlib>
#include <fstream>
#include <memory>
#include <system_error>
#include <tuple>
#include <vector>

#include "core/io/grid/grid_files.h"
#include "core/io/inflate.h"

namespace escm::io {
namespace {

constexpr std::uintmax_t kUnpackedCacheBytes = 10'000'000'000;

/// The first of the usual places that this user can write in, and owns.
std::filesystem::path unpackedCacheFolder() {
  std::vector<std::filesystem::path> places;
  if (const char* cache = std::getenv("XDG_CACHE_HOME"); cache && *cache) {
    places.push_back(std::filesystem::path(cache) / "escm-studio/unpacked");
  }
  if (const char* home = std::getenv("HOME"); home && *home) {
    places.push_back(std::filesystem::path(home) / ".cache/escm-studio/unpacked");
  }
  places.push_back(std::filesystem::temp_directory_path() /
                   fmt::format("escm-studio-unpacked-{}", geteuid()));
  for (const auto& place : places) {
    std::error_code failed;
    std::filesystem::create_directories(place.parent_path(), failed);
    mkdir(place.c_str(), S_IRWXU);
    struct stat status{};
    if (lstat(place.c_str(), &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid() &&
        access(place.c_str(), W_OK) == 0) {
      return place;
    }
  }
  throw Error("there is no folder to unpack it in. Set XDG_CACHE_HOME, or unpack it with gunzip");
}

/// Removes the copies that were used longest ago, but none that a running program may be reading.
void trimUnpackedCache(const std::filesystem::path& folder) {
  std::vector<std::tuple<std::filesystem::file_time_type, std::uintmax_t, std::filesystem::path>> copies;
  std::error_code gone;
  for (const auto& entry : std::filesystem::directory_iterator(folder, gone)) {
    const std::uintmax_t size = entry.file_size(gone);
    if (!gone) copies.emplace_back(entry.last_write_time(gone), size, entry.path());
  }
  std::ranges::sort(copies, std::greater());
  const auto recently = std::filesystem::file_time_type::clock::now() - std::chrono::hours(1);
  std::uintmax_t total = 0;
  for (const auto& [used, size, copy] : copies) {
    total += size;
    if (used < recently && (total > kUnpackedCacheBytes || copy.extension() == ".part")) {
      std::filesystem::remove(copy, gone);
    }
  }
}

void inflateFile(const std::filesystem::path& from, const std::filesystem::path& to, const Monitor& monitor) {
  constexpr int kMegabyte = 1 << 20;
  const std::uintmax_t bytes = std::filesystem::file_size(from);
  std::ifstream source(from, std::ios::binary);
  std::ofstream target(to, std::ios::binary);
  const Inflated end = inflate(source, bytes, Packing::Gzip, [&](std::string_view plain) {
    monitor.report("Unpacking", static_cast<int>(source.tellg() / kMegabyte),
                   static_cast<int>(bytes / kMegabyte) + 1);
    if (target.tellp() == 0 && plain.size() > 3 && !isNetcdf(signatureOf(plain)))
      throw Error("what it packs is not a NetCDF file");
    target.write(plain.data(), std::ssize(plain));
  });
  if (end == Inflated::Damaged) throw Error("its gzip data is damaged. Download it again");
  if (end == Inflated::CutShort) throw Error("it is cut short. Download it again");
  target.close();
  if (!target) {
    throw Error(
        "it could not be unpacked into {} ({}). Free some space, or set XDG_CACHE_HOME to another disk",
        to.parent_path().string(), std::generic_category().message(errno));
  }
}

}  // namespace

std::filesystem::path unpackedCopy(const std::filesystem::path& file, const Monitor& monitor) {
  struct stat status{};
  stat(file.c_str(), &status);
  const std::string identity =
      fmt::format("{} {} {} {} {}", std::filesystem::canonical(file).string(), status.st_ino, status.st_size,
                  status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
  const std::filesystem::path folder = unpackedCacheFolder();
  std::filesystem::path copy = folder / fmt::format("{:016x}.nc", std::hash<std::string>()(identity));
  std::error_code missing;
  // An empty file is named after the length of the whole copy, so one that was cut short has none.
  const auto seal = [&] {
    return fmt::format("{}.{}", copy.string(), std::filesystem::file_size(copy, missing));
  };
  const auto touch = [&](const std::filesystem::path& it) {
    std::filesystem::last_write_time(it, std::filesystem::file_time_type::clock::now(), missing);
    return !missing;
  };
  if (touch(seal()) && touch(copy)) return copy;

  trimUnpackedCache(folder);
  const std::filesystem::path part = fmt::format("{}.{}.part", copy.string(), gettid());
  try {
    inflateFile(file, part, monitor);
    std::filesystem::rename(part, copy);
    std::ofstream(seal()).close();
  } catch (...) {
    std::filesystem::remove(part, missing);
    throw;
  }
  return copy;
}

}  // namespace escm::io
