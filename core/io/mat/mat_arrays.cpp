#include <algorithm>
#include <cmath>

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/io/mat/mat_layouts.h"
#include "core/kinds/wild_values.h"

namespace escm::io {
namespace {

void numberChannels(Dataset& dataset, std::string_view noun) {
  for (Eigen::Index row = 0; row < dataset.steps.front().rows(); ++row) {
    dataset.channels.push_back({fmt::format("{} {}", noun, row + 1)});
  }
}

const MatVariable* labelVariable(const MatFile& file) {
  for (const std::string_view name : {"gnd", "labels", "label", "truth", "s"}) {
    for (const MatVariable& variable : file.variables()) {
      if (variable.count() > 1 && lowerCase(variable.field()) == name) return &variable;
    }
  }
  return nullptr;
}

Dataset tableOfSteps(const MatFile& file, const MatVariable& array, std::vector<Matrix> steps) {
  Dataset dataset;
  dataset.steps = std::move(steps);
  int incomplete = 0;
  bool anySeen = false;
  for (Matrix& step : dataset.steps) {
    for (auto point : step.colwise()) {
      if (point.allFinite()) {
        anySeen = true;
        continue;
      }
      incomplete += point.array().isNaN().all() ? 0 : 1;
      point.setConstant(NAN);
    }
  }
  if (!anySeen) throw Error("{}: no point of {} has all its values.", file.path().string(), array.describe());
  if (incomplete > 0) {
    dataset.notes.push_back(fmt::format(
        "In {} cases a point has a missing or infinite value, and counts as absent.", incomplete));
  }
  numberChannels(dataset, "feature");
  core::dropAbsurdValues(dataset);
  readMatTruth(file, labelVariable(file), ZeroLabel::IsClass, dataset);
  return dataset;
}

}  // namespace

Dataset readMatRows(const MatFile& file, const MatVariable& rows) {
  constexpr int kSmallestImage = 8;
  const auto count = static_cast<Eigen::Index>(rows.shape[0]);
  std::vector<Matrix> steps(1);
  Matrix& points = steps.front();
  points = Eigen::Map<const Matrix>(file.read(rows).data(), count, static_cast<Eigen::Index>(rows.extent(1)))
               .transpose();
  const auto side = static_cast<int>(std::lround(std::sqrt(points.rows())));
  if (side < kSmallestImage || side * side != points.rows())
    return tableOfSteps(file, rows, std::move(steps));

  if (!points.allFinite()) {
    throw Error("{}: {} has pixels that are NaN or infinite.", file.path().string(), rows.describe());
  }
  const float black = std::min(points.minCoeff(), 0.0F);
  const float brightest = points.maxCoeff();
  const float white = black == 0 && brightest > 1 ? std::max(brightest, 255.0F) : std::max(brightest, 1.0F);
  points = (points.array() - black) / (white - black);

  Dataset dataset;
  dataset.geometry = ImageGeometry{side, side};
  dataset.steps = std::move(steps);
  numberChannels(dataset, "pixel");
  readMatTruth(file, labelVariable(file), ZeroLabel::IsClass, dataset);
  return dataset;
}

Dataset readMatArray(const MatFile& file, const MatVariable& array, bool chose) {
  const bool mayBeTracks = !chose || isNamedAsTracks(array);
  if (std::optional<Dataset> tracks = mayBeTracks ? readMatPositions(file, array) : std::nullopt) {
    readMatTruth(file, labelVariable(file), ZeroLabel::IsClass, *tracks);
    return *std::move(tracks);
  }
  const auto cube = array.cubeShape();
  if (array.shape.size() > 3 && !cube) {
    throw Error("{}: {} is not features x points x time.", file.path().string(), array.describe());
  }
  const Vector values = file.read(array);
  const auto features = cube ? (*cube)[0] : static_cast<Eigen::Index>(array.extent(0));
  const auto points = cube ? (*cube)[1] : static_cast<Eigen::Index>(array.extent(1));
  std::vector<Matrix> steps;
  for (Eigen::Index first = 0; first < values.size(); first += features * points) {
    steps.emplace_back(Eigen::Map<const Matrix>(&values[first], features, points));
  }
  Dataset table = tableOfSteps(file, array, std::move(steps));
  table.notes.insert(
      table.notes.begin(),
      fmt::format("Read {} as features x points x time.{}", array.describe(),
                  cube && std::ranges::count(*cube, 2) > 0 ? " If it holds tracks, name it tracks." : ""));
  return table;
}

}  // namespace escm::io
