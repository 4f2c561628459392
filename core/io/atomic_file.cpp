#include "core/io/atomic_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <random>
#include <system_error>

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

/// An empty file beside the target, which either replaces it or is removed.
class Replacement {
 public:
  /// A link is followed, so that the file it names is replaced and the link survives.
  explicit Replacement(const fs::path& target)
      : target_(fs::weakly_canonical(fs::absolute(target))),
        path_(target_.parent_path() /
              fmt::format(".escm-{:08x}{}", std::random_device()(), target.extension().string())) {
    if (fs::exists(target_)) {
      if (!fs::is_regular_file(target_)) throw Error("it is a folder or a device, not a file.");
      requireSuccess(access(target_.c_str(), W_OK) == 0);
    }
    const Descriptor created(path_, O_WRONLY | O_CREAT | O_EXCL);
  }
  ~Replacement() { unlink(path_.c_str()); }
  Replacement(const Replacement&) = delete;
  Replacement& operator=(const Replacement&) = delete;

  const fs::path& path() const { return path_; }

  void commit() const {
    requireSuccess(fsync(Descriptor(path_, O_RDONLY).number()) == 0);
    // Some file systems have no permissions to keep.
    std::error_code ignored;
    if (fs::exists(target_)) fs::permissions(path_, fs::status(target_).permissions(), ignored);
    fs::rename(path_, target_);
  }

 private:
  fs::path target_;
  fs::path path_;
};

void withReplacement(const fs::path& target, const std::function<void(const Replacement&)>& use) {
  try {
    use(Replacement(target));
  } catch (const std::system_error& failure) {
    throw Error("Cannot write {}: {}.", target.string(), failure.code().message());
  } catch (const Error& failure) {
    throw Error("Cannot write {}: {}", target.string(), failure.what());
  }
}

}  // namespace

void writeAtomically(const fs::path& target, const std::function<void(const fs::path&)>& write) {
  withReplacement(target, [&](const Replacement& replacement) {
    write(replacement.path());
    replacement.commit();
  });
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
  withReplacement(target, [&](const Replacement& /*unused*/) {
    std::error_code absent;
    for (const std::string& input : inputs) {
      if (fs::equivalent(target, input, absent)) throw Error("it is also an input. Choose another name.");
    }
  });
}

}  // namespace escm
