#include "core/cluster/mixture.h"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/base/parallel.h"
#include "core/base/product.h"
#include "core/base/random.h"
#include "core/cluster/kmeans.h"

namespace escm::core {
namespace {

/// A Gaussian's log-density is linear in a point's terms 1, x_i and x_i x_j, and its estimate takes only
/// their weighted sums. Each half of an iteration is therefore one matrix product.
class MixtureFitter {
 public:
  explicit MixtureFitter(const WeightedPoints& data)
      : rows_(data.points.transpose()),
        weights_(data.weights / data.weights.mean()),
        size_(static_cast<int>(rows_.cols())),
        leastVariance_(1e-5 *
                       std::max<double>(rows_.squaredNorm() / static_cast<double>(rows_.size()), 1e-20)) {}

  int termCount() const { return (size_ + 1) * (size_ + 2) / 2; }

  Classes fromLabels(const Labels& labels, int count) const {
    Matrix membership = Matrix::Zero(rows_.rows(), count);
    for (int point = 0; point < rows_.rows(); ++point) membership(point, labels[point]) = weights_[point];
    return estimate(
        product(termsOf(0, static_cast<int>(rows_.rows())), membership, Transpose::Left).cast<double>());
  }

  /// Iterates until the mean log-likelihood gains less than the tolerance, and gives that of the last start.
  double improve(Classes& mixture, double tolerance, int mostRounds, const Monitor& monitor) const {
    double likelihood = -std::numeric_limits<double>::infinity();
    for (int round = 0; round < mostRounds; ++round) {
      monitor.checkStop();
      Eigen::MatrixXd sums;
      const double before = std::exchange(likelihood, expect(mixture, sums));
      mixture = estimate(sums);
      if (likelihood - before < tolerance) break;
    }
    return likelihood;
  }

  /// The mean log-likelihood; and for each class, the sums of the terms of its share of the points.
  double expect(const Classes& mixture, Eigen::MatrixXd& sums) const {
    constexpr int kBlock = 1024;
    const int points = static_cast<int>(rows_.rows());
    const Matrix coefficients = coefficientsOf(mixture);
    std::vector<std::pair<Matrix, double>> parts((points + kBlock - 1) / kBlock);
    parallelBlocks(points, kBlock, [&](int first, int count) {
      const Matrix terms = termsOf(first, count);
      Matrix odds = product(terms, coefficients);
      const Eigen::ArrayXf best = odds.rowwise().maxCoeff();
      for (auto column : odds.colwise()) column = (column.array() - best).max(kLeastLogOdds).exp();
      const Eigen::ArrayXf total = odds.rowwise().sum();
      const auto weights = weights_.segment(first, count).array();
      odds.array().colwise() *= (weights / total).eval();
      parts[first / kBlock] = {product(terms, odds, Transpose::Left), (weights * (best + total.log())).sum()};
    });
    sums.setZero(termCount(), mixture.count());
    double likelihood = 0;
    for (const auto& [part, partLikelihood] : parts) {
      sums += part.cast<double>();
      likelihood += partLikelihood;
    }
    return likelihood / points;
  }

 private:
  void forEachPair(const auto& visit) const {
    for (int i = 0, term = 1 + size_; i < size_; ++i) {
      for (int j = 0; j <= i; ++j) visit(term++, i, j);
    }
  }

  Matrix termsOf(int first, int count) const {
    Matrix terms(count, termCount());
    terms.col(0).setOnes();
    terms.middleCols(1, size_) = rows_.middleRows(first, count);
    forEachPair(
        [&](int term, int i, int j) { terms.col(term) = terms.col(1 + i).cwiseProduct(terms.col(1 + j)); });
    return terms;
  }

  Matrix coefficientsOf(const Classes& mixture) const {
    Eigen::MatrixXd coefficients(termCount(), mixture.count());
    for (int label = 0; label < mixture.count(); ++label) {
      const Eigen::LLT<Eigen::MatrixXd> root(
          mixture.covariances.col(label).reshaped(size_, size_).cast<double>());
      const Eigen::MatrixXd precision = root.solve(Eigen::MatrixXd::Identity(size_, size_));
      const Eigen::VectorXd centre = mixture.centres.col(label).cast<double>();
      auto own = coefficients.col(label);
      own.segment(1, size_) = precision * centre;
      own[0] = std::log(mixture.shares[label]) - root.matrixLLT().diagonal().array().log().sum() -
               (size_ * std::log(2 * std::numbers::pi) + centre.dot(own.segment(1, size_))) / 2;
      forEachPair([&](int term, int i, int j) { own[term] = -precision(i, j) / (i == j ? 2 : 1); });
    }
    return coefficients.cast<float>();
  }

  Classes estimate(const Eigen::MatrixXd& sums) const {
    const Eigen::Index count = sums.cols();
    Classes mixture{.centres = Matrix(size_, count),
                    .shares = Vector(count),
                    .covariances = Matrix(size_ * size_, count)};
    for (int label = 0; label < count; ++label) {
      const double total = sums(0, label) + 1e-9;
      const Eigen::VectorXd centre = sums.col(label).segment(1, size_) / total;
      Eigen::MatrixXd covariance(size_, size_);
      forEachPair([&](int term, int i, int j) {
        covariance(i, j) = covariance(j, i) = sums(term, label) / total - centre[i] * centre[j];
      });
      // Sums in single precision round in proportion to the centre's distance from the origin.
      covariance.diagonal().array() += leastVariance_ + 3e-6 * (centre.squaredNorm() + covariance.trace());
      mixture.centres.col(label) = centre.cast<float>();
      mixture.covariances.col(label) = covariance.reshaped().cast<float>();
      mixture.shares[label] = static_cast<float>(total / sums.row(0).sum());
    }
    return mixture;
  }

  /// Points x components.
  Matrix rows_;
  Vector weights_;
  int size_;
  double leastVariance_;
};

}  // namespace

int componentsToKeep(const Eigen::VectorXd& variances) {
  constexpr double kShare = 0.999;
  int count = 1;
  while (count < std::min<Eigen::Index>(kMostComponents, variances.size()) &&
         variances.head(count).sum() < kShare * variances.sum())
    ++count;
  return count;
}

Classes fitMixture(const WeightedPoints& data, int count, int seed, const Monitor& monitor) {
  constexpr int kStarts = 6;
  constexpr int kSampleForClass = 250;
  constexpr int kSeedsForClass = 12;
  const WeightedPoints sample = evenSample(data, kSampleForClass * std::max(count, 6));
  const MixtureFitter quick(sample);
  std::vector<std::pair<double, Classes>> starts(kStarts);
  parallelFor(kStarts, [&](int start) {
    // k-means on a handful of points gives starts that are sensible, and yet differ.
    Random random(seed, start);
    Matrix handful = sample.points;
    if (start > 0) {
      handful.resize(Eigen::NoChange, kSeedsForClass * count);
      for (auto point : handful.colwise())
        point = sample.points.col(random.below(static_cast<int>(sample.points.cols())));
    }
    const Classes centres{.centres = fitKmeans(handful, count, seed, monitor).centres};
    auto& [likelihood, mixture] = starts[start];
    mixture = quick.fromLabels(classify(centres, sample.points).labels, count);
    likelihood = quick.improve(mixture, 3e-4, 100, monitor);
  });
  Classes mixture = std::ranges::max_element(starts, {}, &std::pair<double, Classes>::first)->second;
  MixtureFitter(data).improve(mixture, 5e-4, 100, monitor);
  return mixture;
}

double informationCriterion(const Classes& mixture, const WeightedPoints& data) {
  const MixtureFitter fitter(data);
  Eigen::MatrixXd sums;
  const auto points = static_cast<double>(data.points.cols());
  return (mixture.count() * fitter.termCount() - 1) * std::log(points) -
         2 * points * fitter.expect(mixture, sums);
}

}  // namespace escm::core
