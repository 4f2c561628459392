#include "ui/research/sweep.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/run/sides.h"

namespace escm {
namespace {

class RunningMean {
 public:
  void add(double value) {
    if (std::isnan(value)) return;
    sum_ += value;
    ++count_;
  }
  std::optional<double> value() const { return count_ > 0 ? std::optional(sum_ / count_) : std::nullopt; }

 private:
  double sum_ = 0;
  double count_ = 0;
};

/// NaN if the values do not vary.
double shareBetweenClusters(const Vector& values, const Labels& labels, int clusters) {
  const auto counted = [&](int point) { return labels[point] != kNoLabel && !std::isnan(values[point]); };
  std::vector<RunningMean> centres(clusters);
  RunningMean centre;
  for (int point = 0; point < values.size(); ++point) {
    if (!counted(point)) continue;
    centres[labels[point]].add(values[point]);
    centre.add(values[point]);
  }
  double within = 0;
  double total = 0;
  for (int point = 0; point < values.size(); ++point) {
    if (!counted(point)) continue;
    within += std::pow(values[point] - centres[labels[point]].value().value_or(0), 2);
    total += std::pow(values[point] - centre.value().value_or(0), 2);
  }
  return total > 0 ? 1 - within / total : std::nan("");
}

}  // namespace

Quality qualityOf(const Dataset& dataset, const Result& result) {
  RunningMean explained;
  RunningMean confidence;
  RunningMean changed;
  const Labels* before = nullptr;
  const bool compact = dataset.grid() || (dataset.table() && result.used.structure != Structure::Subspaces);
  for (const SnapshotResult& snapshot : result.snapshots) {
    for (const float value : snapshot.confidence) confidence.add(value);
    for (int channel = 0; compact && channel < std::ssize(dataset.channels); ++channel) {
      explained.add(shareBetweenClusters(meanDuring(dataset, channel, snapshot.steps), snapshot.labels,
                                         result.clusters));
    }
    for (std::size_t point = 0; before && point < before->size(); ++point) {
      const int was = (*before)[point];
      if (was != kNoLabel && snapshot.labels[point] != kNoLabel)
        changed.add(was != snapshot.labels[point] ? 1 : 0);
    }
    before = &snapshot.labels;
  }
  return {result.score, explained.value(), confidence.value().value_or(0), changed.value()};
}

std::vector<const OptionSpec*> sweptOptions(const Dataset& dataset, const Options& settings) {
  std::vector<const OptionSpec*> options;
  for (const char* name : {"lambda", "hidden", "window", "clusters", "epochs", "aols-l", "seed"}) {
    const OptionSpec& option = optionNamed(name);
    const bool matters = option.group == OptionGroup::Data ? optionAffects(option, kindName(dataset))
                                                           : optionMatters(option, settings);
    if (!matters) continue;
    // Without true labels, the first question is how many clusters there are.
    options.insert(option.name == "clusters" && dataset.truth.empty() ? options.begin() : options.end(),
                   &option);
  }
  return options;
}

std::string suggestedValues(const OptionSpec& option, const Dataset& dataset, const Options& used) {
  std::vector<double> values;
  const auto around = [&](double centre, std::initializer_list<double> factors, double most) {
    for (const double factor : factors) {
      const double value = option.type == OptionType::Real ? centre * factor : std::round(centre * factor);
      if (value >= option.minimum && value <= most && std::ranges::count(values, value) == 0)
        values.push_back(value);
    }
  };
  if (option.name == "lambda") {
    around(used.lambda.value_or(0) > 0 ? used.lambda.value_or(0) : 0.1, {0, 0.01, 0.1, 1, 10, 100},
           option.maximum);
  } else if (option.name == "hidden") {
    around(used.hidden.value_or(16), {0.25, 0.5, 1, 2, 4}, option.maximum);
  } else if (option.name == "epochs") {
    around(std::max(used.epochs.value_or(0), 8), {0, 0.25, 0.5, 1, 2}, option.maximum);
  } else if (option.name == "window") {
    around(used.window.value_or(6), {0.25, 0.5, 0.75, 1, 1.5, 2}, dataset.stepCount());
    if (dataset.tracks()) std::erase(values, 1);
  } else if (option.name == "clusters" && used.clusters.value_or(0) > 8) {
    around(used.clusters.value_or(0), {0.5, 0.75, 1, 1.25, 1.5}, option.maximum);
  } else if (option.name == "clusters") {
    values = {2, 3, 4, 5, 6, 7, 8};
  } else {
    values = {1, 2, 3, 4, 5};
  }
  return fmt::format("{:g}", fmt::join(values, ", "));
}

}  // namespace escm
