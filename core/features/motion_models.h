#pragma once

#include <array>
#include <span>

namespace escm {

/// A point in two frames.
struct Match {
  float x = 0;
  float y = 0;
  float u = 0;
  float v = 0;
};

enum class MotionModel { Affine, Homography, AffineEpipolar, Epipolar };

/// How many matches fix a model.
constexpr int sampleSize(MotionModel model) {
  return model == MotionModel::Affine ? 3 : model == MotionModel::Epipolar ? 8 : 4;
}

/// Whether the model confines a point to a line, rather than to a place.
constexpr bool isEpipolar(MotionModel model) {
  return model == MotionModel::AffineEpipolar || model == MotionModel::Epipolar;
}

/// A 3 x 3 matrix, row by row: H with (u, v, 1) ~ H (x, y, 1), or F with (u, v, 1) F (x, y, 1) = 0.
using Hypothesis = std::array<float, 9>;

/// The model through a minimal sample. A degenerate sample gives one of the models that fit it.
Hypothesis fitMotion(MotionModel model, std::span<const Match> sample);

}  // namespace escm
