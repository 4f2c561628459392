#include "core/cluster/affinity.h"

#include <algorithm>

#include "core/base/columns.h"

namespace escm::core {

SparseMatrix symmetrised(const SparseMatrix& coefficients) {
  const SparseMatrix transposed = coefficients.transpose();
  SparseMatrix sum(coefficients.rows(), coefficients.cols());
  sum.reserve(2 * coefficients.nonZeros());
  sum = coefficients.cwiseAbs() + transposed.cwiseAbs();
  return sum;
}

SparseMatrix strongestInColumns(const SparseMatrix& matrix, int count) {
  return buildColumns(static_cast<int>(matrix.cols()), [&] {
    return [&](int column, std::vector<Entry>& entries) {
      for (SparseMatrix::InnerIterator entry(matrix, column); entry; ++entry) {
        if (entry.value() != 0) entries.push_back({entry.index(), entry.value()});
      }
      keepStrongest(entries, count);
    };
  });
}

Affinity affinityAmongNeighbours(const SparseMatrix& coefficients, const SparseMatrix& neighbours,
                                 const Matrix& background) {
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

double shareWithinClusters(const Affinity& affinity, const Labels& labels) {
  if (labels.empty()) return 0;
  double within = 0;
  double all = 0;
  Eigen::MatrixXd factorSums = Eigen::MatrixXd::Zero(affinity.factor.rows(), std::ranges::max(labels) + 1);
  for (int point = 0; point < affinity.size(); ++point) {
    for (SparseMatrix::InnerIterator link(affinity.sparse, point); link; ++link) {
      all += link.value();
      if (labels[link.index()] == labels[point]) within += link.value();
    }
    if (affinity.factor.size() > 0)
      factorSums.col(labels[point]) += affinity.factor.col(point).cast<double>();
  }
  all += factorSums.rowwise().sum().squaredNorm();
  return all > 0 ? (within + factorSums.squaredNorm()) / all : 0;
}

}  // namespace escm::core
