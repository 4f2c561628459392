#pragma once

#include <vector>

#include "ui/views/view.h"

namespace escm::ui {

/// The views that explain a result on any kind of data.
std::vector<ViewSpec> generalViews();

/// A side's flat picture: tracks, a map, a table's points or a gallery.
View* makePane(Workspace& workspace, Side side);

/// Whether there is OpenGL for 3-D views. The first call takes a moment.
bool sceneAvailable();

/// A side's 3-D picture: the globe, tracks in space and time, or else the embedding.
View* makeScenePane(Workspace& workspace, Side side);

View* makeTrainingView(Workspace& workspace);
View* makeLinkView(Workspace& workspace);
View* makeScoresView(Workspace& workspace);
View* makeFlowView(Workspace& workspace);
View* makeAffinityView(Workspace& workspace);
View* makeSpectrumView(Workspace& workspace);
View* makeEmbeddingView(Workspace& workspace);

}  // namespace escm::ui
