#include "core/methods/sparse/lasso.h"

#include <Eigen/Jacobi>
#include <algorithm>
#include <cmath>

namespace escm::core {
namespace {

/// Keeps the factor defined when active atoms are dependent; it is just above the Gram matrix's rounding.
constexpr double kLassoRidge = 1e-5;

}  // namespace

std::vector<int> LassoSolver::likelyEntrants(const Target& target, float threshold) {
  constexpr size_t kPoolSize = 16;
  const int size = static_cast<int>(target.gram.rows());
  columns_.assign(1, {target.gram.col(target.atom).data(), 1});
  for (const Active& active : active_) {
    columns_.push_back({target.gram.col(active.atom).data(), static_cast<float>(-active.weight)});
  }
  sumColumns(columns_, size, correlations_.data());
  scoreAtoms(correlations_.data(), target.usable.data(), false, size, scores_.data());
  for (const Active& active : active_) scores_[active.atom] = 0;
  std::vector<int> pool;
  while (pool.size() < kPoolSize) {
    const int atom = takeBestScore(scores_.data(), size, threshold * threshold);
    if (atom < 0) break;
    pool.push_back(atom);
  }
  return pool;
}

bool LassoSolver::enter(const Target& target, int atom, double sign, double penalty) {
  const int count = static_cast<int>(active_.size());
  if (count == factor_.cols()) {
    factor_.conservativeResize(2 * count + 16, 2 * count + 16);
    optimum_.resize(factor_.cols());
  }
  auto column = factor_.col(count);
  for (int i = 0; i < count; ++i) {
    column[i] =
        (target.gram(atom, active_[i].atom) - factor_.col(i).head(i).dot(column.head(i))) / factor_(i, i);
  }
  const double outside = target.gram(atom, atom) + kLassoRidge - column.head(count).squaredNorm();
  if (outside < kLassoRidge / 2) return false;
  column[count] = std::sqrt(outside);
  active_.push_back({atom, sign, 0, target.gram(atom, target.atom) - sign * penalty});
  return true;
}

void LassoSolver::leave(int place) {
  active_.erase(active_.begin() + place);
  const int count = static_cast<int>(active_.size());
  for (int i = place; i < count; ++i) factor_.col(i).head(i + 2) = factor_.col(i + 1).head(i + 2);
  for (int i = place; i < count; ++i) {
    Eigen::JacobiRotation<double> rotation;
    rotation.makeGivens(factor_(i, i), factor_(i + 1, i));
    factor_.middleCols(i, count - i).applyOnTheLeft(i, i + 1, rotation.adjoint());
  }
}

void LassoSolver::descend() {
  while (true) {
    const int count = static_cast<int>(active_.size());
    for (int i = 0; i < count; ++i) {
      optimum_[i] = (active_[i].pull - factor_.col(i).head(i).dot(optimum_.head(i))) / factor_(i, i);
    }
    for (int i = count - 1; i >= 0; --i) {
      optimum_[i] /= factor_(i, i);
      optimum_.head(i) -= optimum_[i] * factor_.col(i).head(i);
    }
    double step = 1;
    int leaving = -1;
    for (int i = 0; i < count; ++i) {
      if (optimum_[i] * active_[i].sign >= 0) continue;
      const double reach = active_[i].weight / (active_[i].weight - optimum_[i]);
      if (reach < step) step = reach, leaving = i;
    }
    for (int i = 0; i < count; ++i) active_[i].weight += step * (optimum_[i] - active_[i].weight);
    if (leaving < 0) return;
    leave(leaving);
  }
}

std::vector<Entry> LassoSolver::solve(const Target& target, float penalty) {
  constexpr int kMostScans = 100;
  // Only noise takes more, and at a cost that grows as their cube.
  constexpr size_t kMostAtoms = 256;
  const float threshold = penalty * 1.001F + 1e-6F;
  correlations_.resize(target.gram.rows());
  scores_.resize(target.gram.rows());
  active_.clear();

  bool changed = true;
  for (int scan = 0; changed && scan < kMostScans && active_.size() < kMostAtoms; ++scan) {
    changed = false;
    for (const int atom : likelyEntrants(target, threshold)) {
      double correlation = target.gram(atom, target.atom);
      for (const Active& active : active_) correlation -= active.weight * target.gram(atom, active.atom);
      if (std::abs(correlation) <= threshold) continue;
      if (!enter(target, atom, std::copysign(1.0, correlation), penalty)) continue;
      descend();
      changed = true;
    }
  }

  std::vector<Entry> terms;
  terms.reserve(active_.size());
  for (const Active& active : active_) terms.push_back({active.atom, static_cast<float>(active.weight)});
  return terms;
}

}  // namespace escm::core
