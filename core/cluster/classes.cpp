#include "core/cluster/classes.h"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "core/base/parallel.h"
#include "core/base/product.h"
#include "core/base/random.h"
#include "core/cluster/kmeans.h"
#include "core/cluster/scores.h"

namespace escm::core {
namespace {

constexpr int kPointsInBlock = 4096;

/// Squared distances in each class's own measure, and the logarithm of its weight on a point at its centre.
struct ClassDistances {
  /// Points x classes.
  Eigen::ArrayXXf squares;
  Eigen::ArrayXf peaks;
};

ClassDistances distancesTo(const Classes& classes, const Eigen::Ref<const Matrix>& points) {
  const Eigen::Index size = points.rows();
  const Matrix rows = points.transpose();
  ClassDistances found{Eigen::ArrayXXf(points.cols(), classes.count()),
                       Eigen::ArrayXf::Zero(classes.count())};
  for (int label = 0; label < classes.count(); ++label) {
    Matrix offsets = rows.rowwise() - classes.centres.col(label).transpose();
    if (classes.isMixture()) {
      const Eigen::LLT<Eigen::MatrixXd> root(
          classes.covariances.col(label).reshaped(size, size).cast<double>());
      const Eigen::MatrixXd whitening = root.matrixL().solve(Eigen::MatrixXd::Identity(size, size));
      offsets = product(offsets, whitening.cast<float>(), Transpose::Right);
      found.peaks[label] =
          static_cast<float>(std::log(classes.shares[label]) + whitening.diagonal().array().log().sum() -
                             0.5 * static_cast<double>(size) * std::log(2 * std::numbers::pi));
    }
    found.squares.col(label) = offsets.rowwise().squaredNorm();
  }
  return found;
}

/// Also gives each point's distance from its class.
Partition assignToClasses(const Classes& classes, const Matrix& points, Vector& distances) {
  const int count = static_cast<int>(points.cols());
  const auto classCount = static_cast<float>(classes.count());
  Partition partition{Labels(count), Vector(count), {}, {}};
  Vector likelihoods = Vector::Zero(count);
  distances.resize(count);
  if (classes.isMixture()) partition.probabilities.resize(classes.count(), count);
  parallelBlocks(count, kPointsInBlock, [&](int first, int size) {
    const ClassDistances found = distancesTo(classes, points.middleCols(first, size));
    Eigen::ArrayXXf scores = (-0.5F * found.squares).rowwise() + found.peaks.transpose();
    const Eigen::ArrayXf best = scores.rowwise().maxCoeff();
    for (int row = 0; row < size; ++row) {
      int& label = partition.labels[first + row];
      scores.row(row).maxCoeff(&label);
      distances[first + row] = std::sqrt(found.squares(row, label));
      if (classes.isMixture()) continue;
      scores(row, label) = -std::numeric_limits<float>::max();
      const float next = scores.row(row).maxCoeff();
      partition.confidence[first + row] = next < best[row] ? 1 - std::sqrt(best[row] / next) : 0;
    }
    if (!classes.isMixture()) return;
    scores = (scores.colwise() - best).max(kLeastLogOdds).exp();
    const Eigen::ArrayXf total = scores.rowwise().sum();
    partition.probabilities.middleCols(first, size) = (scores.colwise() / total).transpose();
    partition.confidence.segment(first, size) =
        classCount > 1 ? ((classCount / total - 1) / (classCount - 1)).max(0).eval() : total;
    likelihoods.segment(first, size) = best + total.log();
  });
  if (classes.isMixture() && count > 0) partition.logLikelihood = likelihoods.cast<double>().mean();
  return partition;
}

/// The mean of each class, which stays where it is if it has no points. Gives the weighted squared distances.
double moveCentresToMeans(const WeightedPoints& data, const Labels& labels, Matrix& centres) {
  Eigen::MatrixXd sums = Eigen::MatrixXd::Zero(centres.rows(), centres.cols());
  Eigen::VectorXd totals = Eigen::VectorXd::Zero(centres.cols());
  double spread = 0;
  for (int point = 0; point < std::ssize(labels); ++point) {
    const double weight = data.weights[point];
    for (int row = 0; row < centres.rows(); ++row) {
      sums(row, labels[point]) += weight * data.points(row, point);
      spread += weight * data.points(row, point) * data.points(row, point);
    }
    totals[labels[point]] += weight;
  }
  for (int label = 0; label < centres.cols(); ++label) {
    if (totals[label] == 0) continue;
    centres.col(label) = (sums.col(label) / totals[label]).cast<float>();
    spread -= sums.col(label).squaredNorm() / totals[label];
  }
  return spread;
}

}  // namespace

WeightedPoints evenSample(const WeightedPoints& all, int count) {
  if (all.points.cols() <= count && all.weights.minCoeff() == all.weights.maxCoeff()) return all;
  count = std::min(count, 2 * static_cast<int>(all.points.cols()));
  const double pace = all.weights.cast<double>().sum() / count;
  std::vector<int> chosen;
  double passed = 0;
  for (int point = 0; point < all.points.cols(); ++point) {
    passed += all.weights[point];
    // Somewhere in each stretch, so that the pace cannot fall in step with a grid's rows.
    while (std::ssize(chosen) < count &&
           pace * (static_cast<double>(chosen.size()) + Random(0, chosen.size()).uniform()) < passed)
      chosen.push_back(point);
  }
  return {all.points(Eigen::all, chosen), Vector::Ones(std::ssize(chosen))};
}

Classes fitCentres(const WeightedPoints& data, int count, int seed, const Monitor& monitor) {
  constexpr int kSample = 4000;
  constexpr int kTries = 4;
  constexpr int kMostRounds = 50;
  constexpr double kSettled = 1e-5;
  const WeightedPoints sample = evenSample(data, kSample);
  // A class that the sample is too small to hold starts from the points that are worst served.
  Classes classes{.centres = data.points.col(0).replicate(1, count)};
  double spread = std::numeric_limits<double>::infinity();
  for (int attempt = 0; attempt < kTries; ++attempt) {
    Matrix centres = classes.centres;
    const int stream = static_cast<int>(Random(seed, attempt).next() >> 33);
    const double left =
        moveCentresToMeans(sample, fitKmeans(sample.points, count, stream, monitor).labels, centres);
    if (left < spread) std::tie(spread, classes.centres) = std::pair(left, centres);
  }
  spread = std::numeric_limits<double>::infinity();
  Vector distances;
  for (int round = 0; round < kMostRounds; ++round) {
    monitor.checkStop();
    Labels labels = assignToClasses(classes, data.points, distances).labels;
    const std::vector<int> sizes = clusterSizes(labels, count);
    const auto empty = std::ranges::find(sizes, 0);
    if (int worst = 0; empty != sizes.end() && distances.maxCoeff(&worst) > 0)
      labels[worst] = static_cast<int>(empty - sizes.begin());
    const double before = std::exchange(spread, moveCentresToMeans(data, labels, classes.centres));
    if (empty == sizes.end() && before - spread <= kSettled * spread) break;
  }
  return classes;
}

Labels measureReach(Classes& classes, const Matrix& points) {
  Vector distances;
  Labels labels = assignToClasses(classes, points, distances).labels;
  // A class of equal points still reaches as far as rounding does.
  classes.reach.setConstant(classes.count(), 1e-3F);
  for (int point = 0; point < points.cols(); ++point)
    classes.reach[labels[point]] = std::max(classes.reach[labels[point]], distances[point]);
  return labels;
}

Partition classify(const Classes& classes, const Matrix& points) {
  Vector distances;
  Partition partition = assignToClasses(classes, points, distances);
  for (int point = 0; point < points.cols() && classes.reach.size() > 0; ++point) {
    const float within = classes.reach[partition.labels[point]] / distances[point];
    if (within < 1) partition.confidence[point] *= std::pow(within, 4.0F);
  }
  partition.embedding = embeddingOf(points);
  return partition;
}

void renumber(Classes& classes, std::span<const int> numbers) {
  const Classes before = classes;
  for (int label = 0; label < classes.count(); ++label) {
    classes.centres.col(numbers[label]) = before.centres.col(label);
    classes.reach[numbers[label]] = before.reach[label];
    if (!classes.isMixture()) continue;
    classes.shares[numbers[label]] = before.shares[label];
    classes.covariances.col(numbers[label]) = before.covariances.col(label);
  }
}

}  // namespace escm::core
