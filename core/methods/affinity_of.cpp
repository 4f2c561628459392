#include "core/base/knob.h"
#include "core/methods/method.h"

namespace escm {
namespace {

/// The factor that gives the points a mean degree of 1 once the links are made symmetric.
float toUnitDegree(const SparseMatrix& links) {
  const float sum = links.coeffs().abs().sum();
  return sum > 0 ? static_cast<float>(links.cols()) / (2 * sum) : 0;
}

}  // namespace

Affinity affinityOf(const SparseMatrix& coefficients, const SparseMatrix& neighbours,
                    const Matrix& background) {
  if (neighbours.size() == 0) return {symmetrised(coefficients)};
  SparseMatrix learned(neighbours.rows(), neighbours.cols());
  learned.reserve(coefficients.nonZeros());
  learned = coefficients.cwiseAbs().cwiseProduct(neighbours);
  const float share = KNOB(SHARE, 0.7);
  SparseMatrix links(neighbours.rows(), neighbours.cols());
  links.reserve(neighbours.nonZeros());
  links = share * toUnitDegree(learned) * learned +
          (learned.nonZeros() > 0 ? 1 - share : 1) * toUnitDegree(neighbours) * neighbours;
  return {symmetrised(links), background};
}

Affinity affinityOf(const SparseMatrix& coefficients, const Snapshot& snapshot) {
  return affinityOf(coefficients, snapshot.neighbours, snapshot.background);
}

Partition partitionOf(const Affinity& affinity, const Snapshot& snapshot, int seed, const Monitor& monitor) {
  if (snapshot.continuous)
    return filteredPartition(affinity, snapshot.plain, snapshot.clusters, seed, monitor);
  return spectralPartition(affinity, snapshot.clusters, seed, monitor);
}

}  // namespace escm
