#include "core/methods/isa/isa_network.h"

#include "core/base/decompose.h"
#include "core/base/parallel.h"
#include "core/base/product.h"
#include "core/base/random.h"

namespace escm::core {
namespace {

/// (W W^T)^(-1/2) W.
Eigen::MatrixXd nearestOrthogonal(const Eigen::MatrixXd& weights) {
  const Eigenpairs pairs = symmetricEigenpairs(weights * weights.transpose());
  const Eigen::MatrixXd scaled = pairs.vectors * pairs.values.cwiseSqrt().cwiseInverse().asDiagonal();
  return scaled * (pairs.vectors.transpose() * weights);
}

}  // namespace

Matrix pooledResponses(const Matrix& responses) {
  // The root has no derivative at 0, where a blank patch would put it.
  constexpr float kSmoothing = 1e-4F;
  const Eigen::Index pools = responses.rows() / 2;
  return (responses.topRows(pools).array().square() + responses.bottomRows(pools).array().square() +
          kSmoothing)
      .sqrt();
}

IsaObjective::IsaObjective(std::vector<Matrix> batches, const SparseMatrix& prior, float lambda)
    : batches_(std::move(batches)), misfit_(prior.rows(), prior.cols()), lambda_(lambda) {
  misfit_.setIdentity();
  misfit_ -= prior;
  misfitTransposed_ = misfit_.transpose();
}

IsaObjective::Value IsaObjective::batchSums(const Matrix& weights, const Matrix& patches) const {
  Matrix responses = product(weights, patches);
  const Matrix outputs = pooledResponses(responses);
  const Eigen::Index pools = outputs.rows(), pictures = misfit_.cols();
  Value sums{{0, outputs.cast<double>().sum()}, {}};

  Matrix slope = Matrix::Ones(pools, outputs.cols());
  if (lambda_ > 0) {
    const Eigen::Index rows = outputs.size() / pictures;
    const Matrix residual = Eigen::Map<const Matrix>(outputs.data(), rows, pictures) * misfit_;
    sums.loss.reconstruction = lambda_ / 2 * residual.cast<double>().squaredNorm();
    const Matrix pull = residual * misfitTransposed_;
    Eigen::Map<Matrix>(slope.data(), rows, pictures) += lambda_ * pull;
  }
  slope.array() /= outputs.array();
  responses.topRows(pools).array() *= slope.array();
  responses.bottomRows(pools).array() *= slope.array();
  sums.gradient = product(responses, patches, Transpose::Right).cast<double>();
  return sums;
}

IsaObjective::Value IsaObjective::at(const Eigen::MatrixXd& weights, const Monitor& monitor) const {
  const Matrix rounded = weights.cast<float>();
  std::vector<Value> sums(batches_.size());
  parallelFor(static_cast<int>(batches_.size()), [&](int batch) {
    monitor.checkStop();
    sums[batch] = batchSums(rounded, batches_[batch]);
  });
  double outputs = 0;
  for (const Matrix& patches : batches_) outputs += static_cast<double>(patches.size()) / 2;
  Value mean{{}, Eigen::MatrixXd::Zero(weights.rows(), weights.cols())};
  for (const Value& sum : sums) {
    mean.loss.reconstruction += sum.loss.reconstruction / outputs;
    mean.loss.sparsity += sum.loss.sparsity / outputs;
    mean.gradient += sum.gradient / outputs;
  }
  return mean;
}

TrainedIsa trainIsa(const IsaObjective& objective, int epochs, int seed, const Monitor& monitor) {
  constexpr double kLeastStep = 1e-4;
  Random random(seed);
  Eigen::MatrixXd start(objective.dimension(), objective.dimension());
  for (double& weight : start.reshaped()) weight = random.normal();
  TrainedIsa trained{nearestOrthogonal(start), {}};
  IsaObjective::Value value = objective.at(trained.weights, monitor);

  double step = 0.5;
  for (int epoch = 0; epoch < epochs && step > kLeastStep; ++epoch) {
    monitor.report("Training", epoch, epochs);
    trained.loss.push_back(value.loss);
    if (monitor.onEpoch) monitor.onEpoch(epoch, value.loss);
    // Only the part of the gradient that turns W matters; the projection would undo the rest.
    const Eigen::MatrixXd turn = value.gradient * trained.weights.transpose();
    const Eigen::MatrixXd skew = turn - turn.transpose();
    const Eigen::MatrixXd direction = (skew * trained.weights).normalized();
    while (step > kLeastStep) {
      Eigen::MatrixXd weights = nearestOrthogonal(trained.weights - step * direction);
      IsaObjective::Value tried = objective.at(weights, monitor);
      if (tried.total() >= value.total()) {
        step /= 2;
        continue;
      }
      trained.weights = std::move(weights);
      value = std::move(tried);
      step *= 1.25;
      break;
    }
  }
  return trained;
}

}  // namespace escm::core
