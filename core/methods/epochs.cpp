#include "core/methods/epochs.h"

#include <algorithm>

#include "core/base/stopwatch.h"

namespace escm::core {

void Epochs::run(int count, const std::function<LossTerms()>& epoch,
                 const std::function<void()>& preview) const {
  Stopwatch sincePreview;
  double wait = 0.3;
  int previewed = 0;
  for (int done = 1; done <= count; ++done) {
    const int number = static_cast<int>(loss.size());
    monitor.report("Training", number, total);
    loss.push_back(epoch());
    if (monitor.onEpoch) monitor.onEpoch(number, loss.back());
    if (!preview || sincePreview.seconds() < wait) continue;
    // None is made if training would end before it.
    if (sincePreview.seconds() / (done - previewed) * (count - done) < wait) continue;
    const Stopwatch cost;
    preview();
    wait = std::max(wait, 4 * cost.seconds());
    previewed = done;
    sincePreview = {};
  }
}

}  // namespace escm::core
