#include "core/kinds/ocean/regions.h"

#include "core/base/components.h"
#include "core/base/parallel.h"
#include "core/kinds/anomalies.h"
#include "core/kinds/ocean/levels.h"

namespace escm::core {
namespace {

constexpr CountRule kRegionCounts{.usual = 20, .most = 20, .floor = 1e-2F, .doubt = 0};
/// A long walk brings out what neighbours on the graph share; a spectral cut explains less of the next
/// window.
constexpr Compactness kRegions{.mostDirections = 24, .backgroundDegree = 1, .walk = Walk{.steps = 16}};
constexpr int kFewestStepsToCorrelate = 3;

/// For each of some windows, values x points: each cell's anomalies about their mean in the window, and 0
/// where it was not seen. Variables count the same, and their levels by thickness.
std::vector<Matrix> variationsIn(const Dataset& dataset, std::span<const StepRange> windows, int knownSteps) {
  const Eigen::ArrayXd shares = channelShares(dataset);
  const int length = windows.front().count;
  std::vector<Matrix> all(windows.size(), Matrix(shares.size() * length, dataset.pointCount()));
  parallelFor(static_cast<int>(shares.size()), [&](int channel) {
    const Anomalies anomalies(dataset, channel, knownSteps);
    for (std::size_t t = 0; t < windows.size(); ++t) {
      Eigen::ArrayXXf values = anomalies.during(windows[t]).colwise() - anomalies.meanDuring(windows[t]);
      values = values.isNaN().select(0, values);
      const double norm = values.matrix().cast<double>().norm();
      all[t].middleRows(channel * length, length) =
          values.transpose() * static_cast<float>(norm > 0 ? std::sqrt(shares[channel]) / norm : 0);
    }
  });
  return all;
}

/// The mean by area of max(0, correlation)^2 between each cell and its region's mean series.
std::optional<double> shareExplained(const Matrix& variations, const Labels& labels, int clusters,
                                     const Eigen::ArrayXd& areas) {
  const Matrix series =
      unitColumns(meansByClass(variations.transpose(), labels, clusters, areas).transpose());
  double sum = 0;
  double area = 0;
  for (int point = 0; point < std::ssize(labels); ++point) {
    const double norm = variations.col(point).norm();
    if (labels[point] == kNoLabel || norm == 0) continue;
    sum += areas[point] *
           std::pow(std::max(0.0, series.col(labels[point]).dot(variations.col(point)) / norm), 2);
    area += areas[point];
  }
  return area > 0 ? std::optional(sum / area) : std::nullopt;
}

void scoreOnNextWindows(const Dataset& dataset, std::span<const StepRange> windows, Result& result) {
  const std::vector<Matrix> variations = variationsIn(dataset, windows, dataset.stepCount());
  const Eigen::ArrayXd areas = weightsOf(dataset);
  double sum = 0;
  int count = 0;
  for (std::size_t t = 0; t + 1 < windows.size(); ++t) {
    SnapshotResult& snapshot = result.snapshots[t];
    snapshot.explainsNext = shareExplained(variations[t + 1], snapshot.labels, result.clusters, areas);
    sum += snapshot.explainsNext.value_or(0);
    count += snapshot.explainsNext ? 1 : 0;
  }
  if (count > 0) result.explainsNext = sum / count;
}

}  // namespace

Matrix meansByClass(const Matrix& values, const Labels& labels, int clusters, const Eigen::ArrayXd& areas) {
  Eigen::ArrayXXd sums = Eigen::ArrayXXd::Zero(clusters, values.cols());
  Eigen::ArrayXXd totals = sums;
  for (int column = 0; column < values.cols(); ++column) {
    for (int point = 0; point < values.rows(); ++point) {
      if (labels[point] == kNoLabel || std::isnan(values(point, column))) continue;
      sums(labels[point], column) += areas[point] * values(point, column);
      totals(labels[point], column) += areas[point];
    }
  }
  return (sums / totals).cast<float>();
}

Evidence regionEvidence(const Survey& survey) {
  const Dataset& dataset = survey.dataset;
  const Windows& windows = survey.windows;
  const std::vector<StepRange>& steps = windows.ranges;
  if (steps.front().count < kFewestStepsToCorrelate)
    throw Error(AtFault{"window"}, "Regions that vary together need a window of at least {} steps.",
                kFewestStepsToCorrelate);
  if (survey.options.selection.classFile)
    throw UsageError(AtFault{"classes"},
                     "Saved classes are water masses, so they cannot be used to find regions.");
  // Later windows have their seasons from the steps up to their own end.
  const auto variations = std::make_shared<std::vector<Matrix>>(
      variationsIn(dataset, std::span(steps).first(windows.known), steps[windows.known - 1].end()));
  for (const StepRange& later : std::span(steps).subspan(windows.known)) {
    survey.monitor.checkStop();
    variations->push_back(variationsIn(dataset, {&later, 1}, later.end()).front());
  }
  // In unit length, so that near cells are correlated ones.
  const auto ofVariations = [variations, origin = windows.origin](const FeatureMaker& make) {
    return [=](const FeatureInput& input) {
      Window window{input.window.points, {}, input.window.seen, 1};
      const Matrix& all = (*variations)[input.index];
      window.values.resize(all.rows(), window.size());
      for (int column = 0; column < window.size(); ++column)
        window.values.col(column) =
            all.col(origin[window.points[column]]).normalized() * std::sqrt(static_cast<float>(all.rows()));
      const ChannelScale asTheyAre{Vector::Zero(1), Vector::Ones(1)};
      return make({window, asTheyAre, input.rows, input.index, input.wanted, input.monitor});
    };
  };
  const bool seasonal = Anomalies(dataset, 0, steps[windows.known - 1].end()).removesSeasons() ||
                        stepsInYear(dataset.as<GridGeometry>()) == 1;
  return {.published = ofVariations(plainDirections),
          .tuned = ofVariations([](const FeatureInput& input) { return compactGroups(input, kRegions); }),
          .counter = countingByGaps(kRegionCounts),
          .links = &kLinksOfSeries,
          .note = seasonal ? ""
                           : "Removing the seasons takes two dated years. Until there are, anomalies are "
                             "from each cell's mean.",
          .judge = [&dataset, steps](Result& result) { scoreOnNextWindows(dataset, steps, result); }};
}

}  // namespace escm::core
