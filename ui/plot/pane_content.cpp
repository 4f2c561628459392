#include "ui/plot/pane_content.h"

#include <algorithm>
#include <cmath>

#include "core/cluster/matching.h"

namespace escm {
namespace {

Key swatchKey(const Dataset& dataset, int count, const std::function<QString(int)>& nameOf) {
  const bool shaped = dataset.tracks() || dataset.table();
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
  int compared = 0;
  for (int point = 0; point < std::ssize(first); ++point) {
    if (first[point] == kNoLabel || second[point] == kNoLabel) continue;
    ++compared;
    if (first[point] != second[point]) colouring.marked.push_back(point);
  }
  colouring.remark = QString("%1 of %2 %3").arg(colouring.marked.size()).arg(compared).arg(verb);
}

void markMistakes(Colouring& colouring, const PaneContent& content) {
  const Labels truth = truthDuring(*content.dataset, content.steps());
  markDifferences(colouring, matchedTo(colouring.groups, truth), truth, "wrong");
}

/// Marked points keep their cluster's colour, and the rest stay grey.
void colourMarked(Colouring& colouring, const PaneContent& content, const QString& rest, const Theme& theme) {
  for (const int point : colouring.marked)
    colouring.colours[point] = clusterColour(colouring.groups[point]).rgb();
  colouring.key = clusterKey(*content.dataset, content.result->clusters, content.look.classNames);
  colouring.key.entries.insert(colouring.key.entries.begin(), {rest, theme.muted.rgb()});
}

/// Empty if the content has all that its look needs.
QString whatIsMissing(const PaneContent& content) {
  const Show show = content.look.show;
  if ((show == Show::Truth || show == Show::Errors) && content.dataset->truth.empty()) {
    return "This data has no true labels";
  }
  if (show == Show::Truth || show == Show::Field) return {};
  if (!content.snapshot()) return "Not clustered yet";
  if (show == Show::Disagreement && !content.other) return "Disagreement needs a result in both panes";
  if (show == Show::Change && snapshotAt(*content.result, content.step) == 0) {
    return "Nothing comes before the first snapshot";
  }
  return {};
}

}  // namespace

int snapshotAt(const Result& result, int step) {
  const auto holder =
      std::partition_point(result.snapshots.begin(), result.snapshots.end() - 1,
                           [step](const SnapshotResult& one) { return one.steps.end() <= step; });
  return static_cast<int>(holder - result.snapshots.begin());
}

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

  switch (content.look.show) {
    case Show::Clusters:
      colourByGroup(colouring);
      colouring.key = clusterKey(dataset, content.result->clusters, content.look.classNames);
      if (dataset.images() && !dataset.truth.empty()) markMistakes(colouring, content);
      break;
    case Show::Truth:
      colouring.groups = truthDuring(dataset, content.steps());
      colourByGroup(colouring);
      colouring.key = swatchKey(dataset, trueClassCount(dataset),
                                [&](int label) { return trueClassName(dataset, label); });
      break;
    case Show::Confidence:
      // Surer points stand out more from the ground, in either theme.
      colourByValue(colouring, content.snapshot()->confidence,
                    {theme.dark ? ColourMap::Haline : ColourMap::Deep, 0, 1, "Confidence"});
      break;
    case Show::Errors:
      markMistakes(colouring, content);
      for (const int point : colouring.marked) colouring.colours[point] = theme.alarm.rgb();
      colouring.key.entries = {{"Right, or no true label", theme.muted.rgb()}, {"Wrong", theme.alarm.rgb()}};
      break;
    case Show::Disagreement: {
      const Labels& theirs = content.other->snapshots[snapshotAt(*content.other, content.step)].labels;
      markDifferences(colouring, colouring.groups, matchedTo(theirs, colouring.groups), "disputed");
      colourMarked(colouring, content, "Agreed", theme);
      break;
    }
    case Show::Change: {
      const Labels& before = content.result->snapshots[snapshotAt(*content.result, content.step) - 1].labels;
      markDifferences(colouring, colouring.groups, before, "changed");
      colourMarked(colouring, content, "Unchanged", theme);
      break;
    }
    case Show::Field:
      colourByValue(colouring, meanDuring(dataset, content.look.channel, content.steps()),
                    scaleOfChannel(dataset, content.look.channel));
      break;
  }
  return colouring;
}

QString className(const Dataset& dataset, const std::vector<std::string>& names, int label) {
  if (label < std::ssize(names) && !names[label].empty()) return QString::fromStdString(names[label]);
  return QString(dataset.grid() ? "Class %1" : "Cluster %1").arg(label + 1);
}

Key clusterKey(const Dataset& dataset, int clusters, const std::vector<std::string>& names) {
  return swatchKey(dataset, clusters, [&](int label) { return className(dataset, names, label); });
}

}  // namespace escm
