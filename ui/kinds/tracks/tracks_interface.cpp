#include <algorithm>

#include "ui/views/kind_interface.h"

namespace escm::ui {
namespace {

/// Tracks as lines through space and time, each stretch in its snapshot's colour, with dots at the step.
SceneModel spaceTimeScene(const PaneContent& content, const Highlight& highlight, const Theme& theme) {
  constexpr double kMostSegments = 120'000;
  const Dataset& dataset = *content.dataset;
  const TrackGeometry& frame = dataset.as<TrackGeometry>();
  const float unit = 1.4F / static_cast<float>(std::max({frame.width, frame.height, 1}));
  // Time runs along x, and each frame stands across it.
  const QVector3D half(0.95F, unit * frame.width / 2, unit * frame.height / 2);
  const int last = dataset.stepCount() - 1;
  const auto timeAt = [&](int step) { return half.x() * (2.0F * step / std::max(last, 1) - 1); };
  const auto placeAt = [&](int step, int point) {
    const float down = unit * dataset.steps[step](1, point) - half.z();
    return QVector3D(timeAt(step), unit * dataset.steps[step](0, point) - half.y(),
                     content.look.flipY ? down : -down);
  };

  SceneModel model{.dots = sceneColours(content, highlight, theme), .home = {-52, 16, 1}};
  double seen = 0;
  for (const Matrix& step : dataset.steps)
    seen += static_cast<double>(step.row(0).array().isFinite().count());
  const int stride = 1 + static_cast<int>(seen / kMostSegments);
  PaneContent then = content;
  StepRange coloured;
  std::vector<QRgb> colours;
  for (int before = 0; before < last; before += stride) {
    then.step = std::min(before + stride, last);
    if (std::exchange(coloured, then.steps()) != then.steps()) colours = sceneColours(then, highlight, theme);
    for (int point = 0; point < dataset.pointCount(); ++point) {
      if (colours[point] == 0 || !dataset.seen(before, point) || !dataset.seen(then.step, point)) continue;
      const QRgb colour = mixed(colours[point], theme.background.rgb(), then.step > content.step ? 0.55 : 0);
      model.segments.push_back({placeAt(before, point), placeAt(then.step, point), colour});
    }
  }
  for (int point = 0; point < dataset.pointCount(); ++point)
    model.places.push_back(placeAt(content.step, point));

  const float now = timeAt(content.step);
  addBox(model, {now, -half.y(), -half.z()}, {now, half.y(), half.z()}, theme.text.rgb());
  addBox(model, -half, half, theme.axis.rgb());
  const float outside = -half.y() - 0.14F;
  model.labels = {{{0.12F - half.x(), outside, -half.z() - 0.07F}, "frame 1"},
                  {{0, outside, -half.z() - 0.07F}, "time"},
                  {{half.x(), outside, -half.z() - 0.07F}, QString("frame %1").arg(last + 1)},
                  {{half.x() + 0.14F, 0, -half.z() - 0.07F}, "x"},
                  {{half.x(), half.y() + 0.1F, 0}, "y"}};
  return model;
}

}  // namespace

KindInterface interfaceFor(const TrackGeometry& /*geometry*/) {
  return {.views = {},
          .firstView = "Training",
          .makeScene = [] { return SceneMaker(spaceTimeScene); },
          .chooser = {},
          .drawsSections = false,
          .choosesAxes = false,
          .pointTitle = nullptr,
          .secondChannel = [](const Dataset&) { return 1; },
          .resultFormats = {kCsvFormat, kMatFormat, kJsonFormat}};
}

}  // namespace escm::ui
