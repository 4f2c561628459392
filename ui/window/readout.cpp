#include "ui/window/readout.h"

#include <fmt/core.h>

#include <cmath>

#include "core/io/workspace/saved_work.h"
#include "ui/panels/widgets.h"
#include "ui/plot/axes.h"

namespace escm {
namespace {

QString pointTitle(const Dataset& dataset, int point) {
  if (const GridGeometry* grid = dataset.grid()) {
    const auto [row, column] = grid->cells[point];
    return latitudeText(grid->latitude(row, column)) + "  " + longitudeText(grid->longitude(row, column));
  }
  const char* noun = dataset.tracks() ? "Track " : dataset.images() ? "Image " : "Point ";
  return noun +
         (dataset.pointNames.empty() ? QString::number(point + 1) : toQt(dataset.pointNames[point]).left(60));
}

/// The two channels that are on show, or else the first of each half: on grids, of each variable.
std::vector<int> channelsToRead(const Workspace& workspace) {
  const int count = static_cast<int>(workspace.dataset()->channels.size());
  auto [first, second] =
      workspace.plottedFeatures().value_or(std::array{0, workspace.dataset()->grid() ? count / 2 : 1});
  if (workspace.overlay() == Overlay::Field && workspace.field() != second) first = workspace.field();
  return first == second || count == 1 ? std::vector{first} : std::vector{first, second};
}

double meanAt(const Dataset& dataset, int channel, StepRange steps, int point) {
  double sum = 0;
  double count = 0;
  for (int step = steps.first; step < steps.end(); ++step) {
    if (!dataset.seen(step, point)) continue;
    sum += dataset.steps[step](channel, point);
    ++count;
  }
  return sum / count;
}

}  // namespace

QStringList pointReadout(const Workspace& workspace, Side side, int point) {
  const Dataset& dataset = *workspace.dataset();
  const SnapshotResult* snapshot = workspace.snapshot(side);
  const StepRange steps = snapshot && !dataset.tracks() ? snapshot->steps : StepRange{workspace.step(), 1};
  QStringList parts{pointTitle(dataset, point)};
  for (const int index :
       dataset.images() || isStandIn(dataset) ? std::vector<int>() : channelsToRead(workspace)) {
    const Channel& channel = dataset.channels[index];
    const double value = meanAt(dataset, index, steps, point);
    if (!std::isnan(value))
      parts << toQt(fmt::format("{} {:.4g} {}", channel.name, value, channel.unit)).trimmed();
  }
  if (!snapshot || snapshot->labels[point] == kNoLabel) return parts;
  parts << toQt(workspace.className(snapshot->labels[point]));
  if (!workspace.shown(side).truth)
    parts << "confidence " + QString::number(snapshot->confidence[point], 'f', 2);
  return parts;
}

}  // namespace escm
