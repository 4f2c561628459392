#include "core/kinds/tracks/track_input.h"

#include <Eigen/Geometry>
#include <algorithm>
#include <cmath>
#include <limits>

#include "core/base/quantile.h"
#include "core/base/text.h"
#include "core/kinds/wild_values.h"

namespace escm::core {
namespace {

/// The box around the points of the first steps that show at least this many positions.
Eigen::AlignedBox2f boxAround(const std::vector<Matrix>& steps, Eigen::Index positions) {
  Eigen::AlignedBox2f box;
  for (const Matrix& step : steps) {
    for (const auto position : step.colwise()) {
      if (position.hasNaN()) continue;
      box.extend(Eigen::Vector2f(position));
      --positions;
    }
    if (positions <= 0) break;
  }
  return box;
}

/// The scale is from the first frames alone, so that later ones cannot shape an online run.
TrackGeometry geometryOfPoints(const std::vector<Matrix>& steps, const Eigen::AlignedBox2f& whole) {
  const Eigen::Vector2f size = whole.max().array().ceil().max(1).min(kLargestPicture);
  TrackGeometry geometry = pictureGeometry(static_cast<int>(size.x()), static_cast<int>(size.y()));
  const Eigen::AlignedBox2d first = boxAround(steps, 30).cast<double>();
  if (const double radius = first.sizes().maxCoeff() / 2; radius > 0) {
    geometry.normalisation << 1, 0, -first.center().x(), 0, 1, -first.center().y(), 0, 0, radius;
    geometry.normalisation /= radius;
  }
  return geometry;
}

/// For points followed from one step to another: how far each went, how far it shifted against its nearest
/// neighbour, and how far away that was.
struct Travels {
  std::vector<double> went;
  std::vector<double> shifted;
  std::vector<double> apart;

  void add(const Matrix& from, const Matrix& to) {
    // In a sample, neighbours are further apart than a dense tracker's noise.
    constexpr std::size_t kMostSampled = 200;
    std::vector<std::array<double, 4>> all;
    for (int point = 0; point < from.cols(); ++point) {
      if (!std::isnan(from(0, point)) && !std::isnan(to(0, point)))
        all.push_back({from(0, point), from(1, point), to(0, point), to(1, point)});
    }
    std::ranges::sort(all);
    Eigen::Matrix4Xd sample(4, std::min(all.size(), kMostSampled));
    for (Eigen::Index i = 0; i < sample.cols(); ++i)
      sample.col(i) = Eigen::Vector4d(all[i * std::ssize(all) / sample.cols()].data());
    sample.bottomRows<2>() -= sample.topRows<2>();
    for (Eigen::Index i = 0; i < sample.cols() && sample.cols() > 1; ++i) {
      Eigen::RowVectorXd distances =
          (sample.topRows<2>().colwise() - sample.col(i).head<2>()).colwise().norm();
      distances[i] = std::numeric_limits<double>::infinity();
      Eigen::Index nearest = 0;
      apart.push_back(distances.minCoeff(&nearest));
      went.push_back(sample.col(i).tail<2>().norm());
      shifted.push_back((sample.col(i) - sample.col(nearest)).tail<2>().norm());
    }
  }
};

Travels travelsOver(const std::vector<Matrix>& steps, int lag) {
  constexpr int kMostStarts = 16;
  const int starts = static_cast<int>(steps.size()) - lag;
  Travels travels;
  for (int start = 0; start < starts; start += 1 + starts / kMostStarts)
    travels.add(steps[start], steps[start + lag]);
  return travels;
}

/// Empty if what is hidden has another shape.
std::vector<Matrix> stepsAlong(const PositionArray& array, int coordinateAxis, int timeAxis) {
  const int pointAxis = 3 - coordinateAxis - timeAxis;
  const std::array<Eigen::Index, 3> stride{1, array.shape[0], array.shape[0] * array.shape[1]};
  const Eigen::Index frames = array.shape[timeAxis];
  const Eigen::Index points = array.shape[pointAxis];
  const bool byFrame =
      array.hiddenShape == std::array{frames, points} && (frames != points || timeAxis < pointAxis);
  if (!array.hidden.empty() && !byFrame && array.hiddenShape != std::array{points, frames}) return {};
  std::vector<Matrix> steps(frames, Matrix::Constant(2, points, NAN));
  for (Eigen::Index frame = 0; frame < frames; ++frame) {
    for (Eigen::Index point = 0; point < points; ++point) {
      if (!array.hidden.empty() && array.hidden[byFrame ? frame + frames * point : point + points * frame])
        continue;
      const Eigen::Index at = frame * stride[timeAxis] + point * stride[pointAxis];
      const float x = array.values[at];
      const float y = array.values[at + stride[coordinateAxis]];
      if (std::isfinite(x) && std::isfinite(y)) steps[frame].col(point) << x, y;
    }
  }
  return steps;
}

/// The mean square of the moves from step to step. Squares tell time from the order of a grid of points,
/// which is smooth but for the ends of its rows. The cap keeps wild values from deciding.
double roughness(const std::vector<Matrix>& steps, double cap) {
  double sum = 0;
  double count = 0;
  for (std::size_t step = 1; step < steps.size(); ++step) {
    for (const double move : (steps[step] - steps[step - 1]).cast<double>().colwise().norm().eval()) {
      if (std::isnan(move)) continue;
      sum += std::pow(std::min(move, cap), 2);
      ++count;
    }
  }
  return count > 0 ? sum / count : cap * cap;
}

}  // namespace

bool makeTracks(Dataset& dataset) {
  dataset.channels = {{"x", "px"}, {"y", "px"}};
  // Already, so that notes speak of frames.
  dataset.geometry = TrackGeometry{};
  dropAbsurdValues(dataset);
  const Eigen::AlignedBox2f box = boxAround(dataset.steps, std::numeric_limits<Eigen::Index>::max());
  if (box.isEmpty()) return false;
  dataset.geometry = geometryOfPoints(dataset.steps, box);
  return true;
}

bool movesLikeTracks(const std::vector<Matrix>& steps) {
  constexpr int kFewestTracks = 10;
  constexpr int kLongestLag = 8;
  // With noise alone, points shift by 1.4 times their distance or more, and the fastest go 1.6 shifts.
  constexpr double kMostShift = 0.6;
  constexpr double kFastest = 0.97;
  constexpr double kLeastTravel = 2.5;
  if (steps.size() < 2 || steps.front().cols() < kFewestTracks) return false;
  Travels next = travelsOver(steps, 1);
  if (next.went.empty() || quantileOf(next.shifted, 0.5) > kMostShift * quantileOf(next.apart, 0.5))
    return false;
  Travels later = travelsOver(steps, std::min(kLongestLag, static_cast<int>(steps.size()) / 2));
  Travels& longest = later.went.empty() ? next : later;
  return quantileOf(longest.went, kFastest) > kLeastTravel * quantileOf(longest.shifted, 0.5);
}

std::optional<Sight> sightNamed(std::string_view name) {
  const std::string lower = lowerCase(name);
  const auto isAmong = [&](std::string_view names) {
    return std::ranges::count(split(names, ' '), lower) > 0;
  };
  if (isAmong("visible visibles visibility pred_visibility vis")) return Sight::Visible;
  if (isAmong("occluded occlusion occlusions")) return Sight::Occluded;
  return std::nullopt;
}

bool isHidden(Sight sight, float value) {
  return (value > 0.5F) == (sight == Sight::Occluded);
}

std::vector<Matrix> smoothestSteps(const PositionArray& array) {
  std::vector<float> finite;
  std::ranges::copy_if(array.values, std::back_inserter(finite),
                       [](float value) { return std::isfinite(value); });
  const double spread = finite.empty() ? 0 : double{quantileOf(finite, 0.9)} - quantileOf(finite, 0.1);
  std::vector<Matrix> smoothest;
  double least = std::numeric_limits<double>::infinity();
  for (int coordinateAxis = 0; coordinateAxis < 3; ++coordinateAxis) {
    for (int timeAxis = 0; timeAxis < 3; ++timeAxis) {
      if (array.shape[coordinateAxis] != 2 || timeAxis == coordinateAxis) continue;
      std::vector<Matrix> steps = stepsAlong(array, coordinateAxis, timeAxis);
      if (const double rough = roughness(steps, spread); !steps.empty() && rough < least) {
        least = rough;
        smoothest = std::move(steps);
      }
    }
  }
  return smoothest;
}

}  // namespace escm::core
