#include "ui/window/writer.h"

#include <filesystem>
#include <mutex>
#include <utility>

#include "core/base/atomic_file.h"
#include "core/io/export.h"

namespace escm::ui {

void Writer::write(std::string file, std::function<void(const Monitor&)> write,
                   std::function<void()> written) {
  queue_.push_back({std::move(file), std::move(write), std::move(written)});
  if (queue_.size() == 1) startNext();
}

void Writer::startNext() {
  std::vector<std::string> inputs;
  for (const io::Source& source : session_.log().sources()) {
    inputs.insert(inputs.end(), source.inputs.begin(), source.inputs.end());
  }
  const Order& order = queue_.front();
  job_.start(
      "Writing " + std::filesystem::path(order.file).filename().string(),
      [file = order.file, write = order.write, inputs,
       dataset = session_.workspace().dataset()](const Monitor& monitor) {
        // A write that was stopped may still be ending, and must not land on top of a later one.
        static std::mutex turn;
        const std::scoped_lock lock(turn);
        monitor.checkStop();
        requireWritable(file, inputs);
        io::requireNotAnInput(file, *dataset);
        PendingFiles files;
        write(monitor);
        monitor.checkStop();
        files.commit();
        return true;
      },
      [this](const Outcome<bool>& outcome) { finish(outcome); });
}

void Writer::finish(const Outcome<bool>& outcome) {
  const Order order = std::move(queue_.front());
  queue_.pop_front();
  if (outcome.stopped()) queue_.clear();
  if (!outcome.value) done_ = nullptr;
  if (busy()) startNext();
  if (!outcome.error.empty()) session_.tell({.text = outcome.error});
  if (!outcome.value) return;
  session_.tell({.kind = Notice::Kind::Done, .text = "Saved " + order.file});
  if (order.written) order.written();
  if (!busy() && done_) std::exchange(done_, nullptr)();
}

}  // namespace escm::ui
