#pragma once

#include "ui/plot/cell_painter.h"
#include "ui/plot/pane_content.h"
#include "ui/plot/point_layer.h"
#include "ui/scene/scene_model.h"

namespace escm {

/// Tracks as lines through space and time, each stretch in its snapshot's colour, with dots at the step.
SceneModel spaceTimeScene(const PaneContent& content, const Highlight& highlight, const Theme& theme);

/// The snapshot's points where k-means saw them. The snapshot must have an embedding.
SceneModel embeddingScene(const PaneContent& content, const Highlight& highlight, const Theme& theme);

/// Wraps one grid's maps round the Earth, keeping what serves every snapshot.
class Globe {
 public:
  Globe(const GridGeometry& grid, const Theme& theme);
  const Theme& theme() const { return theme_; }
  SceneModel scene(const PaneContent& content, const Highlight& highlight) const;

 private:
  const Theme& theme_;
  /// The bare Earth, and last the grid's part of it, whose picture is land alone.
  SceneModel model_;
  CellRaster cells_;
};

}  // namespace escm
