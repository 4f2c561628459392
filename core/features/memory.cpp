#include "core/features/memory.h"

#include <algorithm>
#include <cmath>

#include "core/base/columns.h"
#include "core/base/quantile.h"

namespace escm::core {
namespace {

/// The most snapshots that one remembers, itself included. It keeps the cost linear in the record's length.
constexpr int kMemorySpan = 16;
constexpr int kRememberedNeighbours = 64;
/// If even the median point kept less than this, the other snapshot is simply unlike the present one.
constexpr float kChanceOverlap = 0.1F;

using Weights = Eigen::Matrix<float, kMemorySpan, Eigen::Dynamic>;

/// Another snapshot, as seen from the present one.
struct Recollection {
  const Snapshot* then;
  /// For each present column, that snapshot's; and the reverse. -1 where the point is absent.
  std::vector<int> there;
  std::vector<int> here;
};

/// For each point, the cosine between its neighbours now and then, among the points that both snapshots hold.
Vector neighboursKept(const SparseMatrix& present, const Recollection& memory) {
  Vector kept = Vector::Zero(present.cols());
  Vector now = Vector::Zero(present.cols());
  for (int point = 0; point < present.cols(); ++point) {
    if (memory.there[point] < 0) continue;
    float nowSquare = 0;
    for (SparseMatrix::InnerIterator link(present, point); link; ++link) {
      now[link.index()] = link.value();
      if (memory.there[link.index()] >= 0) nowSquare += link.value() * link.value();
    }
    float thenSquare = 0;
    float overlap = 0;
    for (SparseMatrix::InnerIterator link(memory.then->neighbours, memory.there[point]); link; ++link) {
      const int other = memory.here[link.index()];
      if (other < 0) continue;
      thenSquare += link.value() * link.value();
      overlap += link.value() * now[other];
    }
    if (overlap > 0) kept[point] = overlap / std::sqrt(nowSquare) / std::sqrt(thenSquare);
    for (SparseMatrix::InnerIterator link(present, point); link; ++link) now[link.index()] = 0;
  }
  return kept;
}

/// Full trust for a point that kept half as much as the median point, and falling fast below that.
Vector trustIn(const SparseMatrix& present, const Recollection& memory) {
  Vector kept = neighboursKept(present, memory);
  std::vector<float> shared;
  for (int point = 0; point < kept.size(); ++point) {
    if (memory.there[point] >= 0) shared.push_back(kept[point]);
  }
  if (shared.empty()) return kept;
  const float enough = std::max(quantileOf(shared, 0.5) / 2, kChanceOverlap);
  return (kept / enough).array().min(1.0F).square().square();
}

/// The snapshots that one remembers, and how far each point trusts each.
std::pair<std::vector<Recollection>, Weights> recollect(const Problem& problem, int t, int end,
                                                        const Monitor& monitor) {
  const Snapshot& present = problem.snapshots[t];
  const int first = std::max(0, std::min(t - kMemorySpan / 2, end - kMemorySpan));
  std::vector<Recollection> memories;
  Weights trust = Weights::Zero(kMemorySpan, present.size());
  for (int other = first; other < std::min(end, first + kMemorySpan); ++other) {
    monitor.checkStop();
    const Snapshot& then = problem.snapshots[other];
    memories.push_back({&then, columnsIn(then, present), columnsIn(present, then)});
    if (other == t) {
      trust.row(other - first).setOnes();
    } else {
      trust.row(other - first) = trustIn(present.neighbours, memories.back());
    }
  }
  return {std::move(memories), std::move(trust)};
}

}  // namespace

Matrix rememberedValues(const Problem& problem, int t, int end, const Monitor& monitor) {
  const Matrix& present = problem.snapshots[t].plain;
  auto [memories, trust] = recollect(problem, t, end, monitor);
  Matrix sum = Matrix::Zero(present.rows(), present.cols());
  for (int m = 0; m < std::ssize(memories); ++m) {
    const Matrix& then = memories[m].then->plain;
    if (then.rows() != present.rows()) trust.row(m).setZero();
    if (trust.row(m).sum() == 0) continue;
    Matrix changes = Matrix::Zero(present.rows(), present.cols());
    for (int point = 0; point < present.cols(); ++point) {
      if (trust(m, point) > 0) changes.col(point) = then.col(memories[m].there[point]) - present.col(point);
    }
    // Less the drift that all share, which would part the points that remember from those that do not.
    const Vector drift = changes * trust.row(m).transpose() / trust.row(m).sum();
    sum += (changes.colwise() - drift) * trust.row(m).asDiagonal();
  }
  return present + sum * trust.colwise().sum().cwiseInverse().asDiagonal();
}

SparseMatrix remembered(const Problem& problem, int t, int end, const Monitor& monitor) {
  const Snapshot& present = problem.snapshots[t];
  const auto recollected = recollect(problem, t, end, monitor);
  const std::vector<Recollection>& memories = recollected.first;
  const Weights& trust = recollected.second;
  return buildColumns(present.size(), [&] {
    monitor.checkStop();
    return [&, tally = Tally(present.size())](int point, std::vector<Entry>& entries) mutable {
      for (int m = 0; m < std::ssize(memories); ++m) {
        const Recollection& memory = memories[m];
        const float own = trust(m, point);
        if (own == 0) continue;
        for (SparseMatrix::InnerIterator link(memory.then->neighbours, memory.there[point]); link; ++link) {
          const int other = memory.here[link.index()];
          if (other >= 0) tally[other] += own * trust(m, other) * link.value();
        }
      }
      tally.moveTo(entries);
      for (Entry& entry : entries) entry.value /= trust.col(point).dot(trust.col(entry.row));
      keepStrongest(entries, kRememberedNeighbours);
    };
  });
}

}  // namespace escm::core
