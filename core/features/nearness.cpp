#include "core/features/nearness.h"

#include <algorithm>
#include <cmath>
#include <nanoflann.hpp>

#include "core/base/columns.h"
#include "core/base/random.h"
#include "core/cluster/affinity.h"

namespace escm::core {
namespace {

constexpr int kKernelRank = 96;
constexpr float kKernelTolerance = 0.01F;

// NOLINTBEGIN(readability-identifier-naming): nanoflann's names
struct Cloud {
  const Matrix& points;

  std::size_t kdtree_get_point_count() const { return points.cols(); }
  float kdtree_get_pt(std::uint32_t point, std::size_t axis) const {
    return points(static_cast<int>(axis), point);
  }
  bool kdtree_get_bbox(auto& /*box*/) const { return false; }
};
// NOLINTEND(readability-identifier-naming)

}  // namespace

SparseMatrix nearestNeighbours(const Matrix& points, int count, const Monitor& monitor) {
  const int size = static_cast<int>(points.cols());
  if (size == 0) return {};
  const Cloud cloud{points};
  const nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Adaptor<float, Cloud>, Cloud> tree(
      static_cast<int>(points.rows()), cloud, nanoflann::KDTreeSingleIndexAdaptorParams(24));
  // Small sets are searched exactly. In large ones any near neighbours will do, and exact search grows as
  // N^2.
  const nanoflann::SearchParams slack(0, size > 4096 ? 3 : 0);
  const int wanted = std::min(count + 1, size);
  return buildColumns(size, [&] {
    return [&, found = std::vector<std::uint32_t>(wanted), squares = std::vector<float>(wanted)](
               int point, std::vector<Entry>& entries) mutable {
      monitor.checkStop();
      nanoflann::KNNResultSet<float, std::uint32_t> nearest(wanted);
      nearest.init(found.data(), squares.data());
      tree.findNeighbors(nearest, points.col(point).data(), slack);
      const float scale = 2 * squares[nearest.size() - 1] + 1e-12F;
      for (std::size_t i = 0; i < nearest.size(); ++i) {
        const auto other = static_cast<int>(found[i]);
        if (other != point) entries.push_back({other, std::exp(-squares[i] / scale)});
      }
    };
  });
}

int pieceCount(const SparseMatrix& neighbours) {
  constexpr int kNearest = 7;
  constexpr int kSmallestPiece = 4;
  // The fringe of a large cluster always sheds a few small pieces.
  constexpr int kMostPieces = 1000;
  SparseMatrix nearest = strongestInColumns(neighbours, kNearest);
  // Equal points say only that the values were rounded.
  nearest.prune(
      [](Eigen::Index /*row*/, Eigen::Index /*column*/, float similarity) { return similarity < 1; });
  const SparseMatrix mutual = nearest.cwiseProduct(SparseMatrix(nearest.transpose()));
  const int size = static_cast<int>(mutual.cols());
  std::vector<bool> reached(size);
  int pieces = 0;
  for (int start = 0; start < size; ++start) {
    if (reached[start]) continue;
    reached[start] = true;
    std::vector piece{start};
    for (std::size_t next = 0; next < piece.size(); ++next) {
      for (SparseMatrix::InnerIterator link(mutual, piece[next]); link; ++link) {
        if (!reached[link.index()]) piece.push_back(link.index());
        reached[link.index()] = true;
      }
    }
    pieces += std::ssize(piece) >= std::max(kSmallestPiece, size / kMostPieces) ? 1 : 0;
  }
  return pieces;
}

Matrix kernelFactor(const Matrix& features, float sharpness, const Monitor& monitor) {
  Matrix factor(features.cols(), kKernelRank);
  Vector unexplained = Vector::Ones(features.cols());
  Random random(0);
  int rank = 0;
  for (; rank < kKernelRank && unexplained.sum() > kKernelTolerance * static_cast<float>(features.cols());
       ++rank) {
    monitor.checkStop();
    const int pivot = random.weighted(unexplained, unexplained.sum());
    Vector column =
        (sharpness * ((features.transpose() * features.col(pivot)).array() - 1)).max(-30.0F).exp();
    column.noalias() -= factor.leftCols(rank) * factor.row(pivot).head(rank).transpose();
    factor.col(rank) = column / std::sqrt(std::max(column[pivot], 1e-4F));
    unexplained = (unexplained - factor.col(rank).cwiseAbs2()).cwiseMax(0);
  }
  return factor.leftCols(rank).transpose();
}

}  // namespace escm::core
