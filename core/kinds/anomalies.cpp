#include "core/kinds/anomalies.h"

#include "core/kinds/kind.h"

namespace escm::core {

Anomalies::Anomalies(const Dataset& dataset, int channel, int knownSteps)
    : dataset_(dataset), channel_(channel) {
  const int year = kindOf(dataset).yearLength ? kindOf(dataset).yearLength(dataset) : 0;
  const int period = year > 0 && knownSteps >= 2 * year ? year : 1;
  Eigen::ArrayXXd sums = Eigen::ArrayXXd::Zero(dataset.pointCount(), period);
  Eigen::ArrayXXd counts = sums;
  for (int step = 0; step < knownSteps; ++step) {
    const Eigen::ArrayXd values = dataset.steps[step].row(channel).cast<double>();
    sums.col(step % period) += values.isNaN().select(0, values);
    counts.col(step % period) += values.isFinite().cast<double>();
  }
  usual_ = (sums / counts).cast<float>();
}

Matrix Anomalies::during(StepRange steps) const {
  Matrix anomalies(usual_.rows(), steps.count);
  for (int step = steps.first; step < steps.end(); ++step)
    anomalies.col(step - steps.first) =
        dataset_.steps[step].row(channel_).transpose() - usual_.col(step % usual_.cols());
  return anomalies;
}

Vector Anomalies::meanDuring(StepRange steps) const {
  const Eigen::ArrayXXf values = during(steps);
  return values.isNaN().select(0, values).rowwise().sum() / values.isFinite().cast<float>().rowwise().sum();
}

}  // namespace escm::core
