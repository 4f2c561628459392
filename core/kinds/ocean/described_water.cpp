#include "core/kinds/ocean/described_water.h"

#include "core/base/decompose.h"
#include "core/base/product.h"
#include "core/cluster/mixture.h"
#include "core/kinds/ocean/levels.h"

namespace escm::core {

Matrix meansOfWindow(const Window& window) {
  Eigen::MatrixXd sums = Eigen::MatrixXd::Zero(window.channels, window.size());
  for (int column = 0; column < window.size(); ++column) {
    for (int row = 0; row < window.values.rows(); row += window.channels) {
      for (int channel = 0; channel < window.channels; ++channel)
        sums(channel, column) += window.values(row + channel, column);
    }
  }
  return (sums / window.steps()).cast<float>();
}

DescribedWater describeWater(const Dataset& dataset, const Windows& windows) {
  const std::span known(windows.windows.data(), windows.known);
  DescribedWater water{{dataset.channels}, {}, {}, {0}};
  for (const Window& window : known) {
    for (const int identity : window.points) water.points.push_back(windows.origin[identity]);
    water.starts.push_back(static_cast<int>(water.points.size()));
  }
  if (water.points.empty())
    throw Error(AtFault{"from"}, "The first window of {} holds no cells to define classes by.", dataset.name);
  Matrix values(std::ssize(dataset.channels), std::ssize(water.points));
  for (int t = 0; t < windows.known; ++t)
    values.middleCols(water.starts[t], known[t].size()) = meansOfWindow(known[t]);

  Eigen::VectorXd shares = cellAreas(dataset.as<GridGeometry>())(water.points);
  shares /= shares.sum();
  water.frame.offset = (values.cast<double>() * shares).cast<float>();
  values.colwise() -= water.frame.offset;
  const Eigen::MatrixXd weighted = values.cast<double>() * shares.cwiseSqrt().asDiagonal();
  const Eigen::MatrixXd covariance = weighted * weighted.transpose();
  // A channel that varies only by rounding says nothing.
  const Eigen::ArrayXd deviation = covariance.diagonal().array().sqrt();
  const Eigen::VectorXd scale = (deviation > 1e-6 * water.frame.offset.array().abs().cast<double>())
                                    .select(channelShares(dataset).sqrt() / deviation, 0);
  const Eigenpairs pairs = symmetricEigenpairs(scale.asDiagonal() * covariance * scale.asDiagonal());
  water.frame.projection =
      (pairs.vectors.leftCols(componentsToKeep(pairs.values)).transpose() * scale.asDiagonal()).cast<float>();
  water.cells = {product(water.frame.projection, values),
                 (shares * static_cast<double>(shares.size())).cast<float>()};
  return water;
}

}  // namespace escm::core
