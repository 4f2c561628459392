#include "core/methods/sparse/admm.h"

#include "core/base/decompose.h"
#include "core/base/product.h"
#include "core/methods/sparse/kernels.h"

namespace escm::core {

AdmmSolver::AdmmSolver(const Matrix& atoms, float fitWeight, float mu)
    : rotated_(Matrix::Zero(paddedCount(static_cast<int>(atoms.cols())), atoms.rows())),
      threshold_(1 / fitWeight) {
  const Eigenpairs axes = symmetricEigenpairs(product(atoms, atoms, Transpose::Right).cast<double>());
  multiply(atoms, axes.vectors.cast<float>(), rotated_.topRows(atoms.cols()), Transpose::Left);
  inverse_ = (axes.values.cast<float>().array() + mu).inverse();
}

std::vector<Entry> AdmmSolver::solve(const Target& target) const {
  constexpr int kSteps = 200;
  const int size = static_cast<int>(rotated_.rows()), rank = static_cast<int>(rotated_.cols());
  // The sparse coefficients are start + dual throughout.
  Vector start = Vector::Zero(size), dual = start, fitted(size), explained(rank);
  std::vector<WeightedColumn> columns(rank + 1, {start.data(), 1});
  for (int step = 0; step < kSteps; ++step) {
    dotColumns(rotated_.data(), rank, start.data(), size, explained.data());
    for (int axis = 0; axis < rank; ++axis) {
      columns[axis] = {rotated_.col(axis).data(),
                       inverse_[axis] * (rotated_(target.atom, axis) - explained[axis])};
    }
    sumColumns(columns, size, fitted.data());
    shrinkAndReflect(fitted.data(), target.usable.data(), threshold_, size, dual.data(), start.data());
  }
  std::vector<Entry> terms;
  for (int atom = 0; atom < size; ++atom) {
    if (const float weight = start[atom] + dual[atom]; weight != 0) terms.push_back({atom, weight});
  }
  return terms;
}

}  // namespace escm::core
