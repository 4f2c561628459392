#include "ui/scene/scenes.h"

#include <algorithm>
#include <cmath>

namespace escm::ui {

std::vector<QRgb> sceneColours(const PaneContent& content, const Highlight& highlight, const Theme& theme) {
  return fadedOutside(highlight, colouringOf(content, theme).colours, theme);
}

void addBox(SceneModel& model, const QVector3D& low, const QVector3D& high, QRgb colour) {
  const auto corner = [&](int bits) {
    return QVector3D((bits & 1 ? high : low).x(), (bits & 2 ? high : low).y(), (bits & 4 ? high : low).z());
  };
  for (int bits = 0; bits < 8; ++bits) {
    for (const int axis : {1, 2, 4}) {
      if ((bits & axis) == 0) model.segments.push_back({corner(bits), corner(bits | axis), colour});
    }
  }
}

SceneModel embeddingScene(const PaneContent& content, const Highlight& highlight, const Theme& theme) {
  constexpr float kHalf = 0.62F;
  const Matrix& embedding = content.snapshot()->embedding;
  const Eigen::Vector3f low = embedding.array().isFinite().select(embedding, INFINITY).rowwise().minCoeff();
  const Eigen::Vector3f high = embedding.array().isFinite().select(embedding, -INFINITY).rowwise().maxCoeff();
  // Each axis fills the box, unless it is so short that it holds only noise.
  const Eigen::Array3f unit =
      1.9F * kHalf / (high - low).array().max(0.2F * (high - low).maxCoeff() + 1e-20F);
  SceneModel model{.dots = sceneColours(content, highlight, theme), .home = {-60, 20, 1.02}};
  for (const auto& column : embedding.colwise()) {
    const Eigen::Vector3f place = unit * (column - (low + high) / 2).array();
    model.places.emplace_back(place.x(), place.y(), place.z());
  }
  const QVector3D half(kHalf, kHalf, kHalf);
  addBox(model, -half, half, theme.axis.rgb());
  const float outside = kHalf + 0.13F;
  model.labels = {{{0, -outside, -outside}, "dim 1"},
                  {{outside, 0, -outside}, "dim 2"},
                  {{outside + 0.1F, outside, 0}, "dim 3"}};
  return model;
}

}  // namespace escm::ui
