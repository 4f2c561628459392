#include "core/cluster/trend.h"

#include <Eigen/LU>
#include <numbers>
#include <vector>

namespace escm::core {
namespace {

/// The series under one autocorrelation.
struct NoiseCase {
  double logWeight;
  /// Of the least-squares slope.
  double error;
};

/// `places` count steps of the series, so that a gap loosens the tie between its two sides.
NoiseCase noiseCase(double correlation, const std::vector<int>& places, const Eigen::ArrayXd& times,
                    const Eigen::ArrayXd& values) {
  const Eigen::Index count = values.size();
  Eigen::MatrixX3d series(count, 3);
  series << Eigen::VectorXd::Ones(count), times.matrix(), values.matrix();
  Eigen::MatrixX3d white = series;
  double logDeterminant = 0;
  double recalled = 0;
  double spread = times.square().sum();
  for (Eigen::Index i = 1; i < count; ++i) {
    const double tie = std::pow(correlation, places[i] - places[i - 1]);
    white.row(i) = (series.row(i) - tie * series.row(i - 1)) / std::sqrt(1 - tie * tie);
    logDeterminant += std::log(1 - tie * tie);
    recalled = tie * (recalled + times[i - 1]);
    spread += 2 * times[i] * recalled;
  }
  const Eigen::Matrix2d normal = white.leftCols<2>().transpose() * white.leftCols<2>();
  const Eigen::Vector2d line = normal.inverse() * (white.leftCols<2>().transpose() * white.col(2));
  const auto degrees = static_cast<double>(count - 2);
  const double variance =
      std::max((white.col(2) - white.leftCols<2>() * line).squaredNorm() / degrees, 1e-300);
  return {-(logDeterminant + std::log(normal.determinant()) + degrees * std::log(variance)) / 2,
          std::sqrt(variance * spread) / times.square().sum()};
}

}  // namespace

double studentWithin(double t, int degrees) {
  // Abramowitz and Stegun 26.7.3 and 26.7.4.
  const double angle = std::atan(t / std::sqrt(degrees));
  const double cosine = std::cos(angle);
  double sum = 0;
  double term = degrees % 2 == 0 ? 1 : cosine;
  for (int power = degrees % 2; power < degrees - 1; power += 2) {
    sum += term;
    term *= cosine * cosine * (power + 1) / (power + 2);
  }
  return degrees % 2 == 0 ? std::sin(angle) * sum : 2 / std::numbers::pi * (angle + std::sin(angle) * sum);
}

Trend trendOf(const Eigen::ArrayXd& allTimes, const Eigen::ArrayXd& allValues) {
  // The autocorrelations that are weighed, evenly.
  constexpr double kLeast = -0.3;
  constexpr double kMost = 0.95;
  constexpr int kCases = 26;
  std::vector<int> places;
  for (int place = 0; place < allValues.size(); ++place) {
    if (std::isfinite(allValues[place])) places.push_back(place);
  }
  Trend trend{static_cast<int>(places.size())};
  if (places.empty()) return trend;
  trend.meanTime = allTimes(places).mean();
  trend.mean = allValues(places).mean();
  if (trend.count < 2) return trend;
  const Eigen::ArrayXd times = allTimes(places) - trend.meanTime;
  const Eigen::ArrayXd values = allValues(places) - trend.mean;
  trend.slope = (times * values).sum() / times.square().sum();
  if (trend.count < 3) return trend;

  Eigen::ArrayXd weights(kCases);
  Eigen::ArrayXd errors(kCases);
  // Values are known to single precision, so a series that stands still has no trend in its last digits.
  const double rounding = 1e-6 * std::abs(trend.mean) / std::sqrt(times.square().sum()) + 1e-300;
  for (int index = 0; index < kCases; ++index) {
    const NoiseCase noise =
        noiseCase(std::lerp(kLeast, kMost, index / (kCases - 1.0)), places, times, values);
    weights[index] = noise.logWeight;
    errors[index] = std::max(noise.error, rounding);
  }
  weights = (weights - weights.maxCoeff()).exp();
  const auto within = [&](double margin) {
    return (weights * errors.unaryExpr([&](double error) {
             return studentWithin(margin / error, trend.count - 2);
           })).sum() /
           weights.sum();
  };
  double low = 0;
  trend.margin = 13 * errors.maxCoeff();
  for (int round = 0; round < 24; ++round) {
    const double middle = (low + trend.margin) / 2;
    if (within(middle) < 0.95) {
      low = middle;
    } else {
      trend.margin = middle;
    }
  }
  return trend;
}

}  // namespace escm::core
