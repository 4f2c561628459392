#include "core/methods/sparse/greedy.h"

#include <algorithm>
#include <cmath>

namespace escm::core {

float GreedySolver::add(const Matrix& gram, int atom) {
  const int size = static_cast<int>(gram.rows()), known = static_cast<int>(chosen_.size());
  const float scale = 1 / std::sqrt(outside_[atom]);
  columns_.assign(1, {gram.col(atom).data(), scale});
  for (int i = 0; i < known; ++i) columns_.push_back({along_.col(i).data(), -scale * along_(atom, i)});
  sumColumns(columns_, size, along_.col(known).data());
  along_(atom, known) = 1 / scale;
  const float gain = correlations_[atom] * scale;
  removeDirection(along_.col(known).data(), gain, size, correlations_.data(), outside_.data());
  outside_[atom] = 0;
  chosen_.push_back({atom, gain});
  return gain * gain;
}

std::vector<Entry> GreedySolver::solve(const Target& target, const Vector& opening) {
  constexpr float kExplained = 1e-6F, kLeastScore = 1e-12F;
  const int size = static_cast<int>(target.gram.rows());
  along_.resize(size, std::min(size, settings_.rounds * settings_.atomsPerRound));
  scores_.resize(size);
  correlations_ = target.gram.col(target.atom);
  outside_ = target.usable;
  chosen_.clear();

  float residual = correlations_[target.atom];
  for (int round = 0; round < settings_.rounds && residual > kExplained; ++round) {
    const Vector& guide = round == 0 && opening.size() > 0 ? opening : correlations_;
    scoreAtoms(guide.data(), outside_.data(), settings_.leastSquares, size, scores_.data());
    for (int pick = 0; pick < settings_.atomsPerRound && residual > kExplained; ++pick) {
      const int atom = takeBestScore(scores_.data(), size, kLeastScore);
      if (atom < 0) break;
      if (outside_[atom] > kLeastOutside) residual -= add(target.gram, atom);
    }
  }

  // Back substitution turns components on the directions into weights on the atoms.
  std::vector<Entry> terms = chosen_;
  for (int i = static_cast<int>(terms.size()) - 1; i >= 0; --i) {
    terms[i].value /= along_(terms[i].row, i);
    for (int j = 0; j < i; ++j) terms[j].value -= along_(terms[i].row, j) * terms[i].value;
  }
  return terms;
}

}  // namespace escm::core
