#include "core/methods/link/link_trainer.h"

#include "core/base/parallel.h"
#include "core/methods/lstm/adam.h"

namespace escm::core {

LinkTrainer::LinkTrainer(LinkNetwork& network)
    : network_(network), mean_(Vector::Zero(network.weights.size())), square_(mean_) {}

LossTerms LinkTrainer::step(int count, double rate, const Example& example) {
  constexpr int kExamplesEach = 2;
  const int blocks = (count + kExamplesEach - 1) / kExamplesEach;
  while (std::ssize(workers_) < blocks) workers_.push_back({LinkPass(network_, true)});
  parallelBlocks(count, kExamplesEach, [&](int first, int size) {
    Worker& worker = workers_[first / kExamplesEach];
    worker.pass.gradient().setZero();
    worker.loss = {};
    for (int index = first; index < first + size; ++index) {
      worker.loss += example(index, worker.pass, worker.scratch);
      worker.pass.finishLearning();
    }
  });
  // Added in a fixed order, so that the threads' timing cannot change the result.
  Vector gradient = Vector::Zero(mean_.size());
  LossTerms loss;
  for (Worker& worker : std::span(workers_).first(blocks)) {
    gradient += worker.pass.gradient() / count;
    loss += {worker.loss.reconstruction / count, worker.loss.sparsity / count};
  }
  const AdamStep adam(++steps_, rate, 0);
  mean_ += (1 - AdamStep::kMeanDecay) * (gradient - mean_);
  square_ += (1 - AdamStep::kSquareDecay) * (gradient.cwiseAbs2() - square_);
  network_.weights.array() -= adam.rate * mean_.array() / (square_.array().sqrt() + adam.epsilon);
  // The losses are bounded, so they would not show it.
  constexpr float kAbsurdWeight = 300;
  if (!(network_.weights.array().abs() < kAbsurdWeight).all())
    throw Error(AtFault{"rate"}, "Training diverged. Use a learning rate (--rate) below {}.", rate);
  return loss;
}

}  // namespace escm::core
