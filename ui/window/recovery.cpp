#include "ui/window/recovery.h"

#include <QDateTime>
#include <QFileInfo>
#include <QUuid>
#include <algorithm>
#include <utility>

#include "core/base/atomic_file.h"
#include "core/base/stopwatch.h"
#include "core/io/input_file.h"
#include "core/io/workspace/workspace_file.h"
#include "ui/panels/widgets.h"

namespace escm::ui {
namespace {

constexpr const char* kCopyName = "work.escm";

QDateTime timeOfCopy(const std::filesystem::path& folder) {
  return QFileInfo(folder / kCopyName).lastModified();
}

QString describeCopy(const std::filesystem::path& folder) {
  const io::SavedWork work = io::readWorkspace(folder / kCopyName);
  std::size_t runs = 0;
  for (const io::Source& source : work.sources) runs += source.runs.size();
  const io::Source& open = work.sources.back();
  return QString("Unsaved work on “%1”%2 was left on %3, with %4 run%5.")
      .arg(toQt(open.name), open.simulated ? " (simulated data)" : "",
           timeOfCopy(folder).toString("d MMMM 'at' HH:mm"), QString::number(runs), runs == 1 ? "" : "s");
}

}  // namespace

Recovery::Recovery(Session& session, std::filesystem::path folder, std::function<bool()> unsaved)
    : session_(session), folder_(std::move(folder)), unsaved_(std::move(unsaved)) {
  pause_.setSingleShot(true);
  pause_.callOnTimeout([this] { write(); });
  connect(&session, &Session::resultsChanged, this, &Recovery::follow);
  session.workspace().onChange(this, Change::Names, [this](Changes) { follow(); });
}

Recovery::Place Recovery::claim(const std::filesystem::path& folder) {
  auto lock = std::make_unique<QLockFile>(toQt(folder.string() + ".lock"));
  lock->setStaleLockTime(0);  // Only a dead owner makes it stale, not its age.
  return lock->tryLock() ? Place{folder, std::move(lock)} : Place();
}

void Recovery::remove(Place& place) {
  std::error_code ignored;
  if (place.lock) std::filesystem::remove_all(place.folder, ignored);
  place = {};
}

void Recovery::follow() {
  if (!folder_.empty() && !pause_.isActive() && !writing_.running()) pause_.start(0);
}

void Recovery::write() {
  if (!unsaved_()) return discard();
  if (std::exchange(copiedRevision_, session_.revision()) == session_.revision()) return;
  std::error_code reportedByWriting;
  if (!own_.lock) {
    std::filesystem::create_directories(folder_, reportedByWriting);
    own_ = claim(folder_ / QUuid::createUuid().toString(QUuid::Id128).toStdString());
    if (own_.lock) std::filesystem::create_directory(own_.folder, reportedByWriting);
  }
  writing_.start(
      [folder = own_.folder, all = folder_, work = session_.work()](const Monitor& monitor) {
        if (folder.empty()) throw Error("Cannot write in {}.", all.string());
        const Stopwatch stopwatch;
        PendingFiles files;
        io::writeWorkspace(folder / kCopyName, work);
        monitor.checkStop();
        files.commit();
        return stopwatch.seconds();
      },
      [this](const Outcome<double>& outcome) {
        if (outcome.stopped()) return;
        // Copying takes at most a fifth of the time, however fast results arrive.
        pause_.start(static_cast<int>(std::max(200.0, 4000 * outcome.value.value_or(0))));
        if (outcome.value || std::exchange(warned_, true)) return;
        session_.tell({Notice::Kind::Warning, "Unsaved work would not survive a crash. " + outcome.error});
      });
}

void Recovery::discard() {
  pause_.stop();
  writing_.stop();
  remove(own_);
  copiedRevision_ = -1;
}

void Recovery::findLeftWork(std::function<void(const QString&)> found) {
  found_ = std::move(found);
  std::vector<std::filesystem::path> folders = io::folderEntries(folder_);
  std::erase_if(folders, [](const std::filesystem::path& entry) { return entry.has_extension(); });
  std::ranges::sort(folders, {}, timeOfCopy);
  describeNext(std::move(folders));
}

void Recovery::describeNext(std::vector<std::filesystem::path> folders) {
  for (left_ = {}; !left_.lock && !folders.empty(); folders.pop_back()) {
    left_ = claim(folders.back());
    // Its window ended before the first copy was whole.
    if (left_.lock && !QFileInfo::exists(toQt(leftFile().string()))) remove(left_);
  }
  if (!left_.lock) return;
  reading_.start([folder = left_.folder](const Monitor&) { return describeCopy(folder); },
                 [this, folders](const Outcome<QString>& outcome) {
                   if (outcome.value) found_(*outcome.value);
                   // A later release may be able to read it.
                   if (!outcome.error.empty()) describeNext(folders);
                 });
}

std::filesystem::path Recovery::leftFile() const {
  return left_.folder / kCopyName;
}

void Recovery::adoptLeftWork() {
  discard();
  own_ = std::exchange(left_, {});
  copiedRevision_ = session_.revision();
  findLeftWork(found_);
}

void Recovery::discardLeftWork() {
  remove(left_);
  findLeftWork(found_);
}

}  // namespace escm::ui
