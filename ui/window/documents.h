#pragma once

#include <QWidget>
#include <functional>
#include <string>
#include <vector>

#include "ui/model/session.h"
#include "ui/views/kind_interface.h"
#include "ui/window/message_bar.h"
#include "ui/window/writer.h"

namespace escm::ui {

/// Opens whatever the user brings, and saves the work as a workspace file.
class Documents : public QObject {
  Q_OBJECT

 public:
  Documents(Session& session, Writer& writer, QWidget* window);

  /// Whether a grid's region and level are asked for before it is read.
  enum class Grids { Read, Ask };

  /// Data, a collection of sequences, a workspace or a saved network.
  void open(const Request& request, Grids grids = Grids::Read);
  void askForFiles();
  void askForFolder();
  void askForModel();
  /// The dialog for the open grid's region or the open table's columns.
  void chooseData();
  Remedy remedyFor(const Notice& notice);

  /// Opens a copy of unsaved work, which stays unsaved.
  void recover(const std::string& copy, const std::function<void()>& recovered);

  /// Asks first if another window has saved to the file since this one opened or saved it.
  void save(const std::function<void()>& saved = {});
  void saveAs(const std::function<void()>& saved = {});
  /// Empty until the work has been saved, or opened from a workspace.
  const std::string& file() const { return file_; }
  bool unsaved() const;
  /// Calls back at once if nothing is unsaved, and otherwise once the user has saved or discarded it.
  void askToLeave(const std::function<void()>& leave);

 Q_SIGNALS:
  /// The file, or whether the work is saved in it.
  void savedStateChanged();

 private:
  class KnownStates;

  void openWorkspace(const std::string& file, const std::function<void(std::uint64_t checksum)>& opened);
  void askToReplace(const std::function<void()>& saved);
  void applyModel(const std::string& file);
  void choose(const Chooser& chooser, const Request& request, const std::string& reason = {});
  void saveTo(const std::string& file, const std::function<void()>& saved);
  void markSaved(const std::string& file, int revision);

  Session& session_;
  Writer& writer_;
  QWidget* window_;
  TrackedJob opening_;
  std::string file_;
  /// The checksums of every state of a file that this window has opened, written or been told to replace.
  std::shared_ptr<KnownStates> known_;
  int savedRevision_ = 0;
  /// The work that the user agreed to leave for a workspace that is being opened.
  int abandonedRevision_ = -1;
};

}  // namespace escm::ui
