#include "ui/window/readout.h"

#include <fmt/core.h>

#include <cmath>

#include "ui/panels/widgets.h"
#include "ui/views/kind_interface.h"

namespace escm::ui {
namespace {

QString pointTitle(const Dataset& dataset, int point) {
  if (const auto title = interfaceOf(dataset).pointTitle) return title(dataset, point);
  const QString noun = toQt(capitalised(core::kindOf(dataset).nouns.point)) + ' ';
  return noun +
         (dataset.pointNames.empty() ? QString::number(point + 1) : toQt(dataset.pointNames[point]).left(60));
}

/// The two channels that are on show, or else the kind's own choice.
std::vector<int> channelsToRead(const Workspace& workspace) {
  const auto secondChannel = interfaceOf(*workspace.dataset()).secondChannel;
  if (!secondChannel) return {};
  const int count = static_cast<int>(workspace.dataset()->channels.size());
  auto [first, second] =
      workspace.plottedFeatures().value_or(std::array{0, secondChannel(*workspace.dataset())});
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
  const StepRange steps =
      snapshot && !core::kindOf(dataset).moves ? snapshot->steps : StepRange{workspace.step(), 1};
  QStringList parts{pointTitle(dataset, point)};
  for (const int index : channelsToRead(workspace)) {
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

}  // namespace escm::ui
