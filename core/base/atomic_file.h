#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

namespace escm {

/// Has `write` fill a temporary file beside the target, with the same extension, then syncs it and renames
/// it over the target. On any failure the target stays as it was, and Error names it and the cause:
/// `write` throws only the cause, which is put after "Cannot write <target>: ".
void writeAtomically(const std::filesystem::path& target,
                     const std::function<void(const std::filesystem::path& temporary)>& write);

/// The same for contents that are already in memory.
void saveBytes(const std::filesystem::path& target, std::string_view bytes);

class Replacement;

/// While it lives, the files that its thread saves wait beside their targets. They replace them at commit(),
/// or never, so that a save that is interrupted changes nothing.
class PendingFiles {
 public:
  PendingFiles();
  ~PendingFiles();
  PendingFiles(const PendingFiles&) = delete;
  PendingFiles& operator=(const PendingFiles&) = delete;

  /// Puts the finished files in place. Throws Error.
  void commit();
  /// Removes the files, finished or not. Any thread may call it, as before a forced exit.
  void discard();

 private:
  friend void writeAtomically(const std::filesystem::path&,
                              const std::function<void(const std::filesystem::path&)>&);

  PendingFiles* outer_;
  std::mutex mutex_;
  std::vector<std::shared_ptr<Replacement>> files_;
};

/// Throws now the Error that saving would throw after a long job, and refuses a target that is an input.
void requireWritable(const std::filesystem::path& target, const std::vector<std::string>& inputs);

}  // namespace escm
