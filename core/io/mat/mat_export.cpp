#include "core/io/mat/mat_export.h"

#include <Eigen/LU>
#include <cmath>

#include "core/base/memory.h"
#include "core/io/command_line.h"
#include "core/io/mat/mat_writer.h"
#include "core/kinds/kind.h"

namespace escm::io {

void writeResultMat(const std::filesystem::path& target, const Dataset& dataset, const Result& result) {
  const auto count = std::ssize(result.snapshots);
  Eigen::MatrixXd labels(dataset.pointCount(), count);
  Eigen::MatrixXd confidence(dataset.pointCount(), count);
  Eigen::MatrixXd steps(count, 2);
  std::vector<const SparseMatrix*> coefficients;
  for (int index = 0; index < count; ++index) {
    const SnapshotResult& snapshot = result.snapshots[index];
    for (int point = 0; point < dataset.pointCount(); ++point) {
      labels(point, index) = snapshot.labels[point] + 1;
      confidence(point, index) = snapshot.confidence[point];
    }
    steps.row(index) << snapshot.steps.first + 1, snapshot.steps.end();
    coefficients.push_back(&snapshot.coefficients);
  }
  writeMatFile(target, MatStorage::Plain, [&](MatWriter& writer) {
    writer.matrix("labels", labels);
    writer.matrix("confidence", confidence);
    writer.sparseCells("coefficients", coefficients);
    if (hasProbabilities(result)) {
      Eigen::MatrixXd chances = Eigen::MatrixXd::Zero(dataset.pointCount(), result.clusters * count);
      for (int index = 0; index < count; ++index) {
        const Matrix& own = result.snapshots[index].probabilities;
        if (own.size() > 0)
          chances.middleCols(index * result.clusters, result.clusters) = own.transpose().cast<double>();
      }
      writer.array("probabilities",
                   {std::size_t(chances.rows()), std::size_t(result.clusters), result.snapshots.size()},
                   chances.data());
    }
    writer.matrix("steps", steps);
    for (const core::Coordinate& place : core::placesOf(dataset))
      writer.array(place.name, {place.values.size(), 1}, place.values.data());
    writer.text("command", runCommandLine(dataset, result.options));
    writer.number("simulated", dataset.simulated ? 1 : 0);
    if (!dataset.credit.empty()) writer.text("credit", dataset.credit);
  });
}

void writeTracksMat(const std::filesystem::path& target, const Dataset& dataset) {
  const TrackGeometry& geometry = dataset.as<TrackGeometry>();
  const std::vector<std::size_t> shape{3, static_cast<std::size_t>(dataset.pointCount()),
                                       dataset.steps.size()};
  const auto count = static_cast<Eigen::Index>(shape[1] * shape[2]);
  requireMemory(24.0 * static_cast<double>(count), "Saving the tracks", "Follow fewer frames or points.");
  Eigen::Matrix3Xd positions = Eigen::Matrix3Xd::Constant(3, count, NAN);
  Eigen::Index column = 0;
  for (const Matrix& step : dataset.steps) {
    for (const auto pixel : step.colwise()) {
      if (!pixel.hasNaN()) positions.col(column) << pixel.x(), pixel.y(), 1;
      ++column;
    }
  }
  writeMatFile(target, MatStorage::Compressed, [&](MatWriter& writer) {
    writer.array("y", shape, positions.data());
    for (auto position : positions.colwise()) position = geometry.normalisation * position;
    writer.array("x", shape, positions.data());
    writer.matrix("K", geometry.normalisation.inverse());
    writer.number("width", geometry.width);
    writer.number("height", geometry.height);
    writer.number("points", dataset.pointCount());
    writer.number("frames", dataset.stepCount());
    writer.number("firstFrame", geometry.firstFrame + 1);
  });
}

}  // namespace escm::io
