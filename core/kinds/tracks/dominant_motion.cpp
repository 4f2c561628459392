#include "core/kinds/tracks/dominant_motion.h"

#include <Eigen/Cholesky>
#include <algorithm>

#include "core/base/quantile.h"

namespace escm::core {
namespace {

constexpr int kFitted = 96;
constexpr int kReweighings = 5;
/// About a hundredth of a pixel, squared.
constexpr float kLeastResidual = 1e-9F;

/// Rows of x, y, x' and y'.
using Sample = Eigen::Ref<const Eigen::MatrixX4f>;

template <int kSize>
Eigen::Matrix<double, kSize, kSize> weightedMoments(const Eigen::Matrix<double, Eigen::Dynamic, kSize>& terms,
                                                    const Eigen::ArrayXf& weights) {
  Eigen::Matrix<double, kSize, kSize> moments;
  Eigen::VectorXd weighted;
  for (int i = 0; i < kSize; ++i) {
    weighted = terms.col(i).array() * weights.cast<double>();
    for (int j = 0; j <= i; ++j) moments(i, j) = moments(j, i) = weighted.dot(terms.col(j));
  }
  moments.diagonal().array() += 1e-11;
  return moments;
}

/// A fundamental matrix.
class EpipolarFit {
 public:
  explicit EpipolarFit(const Sample& sample) : terms_(sample.rows(), 9) {
    terms_.middleCols<2>(6) = sample.leftCols<2>().cast<double>();
    terms_.col(8).setOnes();
    for (int row = 0; row < 2; ++row)
      terms_.middleCols<3>(3 * row) = sample.col(2 + row).cast<double>().asDiagonal() * terms_.rightCols<3>();
  }

  /// Inverse iteration for the least eigenvector.
  void refit(const Eigen::ArrayXf& weights) {
    const auto solver = weightedMoments(terms_, weights).llt();
    for (int round = 0; round < 3; ++round) matrix_ = solver.solve(matrix_).normalized();
  }

  Eigen::ArrayXf squares(const Sample& matches) const {
    const Eigen::Matrix<float, 9, 1> f = matrix_.cast<float>();
    const auto line = [&](int row) {
      return f[3 * row] * matches.col(0).array() + f[3 * row + 1] * matches.col(1).array() + f[3 * row + 2];
    };
    return (line(0) * matches.col(2).array() + line(1) * matches.col(3).array() + line(2)).square() /
           (line(0).square() + line(1).square() + 1e-12F);
  }

 private:
  Eigen::Matrix<double, Eigen::Dynamic, 9> terms_;
  Eigen::Matrix<double, 9, 1> matrix_ = Eigen::Matrix<double, 9, 1>::LinSpaced(1, 9).cwiseInverse();
};

/// A second view that is quadratic in the first, as that of a plane nearly is.
class FlowFit {
 public:
  explicit FlowFit(const Sample& sample) : terms_(sample.rows(), 8) {
    const Eigen::ArrayXd x = sample.col(0).cast<double>();
    const Eigen::ArrayXd y = sample.col(1).cast<double>();
    terms_ << Eigen::VectorXd::Ones(x.size()), x, y, x * x, x * y, y * y,
        sample.rightCols<2>().cast<double>();
  }

  void refit(const Eigen::ArrayXf& weights) {
    const auto moments = weightedMoments(terms_, weights);
    flow_ = moments.topLeftCorner<6, 6>().llt().solve(moments.topRightCorner<6, 2>()).cast<float>();
  }

  Eigen::ArrayXf squares(const Sample& matches) const {
    const auto x = matches.col(0).array();
    const auto y = matches.col(1).array();
    const auto miss = [&](int axis) {
      const auto f = flow_.col(axis);
      return f[0] + (f[1] + f[3] * x + f[4] * y) * x + (f[2] + f[5] * y) * y - matches.col(2 + axis).array();
    };
    return miss(0).square() + miss(1).square();
  }

 private:
  Eigen::Matrix<double, Eigen::Dynamic, 8> terms_;
  Eigen::Matrix<float, 6, 2> flow_;
};

/// Fits by iterated reweighting, adds each track's offset, and returns the median square.
template <typename Fit>
float addOffsets(const ViewPair& pair, Eigen::Ref<Eigen::ArrayXf> offsets) {
  const int count = static_cast<int>(pair.tracks.size());
  const Eigen::MatrixX4f sample = pair.matches(
      Eigen::ArrayXf::LinSpaced(std::min(count, kFitted), 0, static_cast<float>(count - 1)).cast<int>(),
      Eigen::seqN(0, 4));
  Fit fit(sample);
  // A fit to degenerate tracks may give NaN.
  const auto squaresOf = [&](const Sample& matches) -> Eigen::ArrayXf {
    return fit.squares(matches).unaryExpr([](float square) { return square < 1 ? square : 1; });
  };
  Eigen::ArrayXf weights = Eigen::ArrayXf::Ones(sample.rows());
  std::vector<float> sorted;
  float median = 0;
  for (int round = 0; round < kReweighings; ++round) {
    fit.refit(weights);
    const Eigen::ArrayXf squares = squaresOf(sample);
    sorted.assign(squares.begin(), squares.end());
    median = quantileOf(sorted, 0.5) + kLeastResidual;
    weights = (1 + squares / (2 * median)).inverse().square();
  }
  const Eigen::ArrayXf squares = squaresOf(pair.matches.leftCols<4>());
  for (int row = 0; row < count; ++row) offsets[pair.tracks[row]] += roughLog(1 + squares[row] / median);
  return median;
}

}  // namespace

DominantMotion dominantMotionOf(int tracks, std::span<const ViewPair> pairs) {
  DominantMotion motion{Eigen::ArrayX2f::Zero(tracks, 2)};
  Eigen::ArrayXf asked = Eigen::ArrayXf::Zero(tracks);
  std::vector<std::array<int, 2>> fitted;
  for (const ViewPair& pair : pairs) {
    if (std::ranges::contains(fitted, pair.views)) continue;
    fitted.push_back(pair.views);
    const float epipolar = addOffsets<EpipolarFit>(pair, motion.offsets.col(0));
    motion.parallax += roughLog(addOffsets<FlowFit>(pair, motion.offsets.col(1)) / epipolar);
    asked(pair.tracks) += 1;
  }
  motion.offsets.colwise() /= asked.max(1);
  motion.parallax /= std::max(1.0F, static_cast<float>(fitted.size()));
  return motion;
}

}  // namespace escm::core
