#include "core/cluster/kmeans.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "core/base/parallel.h"
#include "core/base/product.h"
#include "core/base/random.h"

namespace escm::core {
namespace {

constexpr int kKmeansStarts = 10;
constexpr int kKmeansRounds = 100;

class Lloyd {
 public:
  Lloyd(const Matrix& points, const Monitor& monitor)
      : points_(points.colwise() - points.rowwise().mean()),
        squares_(points_.colwise().squaredNorm()),
        monitor_(monitor) {}

  struct Fit {
    Labels labels;
    Matrix centres;
    double spread = 0;
  };

  /// Points x centres.
  Matrix squaredDistances(const Matrix& centres) const {
    monitor_.checkStop();
    Matrix distances(points_.cols(), centres.cols());
    multiply(points_, centres, distances, Transpose::Left, -2);
    for (int centre = 0; centre < centres.cols(); ++centre) {
      const float square = centres.col(centre).squaredNorm();
      distances.col(centre) = (distances.col(centre).array() + squares_.array() + square).max(0.0F);
    }
    return distances;
  }

  Fit fit(int clusters, Random random) const {
    Fit fit{Labels(points_.cols(), kNoLabel), spreadOutCentres(clusters, random)};
    for (int round = 0; round < kKmeansRounds; ++round) {
      const Matrix distances = squaredDistances(fit.centres);
      Vector nearest = distances.rowwise().minCoeff();
      fit.spread = nearest.cast<double>().sum();
      Labels labels(points_.cols());
      for (int centre = clusters - 1; centre > 0; --centre) {
        for (int i = 0; i < points_.cols(); ++i)
          labels[i] = distances(i, centre) == nearest[i] ? centre : labels[i];
      }
      if (labels == fit.labels) break;
      fit.labels = std::move(labels);
      moveCentres(fit, nearest);
    }
    return fit;
  }

 private:
  Matrix spreadOutCentres(int clusters, Random& random) const {
    const int size = static_cast<int>(points_.cols());
    Matrix centres(points_.rows(), clusters);
    centres.col(0) = points_.col(random.below(size));
    Vector nearest = squaredDistances(centres.col(0));
    Matrix trials(points_.rows(), 2 + static_cast<int>(std::log(clusters)));
    for (int centre = 1; centre < clusters; ++centre) {
      const float total = nearest.sum();
      for (auto trial : trials.colwise()) trial = points_.col(random.weighted(nearest, total));
      Matrix distances = squaredDistances(trials);
      for (auto column : distances.colwise()) column = column.cwiseMin(nearest);
      int best = 0;
      distances.colwise().sum().minCoeff(&best);
      centres.col(centre) = trials.col(best);
      nearest = distances.col(best);
    }
    return centres;
  }

  /// An empty cluster takes the point that is worst served.
  void moveCentres(Fit& fit, Vector& nearest) const {
    Vector counts = Vector::Zero(fit.centres.cols());
    fit.centres.setZero();
    for (int i = 0; i < points_.cols(); ++i) {
      fit.centres.col(fit.labels[i]) += points_.col(i);
      ++counts[fit.labels[i]];
    }
    for (int centre = 0; centre < counts.size(); ++centre) {
      if (counts[centre] > 0) {
        fit.centres.col(centre) /= counts[centre];
        continue;
      }
      int worst = 0;
      nearest.maxCoeff(&worst);
      nearest[worst] = 0;
      fit.centres.col(centre) = points_.col(worst);
    }
  }

  Matrix points_;
  Vector squares_;
  const Monitor& monitor_;
};

}  // namespace

KmeansFit fitKmeans(const Matrix& points, int clusters, int seed, const Monitor& monitor) {
  if (points.cols() == 0) return {};
  clusters = std::min(clusters, static_cast<int>(points.cols()));
  const Lloyd lloyd(points, monitor);
  std::vector<Lloyd::Fit> fits(kKmeansStarts);
  parallelFor(kKmeansStarts, [&](int start) { fits[start] = lloyd.fit(clusters, Random(seed, start)); });
  const Lloyd::Fit& best = *std::ranges::min_element(fits, {}, &Lloyd::Fit::spread);

  Matrix distances = lloyd.squaredDistances(best.centres);
  Vector margin(points.cols());
  for (int i = 0; i < points.cols(); ++i) {
    const float own = std::exchange(distances(i, best.labels[i]), std::numeric_limits<float>::max());
    const float next = distances.row(i).minCoeff();
    margin[i] = next > own ? 1 - std::sqrt(own / next) : 0;
  }
  return {best.labels, margin, best.centres.colwise() + points.rowwise().mean()};
}

}  // namespace escm::core
