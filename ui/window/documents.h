#pragma once

#include <QWidget>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "ui/model/session.h"
#include "ui/window/message_bar.h"
#include "ui/window/writer.h"

namespace escm {

/// Opens whatever the user brings, and saves the work as a workspace file.
class Documents : public QObject {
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

  void save(const std::function<void()>& saved = {});
  void saveAs(const std::function<void()>& saved = {});
  /// Empty until the work has been saved, or opened from a workspace.
  const std::string& file() const { return file_; }
  bool unsaved() const;
  /// Calls back at once if nothing is unsaved, and otherwise once the user has saved or discarded it.
  void askToLeave(const std::function<void()>& leave);

  std::function<void(std::vector<std::filesystem::path> sequences)> onCollection;
  /// The file or its saved state has changed.
  std::function<void()> onSaved;

 private:
  void openWorkspace(const std::string& file);
  void applyModel(const std::string& file);
  void chooseGrid(const Request& request);
  void chooseColumns(const Request& request, const std::string& reason);
  void saveTo(const std::string& file, const std::function<void()>& saved);
  void markSaved(const std::string& file, int revision);

  Session& session_;
  Writer& writer_;
  QWidget* window_;
  TrackedJob opening_;
  std::string file_;
  int savedRevision_ = 0;
};

}  // namespace escm
