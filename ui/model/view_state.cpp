#include "ui/model/view_state.h"

#include <algorithm>

namespace escm::ui {

io::SavedView viewOf(const Workspace& workspace) {
  io::SavedView view{.step = workspace.step(),
                     .overlay = std::string(kOverlays.at(static_cast<std::size_t>(workspace.overlay())).name),
                     .field = workspace.field(),
                     .picked = workspace.picked(),
                     .brushed = workspace.brushed(),
                     .activeView = workspace.activeView(),
                     .threeD = workspace.threeD()};
  if (const auto& axes = workspace.plottedFeatures()) view.plottedFeatures.assign(axes->begin(), axes->end());
  for (const QPointF vertex : workspace.section()) view.section.push_back({vertex.x(), vertex.y()});
  if (const auto& box = workspace.viewport())
    view.viewport = {box->x(), box->y(), box->width(), box->height()};
  return view;
}

void restoreView(Workspace& workspace, const io::SavedView& view) {
  const Dataset& dataset = *workspace.dataset();
  const auto isPoint = [&](int point) { return point >= 0 && point < dataset.pointCount(); };
  const auto isChannel = [&](int channel) { return channel >= 0 && channel < std::ssize(dataset.channels); };

  workspace.setStep(view.step);
  for (const OverlaySpec& spec : kOverlays) {
    if (spec.name == view.overlay && spec.suits(dataset) &&
        (spec.overlay != Overlay::Field || isChannel(view.field)))
      workspace.setOverlay(spec.overlay, view.field);
  }
  if (view.plottedFeatures.size() == 2 && std::ranges::all_of(view.plottedFeatures, isChannel)) {
    workspace.setPlottedFeatures(std::array{view.plottedFeatures[0], view.plottedFeatures[1]});
  }
  if (isPoint(view.picked)) workspace.setPicked(view.picked);
  if (std::ranges::all_of(view.brushed, isPoint)) workspace.setBrushed(view.brushed);
  std::vector<QPointF> line;
  line.reserve(view.section.size());
  for (const auto& [longitude, latitude] : view.section) line.emplace_back(longitude, latitude);
  workspace.setSection(std::move(line));
  if (const std::vector<double>& box = view.viewport; box.size() == 4) {
    workspace.setViewport(QRectF(box[0], box[1], box[2], box[3]));
  }
  workspace.setActiveView(view.activeView);
  workspace.setThreeD(view.threeD);
}

}  // namespace escm::ui
