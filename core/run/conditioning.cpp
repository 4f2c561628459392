#include "core/run/conditioning.h"

#include <algorithm>

#include "core/base/parallel.h"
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

class Conditioner {
 public:
  Conditioner(const Dataset& dataset, std::span<const StepRange> ranges, const Options& options,
              const Monitor& monitor)
      : dataset_(dataset),
        monitor_(monitor),
        cut_(cutWindows(dataset, ranges, monitor)),
        known_(snapshotsKnownAtStart(static_cast<int>(ranges.size()), options)),
        rows_(*options.window * cut_.windows.front().channels) {
    if (dataset.grid() || dataset.table()) scales_ = channelScales(cut_.windows, known_);
  }

  int known() const { return known_; }

  /// The problem of the first `count` windows, or of all. `clusters` matters to the paper's tracks alone.
  Problem make(Preset preset, Structure structure, int clusters = 0, int count = 0) const {
    Problem problem;
    problem.snapshots.resize(count > 0 ? count : cut_.windows.size());
    problem.origin = cut_.origin;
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
    if (rows_ < 3) return Structure::Compact;
    const auto clarity = [&](Structure structure) {
      const Problem problem = make(Preset::Tuned, structure, 0, std::min(known_, 3));
      return evidenceForCounts(problem, kMeasurementCounts, 0, static_cast<int>(problem.snapshots.size()),
                               monitor_)
          .maxCoeff();
    };
    return clarity(Structure::Subspaces) > 1.2F * clarity(Structure::Compact) ? Structure::Subspaces
                                                                              : Structure::Compact;
  }

 private:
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
  Windows cut_;
  int known_;
  /// The number of values of a point in a window of the usual length.
  int rows_;
  std::vector<ChannelScale> scales_;
};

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
      counts = chooseClusterCounts(problem, dataset.tracks() ? kMotionCounts : kMeasurementCounts,
                                   conditioner.known(), monitor);
    if (options.preset == Preset::Paper) problem = conditioner.make(Preset::Paper, structure, counts.front());
  }
  for (std::size_t t = 0; t < counts.size(); ++t) {
    problem.snapshots[t].clusters = std::clamp(problem.snapshots[t].size(), 1, counts[t]);
  }
  return problem;
}

}  // namespace escm
