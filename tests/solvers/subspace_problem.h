#pragma once

#include <numeric>

#include "core/base/components.h"
#include "core/base/random.h"
#include "core/features/problem.h"

namespace escm::test {

inline Matrix gaussianMatrix(int rows, int columns, Random& random) {
  Matrix matrix(rows, columns);
  for (float& value : matrix.reshaped()) value = random.normal();
  return matrix;
}

/// Points near three 3-dimensional subspaces of 12 dimensions; identity i lies in subspace i % 3.
inline Snapshot subspaceSnapshot(int firstIdentity, int count, float noise, Random& random) {
  Snapshot snapshot;
  snapshot.clusters = 3;
  snapshot.points.resize(count);
  std::iota(snapshot.points.begin(), snapshot.points.end(), firstIdentity);
  const Matrix bases = unitColumns(gaussianMatrix(12, 9, random));
  snapshot.plain = noise * gaussianMatrix(12, count, random);
  for (int i = 0; i < count; ++i) {
    snapshot.plain.col(i) +=
        unitColumns(bases.middleCols(snapshot.points[i] % 3 * 3, 3) * gaussianMatrix(3, 1, random));
  }
  snapshot.features = unitColumns(snapshot.plain);
  return snapshot;
}

}  // namespace escm::test
