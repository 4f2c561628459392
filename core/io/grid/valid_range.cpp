#include "core/io/grid/valid_range.h"

#include <algorithm>
#include <numeric>

namespace escm::io {
namespace {

using RangeSample = std::pair<const FieldPart*, PlaneRequest>;

/// All of an axis, or the middle of a very long one.
std::vector<int> middleIndices(int size) {
  std::vector<int> indices(std::min(size, 2000));
  std::iota(indices.begin(), indices.end(), (size - static_cast<int>(indices.size())) / 2);
  return indices;
}

/// Planes at even intervals through the record, at the top, middle and bottom by turns.
std::vector<RangeSample> samplesThrough(std::span<const FieldPart> parts, const Slices& slices) {
  std::vector<std::pair<const FieldPart*, int>> steps;
  for (const FieldPart& part : parts) {
    for (int step = 0; step < part.steps; ++step) steps.emplace_back(&part, step);
  }
  const auto levelsOf = [](const FieldPart& part) {
    return std::max(1, static_cast<int>(part.levels.size()));
  };
  const double valuesPerStep = 1.0 * parts[0].mesh->rows * parts[0].mesh->columns * levelsOf(parts[0]);
  const int count = static_cast<int>(std::clamp(4e6 / valuesPerStep, 3.0, 24.0));
  std::vector<RangeSample> samples;
  for (int sample = 0; sample < count; ++sample) {
    const auto [part, step] = steps[sample * (steps.size() - 1) / (count - 1)];
    const int level = sample % 3 * (levelsOf(*part) - 1) / 2;
    samples.emplace_back(part,
                         PlaneRequest{{step},
                                      {level},
                                      {middleIndices(part->mesh->rows), middleIndices(part->mesh->columns)},
                                      {part->levels.empty() ? 0 : part->levels[level]},
                                      slices});
  }
  return samples;
}

bool keepsATenth(const RangeTally& tally) {
  return tally.kept > 0 && 9 * tally.kept >= tally.hidden;
}

void tallySample(RangeSample sample, RangeUse use, RangeTally& tally) {
  sample.second.range = use;
  sample.first->read(sample.second, [](int, int, std::span<float>) {}, tally);
}

}  // namespace

RangeUse judgeValidRange(std::span<const FieldPart> parts, const FieldPart& first,
                         const PlaneRequest& request) {
  if (std::ranges::none_of(parts, &FieldPart::hasValidRange)) return RangeUse::ByType;
  std::vector<RangeSample> samples = samplesThrough(parts, request.slices);
  samples.emplace(samples.begin(), &first, request);
  RangeTally byType;
  for (const RangeSample& sample : samples) {
    tallySample(sample, RangeUse::ByType, byType);
    if (keepsATenth(byType)) return RangeUse::ByType;
  }
  if (byType.hidden == 0) return RangeUse::ByType;
  RangeTally opposite;
  for (const RangeSample& sample : samples) {
    tallySample(sample, RangeUse::Opposite, opposite);
    if (opposite.hidden > opposite.kept) break;
  }
  if (opposite.kept > 9 * opposite.hidden) return RangeUse::Opposite;
  return byType.kept > 0 ? RangeUse::ByType : RangeUse::Ignored;
}

}  // namespace escm::io
