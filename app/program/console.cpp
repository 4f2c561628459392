#include "app/program/console.h"

#include <semaphore.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <utility>

namespace escm {
namespace {

constexpr const char* kEraseLine = "\r\033[K";

/// A signal handler may post to a semaphore, but may not touch a stop source.
sem_t wakeWatcher;

}  // namespace

Console::Console() : monitor_{.stop = interruption_.get_token()} {
  if (isatty(STDERR_FILENO)) monitor_.onProgress = [this](const Progress& progress) { show(progress); };
  sem_init(&wakeWatcher, 0, 0);
  watcher_ = std::jthread([this] {
    while (sem_wait(&wakeWatcher) != 0) continue;
    interruption_.request_stop();
  });
  struct sigaction action {};
  action.sa_handler = [](int signal) {
    if (signal == SIGALRM) _exit(128 + SIGINT);
    sem_post(&wakeWatcher);
    // Work inside a library may not answer. Files are saved whole, so it is safe to leave without it.
    constexpr unsigned kPatienceSeconds = 2;
    alarm(kPatienceSeconds);
  };
  action.sa_flags = SA_RESTART;
  for (const int signal : {SIGINT, SIGALRM}) sigaction(signal, &action, nullptr);
}

Console::~Console() {
  sem_post(&wakeWatcher);
  write(stderr, "");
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

}  // namespace escm
