#pragma once

#include <functional>

#include "ui/plot/pane_content.h"
#include "ui/plot/point_layer.h"
#include "ui/scene/scene_model.h"

namespace escm::ui {

/// Serves one data set, and may keep what it has worked out.
using SceneMaker = std::function<SceneModel(const PaneContent&, const Highlight&, const Theme&)>;

/// The snapshot's points where k-means saw them. The snapshot must have an embedding.
SceneModel embeddingScene(const PaneContent& content, const Highlight& highlight, const Theme& theme);

std::vector<QRgb> sceneColours(const PaneContent& content, const Highlight& highlight, const Theme& theme);

/// The edges of a box, or of a rectangle if it is flat.
void addBox(SceneModel& model, const QVector3D& low, const QVector3D& high, QRgb colour);

}  // namespace escm::ui
