#include "core/methods/lstm/head.h"

#include <algorithm>
#include <cmath>

#include "core/base/columns.h"
#include "core/base/parallel.h"

namespace escm::core {

Head::Head(Wiring wired, int pointCount, int hidden, Eigen::MatrixXi chosen)
    : wiring(wired),
      points(pointCount),
      hiddenSize(hidden),
      candidates(std::move(chosen)),
      weights{FloatBuffer(weightsPerPoint() * pointCount)} {}

void initialise(Head& head, Random& random, const Monitor& monitor) {
  const double outputs = static_cast<double>(head.points) * (head.points - 1);
  const auto bound = static_cast<float>(std::sqrt(6 / (head.hiddenSize + outputs)));
  const std::uint64_t seed = random.next();
  const std::size_t tileSize = static_cast<std::size_t>(head.hiddenSize + 1) * kTile;
  parallelBlocks(head.points, 16, [&](int first, int count) {
    monitor.checkStop();
    const std::span<float> block =
        head.weights.value.span().subspan(first * head.weightsPerPoint(), count * head.weightsPerPoint());
    fillUniform(block, bound, seed + first);
    for (std::size_t end = tileSize; end <= block.size(); end += tileSize) {
      std::ranges::fill(block.subspan(end - kTile, kTile), 0);
    }
  });
}

Head withMorePoints(const Head& head, int points) {
  Head grown(Wiring::AllPairs, points, head.hiddenSize);
  for (int point = 0; point < head.points; ++point) {
    std::copy_n(head.weights.value.data() + point * head.weightsPerPoint(), head.weightsPerPoint(),
                grown.weights.value.data() + point * grown.weightsPerPoint());
  }
  return grown;
}

SparseMatrix coefficientsOf(const Head& head, const Vector& hidden, const Snapshot& snapshot,
                            const Monitor& monitor) {
  const std::vector<int> columns = columnsByIdentity(snapshot.points, head.points);
  Matrix input = Matrix::Zero(kExampleGroup, head.hiddenSize + 1);
  input.row(0) << hidden.transpose(), 1;
  const TiledLayer layer{head.tiles(), head.hiddenSize + 1, kExampleGroup, input.data()};
  return buildColumns(snapshot.size(), [&] {
    return [&, output = Matrix(head.tiles() * kTile, kExampleGroup)](int column,
                                                                     std::vector<Entry>& entries) mutable {
      monitor.checkStop();
      const int point = snapshot.points[column];
      layerForward(layer, head.weights.value.data() + point * head.weightsPerPoint(), output.data());
      for (int i = 0; i < output.rows(); ++i) {
        const int atom = head.atom(point, i);
        if (atom >= 0 && columns[atom] >= 0) entries.push_back({columns[atom], output(i, 0)});
      }
    };
  });
}

}  // namespace escm::core
