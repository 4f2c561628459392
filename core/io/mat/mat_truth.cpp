#include <cmath>
#include <map>

#include "core/base/errors.h"
#include "core/io/mat/mat_layouts.h"

namespace escm::io {
namespace {

std::map<float, int> classSizes(const Vector& labels) {
  std::map<float, int> sizes;
  for (const float label : labels) {
    if (std::isfinite(label)) ++sizes[label];
  }
  return sizes;
}

/// The labels that stand for no class.
std::vector<float> unlabelledMarks(const std::map<float, int>& sizes, ZeroLabel zero, int total) {
  // The smallest motion in Hopkins 155 has over 4 % of its sequence's tracks.
  constexpr double kRareShare = 0.03;
  // Two values, such as 0 and 1 or -1 and 1, can only be two classes.
  if (sizes.size() == 2) return {};
  std::vector<float> marks;
  if (std::distance(sizes.begin(), sizes.lower_bound(0)) == 1) marks.push_back(sizes.begin()->first);
  if (sizes.contains(0) && sizes.size() != marks.size() + 2 &&
      (zero == ZeroLabel::IsUnlabelled ||
       (zero == ZeroLabel::IsClassUnlessRare && sizes.at(0) < kRareShare * total)))
    marks.push_back(0);
  return marks;
}

}  // namespace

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
  std::map<float, int> numbers = classSizes(values);
  for (const float mark : unlabelledMarks(numbers, zero, static_cast<int>(values.size()))) {
    numbers.erase(mark);
    dataset.notes.push_back(
        fmt::format("Points whose {} is {} have no true label, and are not scored.", labels->name, mark));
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

}  // namespace escm::io
