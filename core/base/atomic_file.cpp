#include "core/base/atomic_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <random>
#include <system_error>
#include <utility>

#include "core/base/errors.h"

namespace escm {
namespace {

namespace fs = std::filesystem;

void requireSuccess(bool succeeded) {
  if (!succeeded) throw std::system_error(errno, std::generic_category());
}

class Descriptor {
 public:
  Descriptor(const fs::path& file, int flags) : number_(open(file.c_str(), flags | O_CLOEXEC, 0666)) {
    requireSuccess(number_ >= 0);
  }
  ~Descriptor() { close(number_); }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;

  int number() const { return number_; }

 private:
  int number_;
};

thread_local PendingFiles* pendingOfThread = nullptr;

void namingTarget(const fs::path& target, const std::function<void()>& work) {
  try {
    work();
  } catch (const std::system_error& failure) {
    throw Error("Cannot write {}: {}.", target.string(), failure.code().message());
  } catch (const Error& failure) {
    throw Error("Cannot write {}: {}", target.string(), failure.what());
  }
}

}  // namespace

/// An empty file beside the target, which either replaces it or is removed.
class Replacement {
 public:
  /// A link is followed, so that the file it names is replaced and the link survives.
  explicit Replacement(const fs::path& target)
      : name_(target),
        target_(fs::weakly_canonical(fs::absolute(target))),
        path_(target_.parent_path() /
              fmt::format(".escm-{:08x}{}", std::random_device()(), target.extension().string())) {
    if (fs::exists(target_)) {
      if (!fs::is_regular_file(target_)) throw Error("it is a folder or a device, not a file.");
      requireSuccess(access(target_.c_str(), W_OK) == 0);
    }
    const Descriptor created(path_, O_WRONLY | O_CREAT | O_EXCL);
  }
  ~Replacement() { remove(); }
  Replacement(const Replacement&) = delete;
  Replacement& operator=(const Replacement&) = delete;

  void fill(const std::function<void(const fs::path&)>& write) {
    write(path_);
    requireSuccess(fsync(Descriptor(path_, O_RDONLY).number()) == 0);
    whole_ = true;
  }

  void commit() const {
    if (!whole_) return;
    // Some file systems have no permissions to keep.
    std::error_code ignored;
    if (fs::exists(target_)) fs::permissions(path_, fs::status(target_).permissions(), ignored);
    namingTarget(name_, [&] { fs::rename(path_, target_); });
  }

  void remove() const { unlink(path_.c_str()); }

 private:
  fs::path name_;
  fs::path target_;
  fs::path path_;
  bool whole_ = false;
};

PendingFiles::PendingFiles() : outer_(std::exchange(pendingOfThread, this)) {}

PendingFiles::~PendingFiles() {
  pendingOfThread = outer_;
}

void PendingFiles::commit() {
  const std::scoped_lock lock(mutex_);
  for (const auto& file : std::exchange(files_, {})) file->commit();
}

void PendingFiles::discard() {
  const std::scoped_lock lock(mutex_);
  for (const auto& file : std::exchange(files_, {})) file->remove();
}

void writeAtomically(const fs::path& target, const std::function<void(const fs::path&)>& write) {
  std::shared_ptr<Replacement> replacement;
  namingTarget(target, [&] {
    replacement = std::make_shared<Replacement>(target);
    if (pendingOfThread) {
      const std::scoped_lock lock(pendingOfThread->mutex_);
      pendingOfThread->files_.push_back(replacement);
    }
    replacement->fill(write);
  });
  if (!pendingOfThread) replacement->commit();
}

void saveBytes(const fs::path& target, std::string_view bytes) {
  writeAtomically(target, [&](const fs::path& temporary) {
    const Descriptor file(temporary, O_WRONLY);
    while (!bytes.empty()) {
      const ssize_t written = write(file.number(), bytes.data(), bytes.size());
      requireSuccess(written >= 0 || errno == EINTR);
      if (written > 0) bytes.remove_prefix(written);
    }
  });
}

void requireWritable(const fs::path& target, const std::vector<std::string>& inputs) {
  namingTarget(target, [&] {
    const Replacement trial(target);
    std::error_code absent;
    for (const std::string& input : inputs) {
      if (fs::equivalent(target, input, absent)) throw Error("it is also an input. Choose another name.");
    }
  });
}

}  // namespace escm
