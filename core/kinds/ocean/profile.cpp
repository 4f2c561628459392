#include "core/kinds/ocean/profile.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace escm::core {
namespace {

/// Between the two nearest ranks, as NumPy's default does.
float interpolatedQuantile(std::vector<float>& values, double share) {
  if (values.empty()) return NAN;
  const double rank = share * static_cast<double>(values.size() - 1);
  const auto below = values.begin() + static_cast<std::ptrdiff_t>(rank);
  std::ranges::nth_element(values, below);
  if (below + 1 == values.end()) return *below;
  return std::lerp(*below, *std::min_element(below + 1, values.end()),
                   static_cast<float>(rank - std::floor(rank)));
}

}  // namespace

Profile profileOf(const Matrix& values, std::span<const int> points) {
  Profile profile{Vector(values.cols()), Vector(values.cols()), Vector(values.cols())};
  std::vector<float> present;
  for (Eigen::Index level = 0; level < values.cols(); ++level) {
    present.clear();
    for (const int point : points) {
      if (!std::isnan(values(point, level))) present.push_back(values(point, level));
    }
    profile.low[level] = interpolatedQuantile(present, 0.1);
    profile.median[level] = interpolatedQuantile(present, 0.5);
    profile.high[level] = interpolatedQuantile(present, 0.9);
  }
  return profile;
}

}  // namespace escm::core
