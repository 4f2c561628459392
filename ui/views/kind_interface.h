#pragma once

#include <QStringList>
#include <functional>
#include <vector>

#include "ui/scene/scenes.h"
#include "ui/views/view.h"

namespace escm::ui {

/// A dialog that asks which part of some inputs to read.
struct Chooser {
  /// On the button that opens it.
  const char* caption = "";
  /// Calls back if the user agrees. `reason` is why the inputs could not be read as they were; it may be
  /// empty.
  void (*open)(const std::vector<std::string>& inputs, const Options& options, const QString& reason,
               QWidget* window, const std::function<void(const Options&)>& chosen) = nullptr;
};

/// What the window offers for a kind of data. No field has a default.
struct KindInterface {
  /// Its own tabs, which follow the general ones.
  std::vector<ViewSpec> views;
  /// The title of the tab that such data opens on.
  const char* firstView;
  /// For the 3-D panes. Null shows the embedding.
  SceneMaker (*makeScene)();
  /// It cannot open if there is nothing to choose.
  Chooser chooser;
  bool drawsSections;
  /// Whether the user picks the channels along the panes' axes.
  bool choosesAxes;
  /// What the status line calls a point. Null gives its name or number.
  QString (*pointTitle)(const Dataset&, int point);
  /// The channel that the status line reads beside the first. Null if it reads none.
  int (*secondChannel)(const Dataset&);
  /// The formats that its results are exported in, as a file dialog's filters.
  QStringList resultFormats;
};

inline constexpr const char* kCsvFormat = "CSV table (*.csv)";
inline constexpr const char* kMatFormat = "MATLAB (*.mat)";
inline constexpr const char* kJsonFormat = "JSON summary (*.json)";

// One for each geometry, in the kind's own folder.
KindInterface interfaceFor(const TrackGeometry&);
KindInterface interfaceFor(const GridGeometry&);
KindInterface interfaceFor(const TableGeometry&);
KindInterface interfaceFor(const ImageGeometry&);
KindInterface interfaceFor(const AbsentGeometry&);

inline KindInterface interfaceOf(const Dataset& dataset) {
  return std::visit([](const auto& geometry) { return interfaceFor(geometry); }, dataset.geometry);
}

inline SceneMaker ownSceneOf(const Dataset& dataset) {
  const auto make = interfaceOf(dataset).makeScene;
  return make ? make() : nullptr;
}

/// Opens a dialog that has options(), and deletes it afterwards.
template <typename Dialog>
void openChooser(Dialog* dialog, const std::function<void(const Options&)>& chosen) {
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  QObject::connect(dialog, &Dialog::accepted, [dialog, chosen] { chosen(dialog->options()); });
  dialog->open();
}

}  // namespace escm::ui
