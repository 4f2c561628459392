#include "ui/plot/pane_content.h"

#include <algorithm>
#include <cmath>

#include "core/cluster/matching.h"
#include "core/cluster/scores.h"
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

/// Empty if the content has all that its look needs.
QString whatIsMissing(const PaneContent& content) {
  const Overlay show = content.look.overlay;
  if ((show == Overlay::Truth || show == Overlay::Errors) && content.dataset->truth.empty()) {
    return "This data has no true labels";
  }
  if (show == Overlay::Truth || show == Overlay::Field) return {};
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
      break;
  }
  return colouring;
}

Key clusterKey(const Dataset& dataset, int clusters, const std::vector<std::string>& names) {
  return swatchKey(dataset, clusters,
                   [&](int label) { return QString::fromStdString(clusterName(dataset, names, label)); });
}

}  // namespace escm::ui
