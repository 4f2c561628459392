#pragma once

#include <QWidget>

#include "core/io/grid/census_writer.h"
#include "ui/views/view_slot.h"
#include "ui/window/writer.h"

namespace escm::ui {

/// Whether the side shows a finished run, as all of its exports but the picture need.
bool showsRun(const Workspace& workspace, Side side);

/// Asks where to put a result or a picture, and writes it.
class Exports {
 public:
  Exports(Session& session, Writer& writer, QWidget* window)
      : session_(session), workspace_(session.workspace()), writer_(writer), window_(window) {}

  void results(Side side);
  void census(Side side);
  void trends(Side side);
  void model(Side side);
  /// Trains a network on the open data and the rest of its collection, if it is in one.
  void teach();
  void copyCommand(Side side);
  void picture(ViewSlot& slot, const QString& name);
  void figure();
  void video();

 private:
  void table(Side side, const QString& name, decltype(&io::writeCensus) write);
  void ask(const QString& title, const QString& name, const QStringList& filters,
           const std::function<void(const std::string& file)>& write);

  Session& session_;
  Workspace& workspace_;
  Writer& writer_;
  QWidget* window_;
};

}  // namespace escm::ui
