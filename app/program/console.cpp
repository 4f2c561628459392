#include "app/program/console.h"

#include <semaphore.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdio>
#include <utility>

namespace escm::app {
namespace {

constexpr const char* kEraseLine = "\r\033[K";

/// A signal handler may post to a semaphore, but may not touch a stop source.
sem_t wakeWatcher;
std::atomic<bool> interrupted = false;

}  // namespace

Console::Console() : monitor_{.stop = interruption_.get_token()} {
  if (isatty(STDERR_FILENO)) monitor_.onProgress = [this](const Progress& progress) { show(progress); };
  sem_init(&wakeWatcher, 0, 0);
  watcher_ = std::jthread([this] { watch(); });
  struct sigaction action{};
  action.sa_handler = [](int) {
    if (!interrupted.exchange(true)) sem_post(&wakeWatcher);
  };
  action.sa_flags = SA_RESTART;
  sigaction(SIGINT, &action, nullptr);
}

Console::~Console() {
  ended_.release();
  sem_post(&wakeWatcher);
  write(stderr, "");
}

void Console::watch() {
  while (sem_wait(&wakeWatcher) != 0) continue;
  interruption_.request_stop();
  // Work inside a library may not answer.
  if (ended_.try_acquire_for(std::chrono::seconds(2))) return;
  const std::scoped_lock lock(savingMutex_);
  if (saved_) return;
  if (saving_) saving_->discard();
  _exit(128 + SIGINT);
}

void Console::save(const std::function<void()>& write) {
  monitor_.report("Writing");
  PendingFiles files;
  std::unique_lock lock(savingMutex_);
  saving_ = &files;
  lock.unlock();
  std::exception_ptr failure;
  try {
    write();
  } catch (...) {
    failure = std::current_exception();
  }
  lock.lock();
  saving_ = nullptr;
  if (interrupted) throw Stopped();
  saved_ = true;
  // One file that cannot be written should not cost those before it.
  files.commit();
  if (failure) std::rethrow_exception(failure);
}

void Console::print(std::string_view text) {
  write(stdout, text);
}

void Console::note(std::string_view sentence) {
  write(stderr, fmt::format("{}\n", sentence));
}

void Console::show(const Progress& progress) {
  const std::lock_guard lock(mutex_);
  if (sinceShown_.seconds() < 0.1) return;
  sinceShown_ = {};
  progressShown_ = true;
  const std::string count = progress.total > 0 ? fmt::format(" {} / {}", progress.done, progress.total) : "";
  std::fputs((kEraseLine + progress.stage + count).c_str(), stderr);
}

void Console::write(std::FILE* stream, std::string_view text) {
  const std::lock_guard lock(mutex_);
  if (std::exchange(progressShown_, false)) std::fputs(kEraseLine, stderr);
  std::fwrite(text.data(), 1, text.size(), stream);
  std::fflush(stream);
}

}  // namespace escm::app
