#include "core/methods/method.h"

namespace escm {

Affinity affinityOf(const SparseMatrix& coefficients, const SparseMatrix& neighbours,
                    const Matrix& background) {
  if (neighbours.size() == 0) return {symmetrised(coefficients)};
  SparseMatrix links = neighbours;
  links.makeCompressed();
  links.coeffs() = links.coeffs().square().square();
  // The coefficients' magnitudes, in the places of the links.
  Eigen::ArrayXf learned = Eigen::ArrayXf::Zero(links.nonZeros());
  for (int point = 0; point < links.cols(); ++point) {
    SparseMatrix::InnerIterator coefficient(coefficients, point);
    for (int link = links.outerIndexPtr()[point]; link < links.outerIndexPtr()[point + 1]; ++link) {
      while (coefficient && coefficient.index() < links.innerIndexPtr()[link]) ++coefficient;
      if (coefficient && coefficient.index() == links.innerIndexPtr()[link])
        learned[link] = std::abs(coefficient.value());
    }
  }

  // The learned links alone break into pieces, so they get this share of a mean degree of 1.
  constexpr float kLearnedShare = 0.8F;
  const float learnedSum = (learned * links.coeffs()).sum();
  const float share = learnedSum > 0 ? kLearnedShare : 0;
  if (const float sum = links.coeffs().sum(); sum > 0) {
    const float half = static_cast<float>(links.cols()) / 2;
    links.coeffs() *= half * (learned * (share > 0 ? share / learnedSum : 0) + (1 - share) / sum);
  }
  return {symmetrised(links), background};
}

Affinity affinityOf(const SparseMatrix& coefficients, const Snapshot& snapshot) {
  return affinityOf(coefficients, snapshot.neighbours, snapshot.background);
}

Partition partitionOf(const Affinity& affinity, const Snapshot& snapshot, int seed, const Monitor& monitor) {
  if (snapshot.continuous)
    return filteredPartition(affinity, snapshot.plain, {2, 0}, snapshot.clusters, seed, monitor);
  // A table's few points have far neighbours, so a longer walk would pull its tails in.
  if (snapshot.steady.size() > 0)
    return filteredPartition(affinity, snapshot.steady, {1, 0.5F}, snapshot.clusters, seed, monitor);
  const bool tuned = snapshot.neighbours.size() > 0;
  return spectralPartition(affinity, snapshot.clusters, seed, monitor, tuned);
}

}  // namespace escm
