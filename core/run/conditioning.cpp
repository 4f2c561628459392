#include "core/run/conditioning.h"

#include <algorithm>

#include "core/base/parallel.h"
#include "core/data/wild_values.h"
#include "core/features/memory.h"
#include "core/features/recipes.h"
#include "core/methods/isa/image_graph.h"
#include "core/run/cluster_count.h"

namespace escm {
namespace {

/// For each window, the scale of the channels over the windows that it may know.
std::vector<ChannelScale> channelScales(std::span<const Window> windows, int known) {
  const int channels = windows.front().channels;
  std::vector<ChannelScale> scales;
  // Welford's running sums, which stay exact for a channel that varies little around a large value.
  Eigen::ArrayXd mean = Eigen::ArrayXd::Zero(channels);
  Eigen::ArrayXd squares = mean;
  double count = 0;
  for (const Window& window : windows) {
    const Eigen::Map<const Matrix> samples(window.values.data(), channels, window.values.size() / channels);
    for (int sample = 0; sample < samples.cols(); ++sample) {
      const double share = 1 / ++count;
      for (int channel = 0; channel < channels; ++channel) {
        const double difference = samples(channel, sample) - mean[channel];
        mean[channel] += difference * share;
        squares[channel] += difference * (samples(channel, sample) - mean[channel]);
      }
    }
    const Eigen::ArrayXf deviation = (squares / std::max(count, 1.0)).sqrt().cast<float>();
    scales.push_back({mean.cast<float>(), (deviation > 0).select(deviation, 1)});
  }
  std::fill_n(scales.begin(), known - 1, scales[known - 1]);
  return scales;
}

/// Whether two features outweigh all the rest, as they do when the features have different units.
bool liesInAPlane(const Window& window) {
  constexpr double kNegligibleShare = 0.01;
  Eigen::VectorXd weights = Eigen::VectorXd::Zero(window.values.rows());
  for (const auto point : window.values.colwise()) weights += point.cast<double>().normalized().cwiseAbs2();
  if (window.channels > 2) weights = weights.reshaped(window.channels, window.steps()).rowwise().sum().eval();
  std::ranges::sort(weights);
  return weights.head(std::max<Eigen::Index>(weights.size() - 2, 0)).sum() <=
         kNegligibleShare * weights.sum();
}

/// How many of the columns differ, counted no further than `most`.
int distinctColumns(const Matrix& points, int most) {
  std::vector<int> distinct;
  for (int column = 0; column < points.cols() && std::ssize(distinct) < most; ++column) {
    if (std::ranges::none_of(distinct, [&](int other) { return points.col(other) == points.col(column); }))
      distinct.push_back(column);
  }
  return static_cast<int>(distinct.size());
}

class Conditioner {
 public:
  Conditioner(const Dataset& dataset, std::span<const StepRange> ranges, const Options& options,
              const Monitor& monitor)
      : dataset_(dataset),
        monitor_(monitor),
        known_(snapshotsKnownAtStart(static_cast<int>(ranges.size()), options)),
        cut_(cutSoundWindows(ranges)),
        rows_(*options.window * cut_.windows.front().channels) {
    if (dataset.grid() || dataset.table()) scales_ = channelScales(cut_.windows, known_);
  }

  int known() const { return known_; }

  /// The problem of the first `count` windows, or of all. `clusters` matters to the paper's tracks alone.
  Problem make(Preset preset, Structure structure, int clusters = 0, int count = 0) const {
    Problem problem;
    problem.snapshots.resize(count > 0 ? count : cut_.windows.size());
    problem.origin = cut_.origin;
    problem.notes = notes_;
    problem.ocean = dataset_.grid() != nullptr;
    if (dataset_.images()) problem.image = *dataset_.images();
    parallelFor(static_cast<int>(problem.snapshots.size()), [&](int t) {
      monitor_.checkStop();
      problem.snapshots[t] = preset == Preset::Paper ? paper(t, structure, clusters) : tuned(t, structure);
    });
    return problem;
  }

  /// Whichever reading of a table falls into clusters more clearly in the first window.
  Structure clearerStructure() const {
    // Lines through the origin of a plane are far more often two blobs than two subspaces.
    if (liesInAPlane(cut_.windows.front())) return Structure::Compact;
    const auto clearestGap = [&](Structure structure) {
      const Problem problem = make(Preset::Tuned, structure, 0, std::min(known_, 3));
      int count = 0;
      const float gap =
          evidenceForCounts(problem, kTableCounts, 0, static_cast<int>(problem.snapshots.size()), monitor_)
              .maxCoeff(&count);
      return std::pair(gap, count);
    };
    const auto [compactGap, groups] = clearestGap(Structure::Compact);
    const auto [subspaceGap, subspaces] = clearestGap(Structure::Subspaces);
    // Tight groups away from the origin are also narrow cones, which is no reason to call them subspaces.
    constexpr float kPlainGap = 2;
    if (compactGap > kPlainGap && groups == subspaces) return Structure::Compact;
    return subspaceGap > 1.2F * compactGap ? Structure::Subspaces : Structure::Compact;
  }

 private:
  Windows cutSoundWindows(std::span<const StepRange> ranges) {
    const std::optional<Dataset> tamed = dataset_.table() || dataset_.tracks()
                                             ? withoutWildValues(dataset_, ranges[known_ - 1].end(), notes_)
                                             : std::nullopt;
    return cutWindows(tamed ? *tamed : dataset_, ranges, monitor_);
  }

  Snapshot paper(int t, Structure structure, int clusters) const {
    const Window& window = cut_.windows[t];
    if (dataset_.tracks()) return paperTracks(window, *dataset_.tracks(), 4 * clusters);
    if (dataset_.images()) return pixelDirections(window);
    if (structure == Structure::Compact) return paperMeasurements(window, scales_[t], rows_);
    return plainDirections(window, rows_);
  }

  Snapshot tuned(int t, Structure structure) const {
    const Window& window = cut_.windows[t];
    if (dataset_.tracks()) return tunedTracks(window, std::min(rows_ + 1, 21), t, monitor_);
    if (structure == Structure::Subspaces) return subspaceDirections(window, std::min(rows_, 64), monitor_);
    // Water varies in few ways from place to place, so a few components describe it.
    const bool water = dataset_.grid() != nullptr;
    return compactMeasurements(window, scales_[t], std::min(rows_, water ? 8 : 32) + 1, water, monitor_);
  }

  const Dataset& dataset_;
  const Monitor& monitor_;
  std::vector<std::string> notes_;
  int known_;
  Windows cut_;
  /// The number of values of a point in a window of the usual length.
  int rows_;
  std::vector<ChannelScale> scales_;
};

/// Cuts of a graph with no narrow places are arbitrary, so k-means takes over, with LSTM-ESCM's memory.
void steadyContinuum(Problem& problem, int known, const Monitor& monitor) {
  if (!fillsContinuum(problem, problem.snapshots.front().clusters, known, monitor)) return;
  parallelFor(static_cast<int>(problem.snapshots.size()), [&](int t) {
    problem.snapshots[t].steady = rememberedValues(problem, t, std::max(known, t + 1), monitor);
  });
  problem.notes.emplace_back(
      "No gap parts these clusters, so k-means cut the values, smoothed over time and over the graph.");
}

}  // namespace

Problem condition(const Dataset& dataset, std::span<const StepRange> ranges, Options& options,
                  const Monitor& monitor) {
  monitor.report("Preparing snapshots");
  const Conditioner conditioner(dataset, ranges, options, monitor);
  if (dataset.table() && options.structure == Structure::Auto)
    options.structure = conditioner.clearerStructure();
  const Structure structure = dataset.table()  ? options.structure
                              : dataset.grid() ? Structure::Compact
                                               : Structure::Subspaces;
  const bool automatic = *options.clusters == kAutoClusters;
  Problem problem;
  std::vector<int> counts(ranges.size(), *options.clusters);
  if (dataset.images()) {
    // The methods for images make their own features and neighbours; the network's head needs them given.
    problem = conditioner.make(Preset::Paper, structure);
    if (automatic) counts = {imageClusterCount(problem, monitor)};
    if (options.method == "lstm-escm" && options.preset == Preset::Tuned)
      problem = conditioner.make(Preset::Tuned, structure);
  } else {
    if (options.preset == Preset::Tuned || automatic) problem = conditioner.make(Preset::Tuned, structure);
    if (automatic)
      counts = chooseClusterCounts(problem,
                                   dataset.tracks()  ? kMotionCounts
                                   : dataset.table() ? kTableCounts
                                                     : kWaterCounts,
                                   conditioner.known(), monitor);
    if (options.preset == Preset::Paper) problem = conditioner.make(Preset::Paper, structure, counts.front());
  }
  for (std::size_t t = 0; t < counts.size(); ++t) {
    problem.snapshots[t].clusters = std::max(1, distinctColumns(problem.snapshots[t].plain, counts[t]));
  }
  if (dataset.table()) {
    problem.notes.emplace_back(
        structure == Structure::Compact
            ? "Clusters were taken to be compact groups, with each feature standardised."
            : "Clusters were taken to be subspaces through the origin.");
    if (structure == Structure::Compact && options.preset == Preset::Tuned && options.method == "lstm-escm")
      steadyContinuum(problem, conditioner.known(), monitor);
  }
  return problem;
}

}  // namespace escm
