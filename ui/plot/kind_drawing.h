#pragma once

#include <memory>
#include <string>

#include "core/data/dataset.h"

namespace escm::ui {

class Panel;

/// How a kind of data is drawn flat, in panes and in figures. No field has a default.
struct KindDrawing {
  std::unique_ptr<Panel> (*makePanel)(const Dataset&);
  /// Whether clusters also differ by the shape of their markers.
  bool shapedMarkers;
  /// Whether the picture sorts points by cluster, and so needs no key to them but marks mistakes.
  bool sortsByCluster;
  /// What a figure's title adds to the data's name. Null, or empty, for nothing.
  std::string (*subject)(const Dataset&);
  /// For what is drawn beside the data.
  const char* credit;
};

// One for each geometry, in the kind's own folder.
KindDrawing drawingFor(const TrackGeometry&);
KindDrawing drawingFor(const GridGeometry&);
KindDrawing drawingFor(const TableGeometry&);
KindDrawing drawingFor(const ImageGeometry&);
KindDrawing drawingFor(const AbsentGeometry&);

inline KindDrawing drawingOf(const Dataset& dataset) {
  return std::visit([](const auto& geometry) { return drawingFor(geometry); }, dataset.geometry);
}

/// A bare map of the world, for a pane with no data.
std::unique_ptr<Panel> makeWorldPanel();

}  // namespace escm::ui
