#pragma once

#include <functional>
#include <stop_token>
#include <string>
#include <string_view>

#include "core/base/errors.h"
#include "core/data/result.h"

namespace escm {

struct Progress {
  /// "Training", "Reading".
  std::string stage;
  int done = 0;
  /// 0 if unknown.
  int total = 0;
};

/// How long work reports and is stopped. Callbacks may be empty, and come from any thread, one or more at
/// a time.
struct Monitor {
  std::stop_token stop{};
  std::function<void(const Progress&)> onProgress{};
  std::function<void(int epoch, LossTerms)> onEpoch{};
  /// Clusters from a network that is still training. They cost time, so they are made only if this is set.
  std::function<void(Result)> onPreview{};

  /// Long loops call this or report at least every 50 ms.
  void checkStop() const {
    if (stop.stop_requested()) throw Stopped();
  }

  void report(std::string_view stage, int done = 0, int total = 0) const {
    checkStop();
    if (onProgress) onProgress({std::string(stage), done, total});
  }

  /// For the parts of a larger job: it stops with this one, and reports nothing.
  Monitor silent() const { return {.stop = stop}; }
};

}  // namespace escm
