#include <Eigen/LU>
#include <algorithm>
#include <cmath>

#include "core/base/errors.h"
#include "core/io/mat/mat_layouts.h"
#include "core/kinds/tracks/track_input.h"

namespace escm::io {
namespace {

/// Null unless it is 3 x points x frames.
const MatVariable* homogeneousTracks(const MatFile& file, const std::string& name) {
  const MatVariable* variable = file.find(name);
  return variable && variable->shape.size() == 3 && variable->shape[0] == 3 ? variable : nullptr;
}

/// Empty unless the third coordinate is 1 wherever a point is seen.
std::vector<Matrix> trackSteps(const MatFile& file, const MatVariable& tracks, const MatVariable* visible) {
  const Vector values = file.read(tracks);
  const auto points = static_cast<Eigen::Index>(tracks.shape[1]);
  if (visible && visible->shape != std::vector{tracks.shape[1], tracks.shape[2]}) {
    throw Error("{}: {} does not match {}.", file.path().string(), visible->describe(), tracks.describe());
  }
  const Vector seen = visible ? file.read(*visible) : Vector();
  std::vector<Matrix> steps(tracks.shape[2], Matrix::Constant(2, points, NAN));
  for (Eigen::Index i = 0; i < values.size() / 3; ++i) {
    const Eigen::Vector3f position = values.segment<3>(3 * i);
    if (!position.allFinite() || position.z() == 0 || (visible && seen[i] == 0)) continue;
    if (std::abs(position.z() - 1) > 1e-4F) return {};
    steps[i / points].col(i % points) << position.x(), position.y();
  }
  return steps;
}

/// 0 if the file does not give it.
int statedCount(const MatFile& file, const std::string& name, float most) {
  const MatVariable* variable = file.find(name);
  const float count = variable && variable->count() == 1 ? file.read(*variable)[0] : 0;
  return count >= 1 && count <= most ? static_cast<int>(count) : 0;
}

TrackGeometry statedGeometry(const MatFile& file, const std::string& prefix, TrackGeometry geometry) {
  const int width = statedCount(file, prefix + "width", core::kLargestPicture);
  const int height = statedCount(file, prefix + "height", core::kLargestPicture);
  if (width > 0 && height > 0) geometry = pictureGeometry(width, height);
  geometry.firstFrame = std::max(statedCount(file, "firstFrame", 1e9F) - 1, 0);
  if (const MatVariable* k = file.find(prefix + "K"); k && k->count() == 9) {
    const Eigen::Matrix3d inverse = Eigen::Matrix3d(file.read(*k).reshaped(3, 3).cast<double>()).inverse();
    if (inverse.allFinite()) geometry.normalisation = inverse;
  }
  return geometry;
}

/// Hopkins' x with no y beside it is given a picture to be drawn in.
TrackGeometry spreadOverPicture(std::vector<Matrix>& steps) {
  const Eigen::Array2f half(320, 240);
  for (Matrix& step : steps) step = (step.array() + 1).colwise() * half;
  return pictureGeometry(640, 480);
}

}  // namespace

std::optional<Dataset> readMatTracks(const MatFile& file) {
  const auto sparse = std::ranges::find_if(
      file.variables(), [](const MatVariable& variable) { return variable.name.ends_with("ySparse"); });
  const bool gapped = sparse != file.variables().end();
  const std::string prefix = gapped ? sparse->name.substr(0, sparse->name.rfind("ySparse")) : "";
  const MatVariable* tracks = homogeneousTracks(file, gapped ? sparse->name : "y");
  if (!tracks) tracks = homogeneousTracks(file, "x");

  Dataset dataset;
  if (tracks) dataset.steps = trackSteps(file, *tracks, file.find(prefix + "visibleSparse"));
  if (dataset.steps.empty()) {
    if (!gapped && !(tracks && file.find("K"))) return std::nullopt;
    throw Error("{}: {} must be 3 x points x frames, with 1 as the third coordinate.", file.path().string(),
                gapped ? sparse->describe() : tracks->describe());
  }
  if (!core::makeTracks(dataset))
    throw Error("{}: no point of {} is ever seen.", file.path().string(), tracks->name);

  const auto isNormalised = [](const Matrix& step) { return !(step.array().abs() >= 2).any(); };
  dataset.geometry = tracks->name == "x" && std::ranges::all_of(dataset.steps, isNormalised)
                         ? spreadOverPicture(dataset.steps)
                         : statedGeometry(file, prefix, dataset.as<TrackGeometry>());
  readMatTruth(file, file.find(gapped ? prefix + "GtLabel" : "s"),
               gapped ? ZeroLabel::IsUnlabelled : ZeroLabel::IsClassUnlessRare, dataset);
  return dataset;
}

}  // namespace escm::io
