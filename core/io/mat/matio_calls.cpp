#include "core/io/mat/matio_calls.h"

#include <mutex>
#include <utility>

namespace escm::io {

bool matioComplained() {
  thread_local bool complained = false;
  thread_local bool listening = false;
  if (!std::exchange(listening, true)) {
    static std::mutex mutex;
    const std::lock_guard lock(mutex);
    Mat_LogInitFunc("escm", [](int level, char* /*message*/) {
      complained |= level == MATIO_LOG_LEVEL_ERROR || level == MATIO_LOG_LEVEL_CRITICAL;
    });
  }
  return std::exchange(complained, false);
}

}  // namespace escm::io
