#include "tests/core/samples.h"

#include <limits>

#include "core/base/errors.h"
#include "core/base/random.h"
#include "core/data/option_table.h"

namespace escm::test {
namespace {

Matrix gaussian(int rows, int columns, Random& random) {
  Matrix values(rows, columns);
  for (float& value : values.reshaped()) value = random.normal();
  return values;
}

Dataset emptyTable(int groups, int pointsEach, int features, int steps) {
  Dataset table;
  table.name = "simulated";
  table.inputs = {"simulated"};
  table.channels.assign(features, {"feature"});
  table.steps.assign(steps, Matrix(features, groups * pointsEach));
  table.truth.emplace_back();
  for (int point = 0; point < groups * pointsEach; ++point) table.truth[0].push_back(point % groups);
  return table;
}

}  // namespace

Dataset driftingBlobs(int groups, int pointsEach, int features, int steps, int seed) {
  Dataset table = emptyTable(groups, pointsEach, features, steps);
  Random random(seed);
  Matrix centres = 2 * gaussian(features, groups, random);
  for (int group = 0; group < groups; ++group) {
    const float angle = 6.283F * static_cast<float>(group) / static_cast<float>(groups);
    centres.col(group).head<2>() =
        2 * static_cast<float>(groups) * Eigen::Vector2f(std::cos(angle), std::sin(angle));
  }
  for (Matrix& step : table.steps) {
    centres += 0.2F * gaussian(features, groups, random);
    step = centres.replicate(1, pointsEach) + gaussian(features, table.pointCount(), random);
  }
  return table;
}

Dataset turningSubspaces(int groups, int pointsEach, int features, int steps, int seed) {
  constexpr int kRank = 3;
  Dataset table = emptyTable(groups, pointsEach, features, steps);
  Random random(seed);
  Matrix bases = gaussian(features, kRank * groups, random);
  for (Matrix& step : table.steps) {
    bases += 0.1F * gaussian(features, kRank * groups, random);
    step = 0.05F * gaussian(features, table.pointCount(), random);
    for (int point = 0; point < step.cols(); ++point) {
      step.col(point) += bases.middleCols(kRank * (point % groups), kRank) * gaussian(kRank, 1, random);
    }
  }
  return table;
}

Dataset withGaps(Dataset tracks, float probability, int seed) {
  Random random(seed);
  for (int point = 0; point < tracks.pointCount(); ++point) {
    if (random.uniform() >= probability) continue;
    const int edge = random.below(tracks.stepCount());
    const bool before = random.below(2) == 0;
    for (int step = before ? 0 : edge; step < (before ? edge : tracks.stepCount()); ++step) {
      tracks.steps[step].col(point).setConstant(std::numeric_limits<float>::quiet_NaN());
    }
  }
  return tracks;
}

std::vector<Labels> labelsOf(const Result& result) {
  std::vector<Labels> labels;
  labels.reserve(result.snapshots.size());
  for (const SnapshotResult& snapshot : result.snapshots) labels.push_back(snapshot.labels);
  return labels;
}

Options optionsOf(std::initializer_list<std::pair<std::string_view, std::string_view>> flags) {
  Options options;
  for (const auto& [name, text] : flags) optionNamed(name).set(options, text);
  return options;
}

std::string errorOf(const std::function<void()>& call) {
  try {
    call();
  } catch (const Error& error) {
    return error.what();
  }
  return {};
}

}  // namespace escm::test
