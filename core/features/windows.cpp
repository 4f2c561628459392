#include "core/features/windows.h"

#include <algorithm>
#include <numeric>

#include "core/base/parallel.h"

namespace escm::core {
namespace {

bool presentIn(const Dataset& dataset, StepRange range, bool moving, int point) {
  int needed = moving ? 2 : 1;
  for (int step = range.first; step < range.end() && needed > 0; ++step) {
    if (dataset.seen(step, point)) --needed;
  }
  return needed == 0;
}

bool comesBefore(const Dataset& dataset, std::span<const Coordinate> places, int firstStep, int one,
                 int other) {
  for (const Coordinate& place : places) {
    if (place.values[one] != place.values[other]) return place.values[one] < place.values[other];
  }
  for (int step = firstStep; step < dataset.stepCount(); ++step) {
    if (dataset.seen(step, one) != dataset.seen(step, other)) return dataset.seen(step, one);
    const Matrix& values = dataset.steps[step];
    for (int channel = 0; channel < values.rows() && dataset.seen(step, one); ++channel) {
      if (values(channel, one) != values(channel, other))
        return values(channel, one) < values(channel, other);
    }
  }
  return false;
}

/// Interpolates between the steps seen. Beyond them a track keeps its velocity, and a measurement its value.
Eigen::Vector2i fillGaps(Eigen::Map<Matrix> series, bool moving) {
  int first = -1;
  int last = -1;
  for (int step = 0; step < series.cols(); ++step) {
    if (std::isnan(series(0, step))) continue;
    for (int gap = last + 1; last >= 0 && gap < step; ++gap) {
      const float share = static_cast<float>(gap - last) / static_cast<float>(step - last);
      series.col(gap) = (1 - share) * series.col(last) + share * series.col(step);
    }
    if (first < 0) first = step;
    last = step;
  }
  const float pace = moving ? 1 / static_cast<float>(last - first) : 0;
  for (int step = 0; step < series.cols(); ++step) {
    if (step >= first && step <= last) continue;
    const int edge = step < first ? first : last;
    series.col(step) =
        series.col(edge) + pace * static_cast<float>(step - edge) * (series.col(last) - series.col(first));
  }
  return {first, last + 1};
}

Window gatherWindow(const Dataset& dataset, StepRange range, bool moving, std::span<const int> origin) {
  Window window;
  window.channels = static_cast<int>(dataset.steps.front().rows());
  for (int identity = 0; identity < std::ssize(origin); ++identity) {
    if (presentIn(dataset, range, moving, origin[identity])) window.points.push_back(identity);
  }
  window.values.resize(range.count * window.channels, window.size());
  window.seen.resize(2, window.size());
  for (int column = 0; column < window.size(); ++column) {
    Eigen::Map<Matrix> series(window.values.col(column).data(), window.channels, range.count);
    for (int step = 0; step < range.count; ++step) {
      series.col(step) = dataset.steps[range.first + step].col(origin[window.points[column]]);
    }
    window.seen.col(column) = fillGaps(series, moving);
  }
  return window;
}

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

}  // namespace

Window joinedTracks(std::span<const Window> windows) {
  if (windows.size() == 1) return windows.front();
  Window joined{.points = {}, .values = {}, .seen = {}, .channels = windows.front().channels};
  Eigen::Index rows = 0;
  for (const Window& window : windows) {
    std::vector<int> more;
    std::ranges::set_union(joined.points, window.points, std::back_inserter(more));
    joined.points = std::move(more);
    rows += window.values.rows();
  }
  joined.values.setConstant(rows, joined.size(), NAN);
  rows = 0;
  for (const Window& window : windows) {
    for (int column = 0, there = 0; column < window.size(); ++column) {
      while (joined.points[there] != window.points[column]) ++there;
      const int first = window.channels * window.seen(0, column);
      const int count = window.channels * window.seen(1, column) - first;
      joined.values.col(there).segment(rows + first, count) = window.values.col(column).segment(first, count);
    }
    rows += window.values.rows();
  }
  joined.seen.resize(2, joined.size());
  for (int column = 0; column < joined.size(); ++column)
    joined.seen.col(column) =
        fillGaps({joined.values.col(column).data(), joined.channels, joined.steps()}, true);
  return joined;
}

Windows cutWindows(const Dataset& dataset, std::span<const StepRange> ranges, const WindowRules& rules,
                   const Monitor& monitor) {
  Windows cut{std::vector<Window>(ranges.size()), {}, {}, rules.known};
  std::vector<int> waiting(dataset.pointCount());
  std::iota(waiting.begin(), waiting.end(), 0);
  for (const StepRange range : ranges) {
    monitor.checkStop();
    const auto arrived = std::stable_partition(waiting.begin(), waiting.end(), [&](int point) {
      return !presentIn(dataset, range, rules.moving, point);
    });
    std::stable_sort(arrived, waiting.end(), [&](int one, int other) {
      return comesBefore(dataset, rules.places, range.first, one, other);
    });
    cut.origin.insert(cut.origin.end(), arrived, waiting.end());
    waiting.erase(arrived, waiting.end());
  }
  parallelFor(static_cast<int>(ranges.size()), [&](int t) {
    monitor.checkStop();
    cut.windows[t] = gatherWindow(dataset, ranges[t], rules.moving, cut.origin);
  });
  cut.ranges.assign(ranges.begin(), ranges.end());
  cut.scales = channelScales(cut.windows, rules.known);
  cut.rows = rules.length * cut.windows.front().channels;
  cut.places = Matrix::NullaryExpr(
      std::ssize(rules.places), std::ssize(cut.origin), [&](Eigen::Index axis, Eigen::Index identity) {
        return static_cast<float>(rules.places[axis].values[cut.origin[identity]]);
      });
  return cut;
}

}  // namespace escm::core
