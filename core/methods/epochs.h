#pragma once

#include <functional>

#include "core/data/monitor.h"

namespace escm::core {

/// Counts and reports the epochs of a training, which may come in several stints.
struct Epochs {
  const Monitor& monitor;
  std::vector<LossTerms>& loss;
  /// Of all the stints.
  int total;

  /// `preview`, if there is one, is called between epochs for at most a fifth of the time.
  void run(int count, const std::function<LossTerms()>& epoch,
           const std::function<void()>& preview = {}) const;
};

}  // namespace escm::core
