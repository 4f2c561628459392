#include <algorithm>

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/io/mat/mat_layouts.h"
#include "core/kinds/tracks/track_input.h"

namespace escm::io {
namespace {

/// Whether the file says which positions are hidden.
bool addHidden(const MatFile& file, const MatVariable& array, core::PositionArray& positions) {
  for (const MatVariable& variable : file.variables()) {
    const std::optional<core::Sight> sight = core::sightNamed(variable.field());
    if (!sight) continue;
    if (2 * variable.count() != array.count()) {
      if (!isNamedAsTracks(array)) continue;
      throw Error("{}: {} does not match {}.", file.path().string(), variable.describe(), array.describe());
    }
    const auto rows = static_cast<Eigen::Index>(variable.shape[variable.shape[0] == 1 ? 1 : 0]);
    positions.hiddenShape = {rows, positions.values.size() / 2 / rows};
    for (const float value : file.read(variable)) positions.hidden.push_back(core::isHidden(*sight, value));
    return true;
  }
  return false;
}

}  // namespace

bool isNamedAsTracks(const MatVariable& array) {
  return std::ranges::count(split("tracks pred_tracks trajectories trajs", ' '), lowerCase(array.field())) >
         0;
}

std::optional<Dataset> readMatPositions(const MatFile& file, const MatVariable& array) {
  const std::optional<std::array<Eigen::Index, 3>> shape = array.cubeShape();
  if (!shape || std::ranges::count(*shape, 2) == 0) return std::nullopt;
  core::PositionArray positions{*shape, file.read(array)};
  const bool declared = addHidden(file, array, positions) || isNamedAsTracks(array);
  Dataset dataset;
  dataset.steps = core::smoothestSteps(positions);
  if (dataset.steps.empty() || !(declared || core::movesLikeTracks(dataset.steps))) return std::nullopt;
  dataset.notes.push_back(fmt::format(
      "Read {} as {} tracks in {} frames.{}", array.describe(), dataset.pointCount(), dataset.stepCount(),
      isNamedAsTracks(array) ? "" : fmt::format(" For plain features, give --variables {}.", array.name)));
  if (!core::makeTracks(dataset))
    throw Error("{}: no point of {} is ever seen.", file.path().string(), array.name);
  return dataset;
}

}  // namespace escm::io
