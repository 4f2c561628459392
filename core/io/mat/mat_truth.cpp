#include <cmath>
#include <map>

#include "core/base/errors.h"
#include "core/io/mat/mat_layouts.h"

namespace escm {

void readMatTruth(const MatFile& file, const MatVariable* labels, ZeroLabel zero, Dataset& dataset) {
  if (!labels) return;
  const int points = dataset.pointCount();
  const bool byStep = labels->extent(0) == static_cast<std::size_t>(points) &&
                      labels->count() == static_cast<double>(points) * dataset.stepCount();
  if (!byStep && labels->count() != points) {
    throw Error("{}: {} does not hold one label for each of the {} points.", file.path().string(),
                labels->describe(), points);
  }
  const Vector values = file.read(*labels);
  std::map<float, int> numbers;
  for (const float value : values) {
    if (value >= 0 && std::isfinite(value)) numbers[value];
  }
  // With only 0 and one other label, they can only be two classes.
  if (zero == ZeroLabel::IsUnlabelled && numbers.size() != 2 && numbers.erase(0) > 0) {
    dataset.notes.push_back(
        fmt::format("Points whose {} is 0 have no true label, and are not scored.", labels->name));
  }
  if (numbers.empty()) return;
  for (auto& [value, number] : numbers) {
    number = static_cast<int>(dataset.truthNames.size());
    dataset.truthNames.push_back(fmt::format("{}", value));
  }
  dataset.truth.assign(values.size() / points, Labels(points, kNoLabel));
  for (Eigen::Index i = 0; i < values.size(); ++i) {
    const auto number = std::isnan(values[i]) ? numbers.end() : numbers.find(values[i]);
    if (number != numbers.end()) dataset.truth[i / points][i % points] = number->second;
  }
}

}  // namespace escm
