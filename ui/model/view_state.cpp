#include "ui/model/view_state.h"

#include <algorithm>
#include <string_view>

namespace escm {
namespace {

constexpr std::array<std::string_view, 7> kOverlayNames{"clusters", "confidence", "changed", "disagreement",
                                                        "truth",    "errors",     "field"};

}  // namespace

SavedView viewOf(const Workspace& workspace) {
  SavedView view{.step = workspace.step(),
                 .overlay = std::string(kOverlayNames.at(static_cast<std::size_t>(workspace.overlay()))),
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

void restoreView(Workspace& workspace, const SavedView& view) {
  const Dataset& dataset = *workspace.dataset();
  const auto isPoint = [&](int point) { return point >= 0 && point < dataset.pointCount(); };
  const auto isChannel = [&](int channel) { return channel >= 0 && channel < std::ssize(dataset.channels); };

  workspace.setStep(view.step);
  const auto* const name = std::ranges::find(kOverlayNames, view.overlay);
  if (name != kOverlayNames.end() && isChannel(view.field)) {
    const auto overlay = static_cast<Overlay>(name - kOverlayNames.begin());
    if (overlaySuits(overlay, dataset)) workspace.setOverlay(overlay, view.field);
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

bool overlaySuits(Overlay overlay, const Dataset& dataset) {
  switch (overlay) {
    case Overlay::Truth:
    case Overlay::Errors:
      return !dataset.truth.empty();
    case Overlay::Changed:
      return dataset.stepCount() > 1;
    case Overlay::Field:
      return dataset.grid() || dataset.table();
    default:
      return true;
  }
}

}  // namespace escm
