#include "core/cluster/odds_cut.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "core/base/components.h"
#include "core/cluster/matching.h"
#include "core/cluster/scores.h"

namespace escm::core {
namespace {

/// Only links with log-odds above this have much affinity, so that a few doubtful ones cannot join two
/// bodies.
constexpr float kSureLogOdds = 5;
/// Groups with few links between them count as if they had one more, with these log-odds.
constexpr float kUnlinkedLogOdds = -3;
/// Groups are one cluster if the mean log-odds between them are above this.
constexpr float kJoiningLogOdds = -1;

}  // namespace

struct OddsCut::Groups {
  Labels labels;
  Eigen::ArrayXi sizes;
  Matrix sums;
  Matrix links;

  Groups(Labels given, int count, const SparseMatrix& logOdds)
      : labels(std::move(given)),
        sizes(Eigen::ArrayXi::Zero(count)),
        sums(Matrix::Zero(count, count)),
        links(sums) {
    for (int point = 0; point < logOdds.cols(); ++point) {
      ++sizes[labels[point]];
      for (SparseMatrix::InnerIterator link(logOdds, point); link; ++link) {
        sums(labels[link.index()], labels[point]) += link.value();
        ++links(labels[link.index()], labels[point]);
      }
    }
  }

  int count() const { return static_cast<int>((sizes > 0).count()); }
  /// That of a cluster, which is less if all are few.
  int fewest() const { return std::clamp(sizes.sum() / (10 * count()), 1, kFewestInCluster); }

  /// Joins the two groups that most likely belong together, if their mean log-odds are above `least`. One
  /// that is too small joins first.
  bool joinLikeliest(float least) {
    std::tuple best(false, least, -1, -1);
    for (int one = 0; one < sizes.size(); ++one) {
      for (int other = 0; other < one; ++other) {
        const int smaller = std::min(sizes[one], sizes[other]);
        if (smaller == 0) continue;
        const float mean = (sums(one, other) + kUnlinkedLogOdds) / (links(one, other) + 1);
        best = std::max(best, std::tuple(smaller < fewest(), mean, one, other));
      }
    }
    const auto [few, mean, from, into] = best;
    if (from < 0) return false;
    std::ranges::replace(labels, from, into);
    sizes[into] += std::exchange(sizes[from], 0);
    for (Matrix* table : {&sums, &links}) {
      table->row(into) += table->row(from);
      table->col(into) += table->col(from);
      table->row(from).setZero();
      table->col(from).setZero();
    }
    return true;
  }
};

OddsCut::OddsCut(const SparseMatrix& logOdds, int clusters, const Monitor& monitor)
    : clusters_(std::min(clusters, static_cast<int>(logOdds.cols()))), monitor_(monitor) {
  const SparseMatrix back = logOdds.transpose();
  logOdds_ = logOdds.binaryExpr(
      back, [](float one, float other) { return (one + other) * (one * other != 0 ? 0.5F : 1); });
  logOdds_.coeffs() = logOdds_.coeffs().min(20).max(-20);
  affinity_.sparse = logOdds_;
  affinity_.sparse.coeffs() = (1 + (kSureLogOdds - logOdds_.coeffs()).exp()).inverse().square();
  if (logOdds.cols() == 0) return;
  // All pairs are linked faintly, so that a few stray points cannot pass for a cluster.
  const auto size = static_cast<float>(logOdds.cols());
  affinity_.factor.setConstant(1, logOdds.cols(), std::sqrt(1e-3F * (affinity_.sparse.sum() + 1e-6F)) / size);
  spectrum_ = leadingSpectrum(affinity_, clusters_, monitor);
}

/// Each group is led by the point that the leaders before it span least (Damle, Minden and Ying 2019).
OddsCut::Groups OddsCut::spectralGroups(int count) const {
  monitor_.checkStop();
  const Matrix directions = spectrum_.vectors.topRows(count).transpose();
  Matrix rest = directions;
  Matrix leaders(count, count);
  for (int group = 0; group < count; ++group) {
    int leader = 0;
    rest.rowwise().squaredNorm().maxCoeff(&leader);
    leaders.col(group) = directions.row(leader).normalized();
    const Vector along = rest.row(leader).normalized();
    rest -= (rest * along) * along.transpose();
  }
  const Matrix likeness = leaders.transpose() * directions.transpose();
  Labels labels(directions.rows());
  for (int point = 0; point < likeness.cols(); ++point) likeness.col(point).maxCoeff(&labels[point]);
  return {std::move(labels), count, logOdds_};
}

/// Moves each point to the cluster that it has most affinity with, unless it is the last of its own. Returns
/// the margins by which they chose.
Vector OddsCut::settle(Labels& labels, int count) const {
  std::vector<int> sizes = clusterSizes(labels, count);
  Vector margins(labels.size());
  Vector pull(count);
  for (int round = 0, moved = 1; round < 3 && moved > 0; ++round) {
    moved = 0;
    for (int point = 0; point < std::ssize(labels); ++point) {
      pull.setZero();
      for (SparseMatrix::InnerIterator link(affinity_.sparse, point); link; ++link)
        pull[labels[link.index()]] += link.value();
      if (int best = 0; pull.maxCoeff(&best) > pull[labels[point]] && sizes[labels[point]] > 1) {
        --sizes[std::exchange(labels[point], best)];
        ++sizes[best];
        ++moved;
      }
      // A little is added to both sides, so that a point with no likely link is not sure.
      const float own = std::exchange(pull[labels[point]], 0);
      margins[point] = std::max(0.0F, 1 - (pull.maxCoeff() + 0.01F) / (own + 0.01F));
    }
  }
  return margins;
}

Partition OddsCut::partition() const {
  if (clusters_ == 0) return {{}, {}, {}, Matrix(3, 0)};
  const int most = static_cast<int>(spectrum_.vectors.rows());
  std::pair best(std::pair(0, 0.0F), Labels());
  for (const int extra : {0, 1, 3, 7}) {
    if (clusters_ + extra > most) break;
    Groups groups = spectralGroups(clusters_ + extra);
    while (groups.count() > clusters_) groups.joinLikeliest(-std::numeric_limits<float>::infinity());
    const std::pair merit(static_cast<int>((groups.sizes >= groups.fewest()).count()), groups.sums.trace());
    if (best.second.empty() || merit > best.first) best = {merit, std::move(groups.labels)};
  }
  Labels& labels = best.second;
  std::vector<int> numbers = clusterSizes(labels, most);
  int count = 0;
  for (int& number : numbers) number = number > 0 ? count++ : kNoLabel;
  renumber(labels, numbers);
  Vector confidence = settle(labels, count);
  return {std::move(labels), std::move(confidence), spectrum_.values,
          spectralEmbedding(spectrum_.vectors, clusters_)};
}

int OddsCut::likeliestCount() const {
  if (clusters_ == 0) return 0;
  Groups groups = spectralGroups(std::min(clusters_ + 2, static_cast<int>(spectrum_.vectors.rows())));
  while (groups.joinLikeliest(kJoiningLogOdds)) {
  }
  return std::min(clusters_, groups.count());
}

}  // namespace escm::core
