#pragma once

#include <QLockFile>
#include <QTimer>
#include <filesystem>
#include <functional>
#include <memory>

#include "ui/model/session.h"

namespace escm::ui {

/// Keeps a copy of a window's unsaved work, and finds the copies of windows that ended without saving or
/// discarding theirs. Copies are written and read off the UI thread.
class Recovery : public QObject {
 public:
  /// Each window has a folder of its own under `folder`. If that is empty, nothing is kept or found.
  Recovery(Session& session, std::filesystem::path folder, std::function<bool()> unsaved);

  /// Brings the copy into line with the work, soon: call it when that has been saved.
  void follow();
  /// The user has let the work go, so the copy goes too.
  void discard();

  /// Finds the newest copy that no running window holds, and describes it to `found`.
  void findLeftWork(std::function<void(const QString& description)> found);
  /// Of the copy that was found.
  std::filesystem::path leftFile() const;
  /// That copy is open, so it becomes this window's.
  void adoptLeftWork();
  void discardLeftWork();

 private:
  /// A window's folder. It counts as left behind once its lock has no living owner.
  struct Place {
    std::filesystem::path folder;
    std::unique_ptr<QLockFile> lock;
  };

  static Place claim(const std::filesystem::path& folder);
  static void remove(Place& place);
  void write();
  void describeNext(std::vector<std::filesystem::path> folders);

  Session& session_;
  std::filesystem::path folder_;
  std::function<bool()> unsaved_;
  std::function<void(const QString&)> found_;
  Place own_;
  Place left_;
  int copiedRevision_ = -1;
  bool warned_ = false;
  QTimer pause_;
  Job writing_;
  Job reading_;
};

}  // namespace escm::ui
