#include "ui/model/input_watch.h"

#include <utility>

#include "core/io/input_stamp.h"

namespace escm::ui {

InputWatch::InputWatch(std::function<std::vector<std::string>()> watched, std::function<void()> changed) {
  timer_.callOnTimeout([this, watched = std::move(watched), changed = std::move(changed)] {
    if (job_.running()) return;
    job_.start([inputs = watched()](const Monitor&) { return io::stampOf(inputs); },
               [this, changed](const Outcome<std::uint64_t>& outcome) {
                 if (outcome.value && std::exchange(stamp_, *outcome.value) != *outcome.value) changed();
               });
  });
  timer_.start(1000);
}

}  // namespace escm::ui
