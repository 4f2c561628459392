#include "ui/model/view_state.h"

#include <algorithm>
#include "core/data/option_table.h"

namespace escm::ui {

io::SavedView viewOf(const Workspace& workspace) {
  io::SavedView view{.step = workspace.step(),
                     .overlay = std::string(specOf(workspace.overlay()).name),
                     .field = workspace.field(),
                     .picked = workspace.picked(),
                     .partner = workspace.partner(),
                     .brushed = workspace.brushed(),
                     .activeView = workspace.activeView(),
                     .threeD = workspace.threeD()};
  if (const auto& axes = workspace.plottedFeatures()) view.plottedFeatures.assign(axes->begin(), axes->end());
  for (const QPointF vertex : workspace.section()) view.section.push_back({vertex.x(), vertex.y()});
  if (const auto& box = workspace.viewport())
    view.viewport = {box->x(), box->y(), box->width(), box->height()};
  for (const Side side : kSides) {
    const Held& held = workspace.held(side);
    view.held.at(static_cast<std::size_t>(side)) = {
        held.step.value_or(-1), std::string(held.overlay ? specOf(*held.overlay).name : ""), held.field};
  }
  return view;
}

void restoreView(Workspace& workspace, const io::SavedView& view) {
  const Dataset& dataset = *workspace.dataset();
  const auto isPoint = [&](int point) { return point >= 0 && point < dataset.pointCount(); };
  const auto isChannel = [&](int channel) { return channel >= 0 && channel < std::ssize(dataset.channels); };

  workspace.setStep(view.step);
  const auto overlayNamed = [&](std::string_view name, int field) -> std::optional<Overlay> {
    const auto* spec = std::ranges::find(kOverlays, name, &OverlaySpec::name);
    if (spec == kOverlays.end() || !spec->suits(dataset) ||
        (spec->of == OverlayOf::Channel && !isChannel(field)) ||
        (spec->of == OverlayOf::Class && (field < 0 || field >= optionNamed("clusters").maximum)))
      return std::nullopt;
    return spec->overlay;
  };
  if (const auto overlay = overlayNamed(view.overlay, view.field)) workspace.setOverlay(*overlay, view.field);
  for (const Side side : kSides) {
    const auto& [step, overlay, field] = view.held.at(static_cast<std::size_t>(side));
    workspace.setHeld(side, {step >= 0 && step < dataset.stepCount() ? std::optional(step) : std::nullopt,
                             overlayNamed(overlay, field), field});
  }
  if (view.plottedFeatures.size() == 2 && std::ranges::all_of(view.plottedFeatures, isChannel)) {
    workspace.setPlottedFeatures(std::array{view.plottedFeatures[0], view.plottedFeatures[1]});
  }
  if (isPoint(view.partner)) workspace.setPicked(view.partner);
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
