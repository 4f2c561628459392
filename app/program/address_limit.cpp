#include "app/program/address_limit.h"

#include <sys/auxv.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <string_view>
#include <vector>

#include "core/base/memory.h"
#include "core/base/parallel.h"

namespace escm::app {
namespace {

bool isLimited(int resource) {
  rlimit limit{};
  return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
}

/// As it loads, OpenBLAS starts a thread for each core, which spins for ever if it cannot map its buffer; and
/// malloc reserves 64 MB for each thread. Only the environment stops either, and by `main` it is too late.
void restartIfLimited(int /*count*/, char** arguments, char** environment) {
  constexpr std::string_view kNoBlasThreads = "OPENBLAS_NUM_THREADS=1";
  if (!isLimited(RLIMIT_AS) && !isLimited(RLIMIT_DATA)) return;
  if (*environment && *environment == kNoBlasThreads) return;
  std::vector<const char*> changed{kNoBlasThreads.data(), "MALLOC_ARENA_MAX=1"};
  while (*environment) changed.push_back(*environment++);
  changed.push_back(nullptr);
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  execve(reinterpret_cast<const char*>(getauxval(AT_EXECFN)), arguments, const_cast<char**>(changed.data()));
}

/// Runs before any library's constructors.
[[gnu::used, gnu::section(".preinit_array")]] constexpr auto kBeforeLibraries = restartIfLimited;

}  // namespace

void fitUnderAddressLimit() {
  const double room = roomInAddressSpace();
  if (std::isinf(room)) return;
  constexpr double kBytesToStart = 48e6;
  constexpr double kBytesForThread = 256e6;
  requireMemory(kBytesToStart, "Starting", "Raise the limit that ulimit sets.");
  // A thread that cannot get its stack ends the process.
  capThreads(static_cast<int>(std::clamp<double>(room / kBytesForThread, 1, threadCount())));
}

}  // namespace escm::app
