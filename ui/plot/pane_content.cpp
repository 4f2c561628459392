#include "ui/plot/pane_content.h"

#include <algorithm>
#include <cmath>

#include "core/cluster/matching.h"
#include "core/cluster/scores.h"
#include "core/kinds/anomalies.h"
#include "ui/plot/kind_drawing.h"

namespace escm::ui {
namespace {

Key swatchKey(const Dataset& dataset, int count, const std::function<QString(int)>& nameOf) {
  const bool shaped = drawingOf(dataset).shapedMarkers;
  Key key;
  for (int label = 0; label < count; ++label) {
    key.entries.push_back(
        {nameOf(label), clusterColour(label).rgb(), shaped ? std::optional(label) : std::nullopt});
  }
  return key;
}

QString trueClassName(const Dataset& dataset, int label) {
  return label < std::ssize(dataset.truthNames) ? QString::fromStdString(dataset.truthNames[label])
                                                : QString("True class %1").arg(label + 1);
}

/// Every point that is there in grey, for the other colourings to start from.
Colouring plainColouring(const PaneContent& content, const Theme& theme) {
  const Dataset& dataset = *content.dataset;
  const SnapshotResult* snapshot = content.snapshot();
  Colouring colouring;
  colouring.groups = snapshot ? snapshot->labels : Labels(dataset.pointCount(), kNoLabel);
  colouring.colours.resize(dataset.pointCount());
  for (int point = 0; point < dataset.pointCount(); ++point) {
    if (colouring.groups[point] != kNoLabel || dataset.seen(content.step, point)) {
      colouring.colours[point] = theme.muted.rgb();
    }
  }
  return colouring;
}

void colourByGroup(Colouring& colouring) {
  std::vector<QRgb> palette;
  for (std::size_t point = 0; point < colouring.groups.size(); ++point) {
    const int group = colouring.groups[point];
    while (std::ssize(palette) <= group)
      palette.push_back(clusterColour(static_cast<int>(palette.size())).rgb());
    if (group != kNoLabel && colouring.colours[point] != 0) colouring.colours[point] = palette[group];
  }
}

void colourByValue(Colouring& colouring, const Vector& values, const ColourScale& scale) {
  for (int point = 0; point < values.size(); ++point) {
    if (std::isfinite(values[point])) colouring.colours[point] = scale.colourOf(values[point]);
  }
  colouring.key.scale = scale;
}

/// Marks the points that have both labels and differ in them.
void markDifferences(Colouring& colouring, const Labels& first, const Labels& second, const QString& verb) {
  core::Differences found = core::differences(first, second);
  colouring.remark = QString("%1 of %2 %3").arg(found.points.size()).arg(found.compared).arg(verb);
  colouring.marked = std::move(found.points);
}

void markMistakes(Colouring& colouring, const PaneContent& content) {
  const Labels truth = truthDuring(*content.dataset, content.steps());
  markDifferences(colouring, core::matchedTo(colouring.groups, truth), truth, "wrong");
}

/// Marked points keep their cluster's colour, and the rest stay grey.
void colourMarked(Colouring& colouring, const PaneContent& content, const QString& rest, const Theme& theme) {
  for (const int point : colouring.marked)
    colouring.colours[point] = clusterColour(colouring.groups[point]).rgb();
  colouring.key = clusterKey(*content.dataset, content.result->clusters, content.look.classNames);
  colouring.key.entries.insert(colouring.key.entries.begin(), {rest, theme.muted.rgb()});
}

void colourByAnomaly(Colouring& colouring, const PaneContent& content) {
  const Dataset& dataset = *content.dataset;
  const core::Anomalies anomalies(dataset, content.look.channel, dataset.stepCount());
  // One scale for all dates, from windows of this length across the record.
  constexpr int kWindows = 6;
  constexpr double kDeviations = 3;
  const int length = content.steps().count;
  double squares = 0;
  double count = 0;
  for (int index = 0; index < kWindows; ++index) {
    const Eigen::ArrayXd values =
        anomalies.meanDuring({index * (dataset.stepCount() - length) / (kWindows - 1), length})
            .cast<double>();
    squares += values.isNaN().select(0, values).square().sum();
    count += static_cast<double>(values.isFinite().count());
  }
  const double reach = squares > 0 ? kDeviations * std::sqrt(squares / count) : 1;
  colourByValue(
      colouring, anomalies.meanDuring(content.steps()),
      {ColourMap::Balance, -reach, reach, "Anomaly of " + channelLabel(dataset, content.look.channel), true});
  colouring.outlined = true;
  colouring.remark =
      anomalies.removesSeasons() ? "Against the record's mean for the season" : "Against the record's mean";
}

void colourGainsAndLosses(Colouring& colouring, const PaneContent& content, const Theme& theme) {
  const SnapshotResult& before = content.result->snapshots[snapshotAt(*content.result, content.since)];
  const int label = content.look.channel;
  const ColourScale signs{ColourMap::Balance, -1, 1};
  const std::array colours{theme.muted.rgb(), signs.colourOf(0.6), signs.colourOf(-0.6),
                           theme.faintText.rgb()};
  for (std::size_t point = 0; point < before.labels.size(); ++point) {
    const int now = colouring.groups[point];
    const int then = before.labels[point];
    if (now != kNoLabel && then != kNoLabel)
      colouring.colours[point] = colours.at((now == label ? 1 : 0) + (then == label ? 2 : 0));
  }
  colouring.key.entries = {
      {"Gained", colours[1]}, {"Lost", colours[2]}, {"Kept", colours[3]}, {"Other classes", colours[0]}};
  colouring.remark = QString::fromStdString(
      fmt::format("{}, against {}", clusterName(*content.dataset, content.look.classNames, label),
                  core::describeSteps(*content.dataset, before.steps)));
}

/// Empty if the content has all that its look needs.
QString whatIsMissing(const PaneContent& content) {
  const Overlay show = content.look.overlay;
  if ((show == Overlay::Truth || show == Overlay::Errors) && content.dataset->truth.empty()) {
    return "This data has no true labels";
  }
  if (show == Overlay::Truth || specOf(show).of == OverlayOf::Channel) return {};
  if (!content.snapshot()) return "Not clustered yet";
  if (show == Overlay::Disagreement && !content.other) return "Disagreement needs a result in both panes";
  if (show == Overlay::Changed && snapshotAt(*content.result, content.step) == 0) {
    return "Nothing comes before the first snapshot";
  }
  return {};
}

}  // namespace

const SnapshotResult* PaneContent::snapshot() const {
  return result && !result->snapshots.empty() ? &result->snapshots[snapshotAt(*result, step)] : nullptr;
}

StepRange PaneContent::steps() const {
  const SnapshotResult* shown = snapshot();
  return shown ? shown->steps : StepRange{step, 1};
}

Colouring colouringOf(const PaneContent& content, const Theme& theme) {
  if (!content.dataset) return {};
  const Dataset& dataset = *content.dataset;
  Colouring colouring = plainColouring(content, theme);
  colouring.remark = whatIsMissing(content);
  if (!colouring.remark.isEmpty()) return colouring;

  switch (content.look.overlay) {
    case Overlay::Clusters:
      colourByGroup(colouring);
      colouring.key = clusterKey(dataset, content.result->clusters, content.look.classNames);
      if (drawingOf(dataset).sortsByCluster && !dataset.truth.empty()) markMistakes(colouring, content);
      break;
    case Overlay::Truth:
      colouring.groups = truthDuring(dataset, content.steps());
      colourByGroup(colouring);
      colouring.key = swatchKey(dataset, trueClassCount(dataset),
                                [&](int label) { return trueClassName(dataset, label); });
      break;
    case Overlay::Confidence:
      // Surer points stand out more from the ground, in either theme.
      colourByValue(colouring, content.snapshot()->confidence,
                    {theme.dark ? ColourMap::Haline : ColourMap::Deep, 0, 1, "Confidence"});
      break;
    case Overlay::Errors:
      markMistakes(colouring, content);
      for (const int point : colouring.marked) colouring.colours[point] = theme.alarm.rgb();
      colouring.key.entries = {{"Right, or no true label", theme.muted.rgb()}, {"Wrong", theme.alarm.rgb()}};
      break;
    case Overlay::Disagreement: {
      const Labels& theirs = content.other->snapshots[snapshotAt(*content.other, content.step)].labels;
      markDifferences(colouring, colouring.groups, core::matchedTo(theirs, colouring.groups), "disputed");
      colourMarked(colouring, content, "Agreed", theme);
      break;
    }
    case Overlay::Changed: {
      const Labels& before = content.result->snapshots[snapshotAt(*content.result, content.step) - 1].labels;
      markDifferences(colouring, colouring.groups, before, "changed");
      colourMarked(colouring, content, "Unchanged", theme);
      break;
    }
    case Overlay::Field:
      colourByValue(colouring, meanDuring(dataset, content.look.channel, content.steps()),
                    scaleOfChannel(dataset, content.look.channel));
      colouring.outlined = true;
      break;
    case Overlay::Anomaly:
      colourByAnomaly(colouring, content);
      break;
    case Overlay::GainedAndLost:
      colourGainsAndLosses(colouring, content, theme);
      break;
  }
  return colouring;
}

Key clusterKey(const Dataset& dataset, int clusters, const std::vector<std::string>& names) {
  return swatchKey(dataset, clusters,
                   [&](int label) { return QString::fromStdString(clusterName(dataset, names, label)); });
}

}  // namespace escm::ui
