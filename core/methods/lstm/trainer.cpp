#include "core/methods/lstm/trainer.h"

#include <algorithm>
#include <cmath>

namespace escm::core {
namespace {

Sequence joined(std::span<const Sequence> sequences) {
  Sequence all;
  for (const Sequence& sequence : sequences) all.insert(all.end(), sequence.begin(), sequence.end());
  return all;
}

std::vector<Example> slidingRuns(std::span<const Sequence> sequences, int subsequence) {
  std::vector<Example> examples;
  int offset = 0;
  for (const Sequence& sequence : sequences) {
    const int size = static_cast<int>(sequence.size());
    const int length = subsequence > 0 ? std::min(subsequence, size) : size;
    for (int start = 0; start + length <= size; ++start) {
      for (int t = 0; t < length; ++t) examples.push_back({offset + start + t, t == 0});
    }
    offset += size;
  }
  return examples;
}

/// The authors divide by N^2 T, which matters because it sets the strength of the weight decay.
double lossScale(const HeadNetwork& model, std::size_t examples) {
  const double points = model.head.points;
  return 1 / (points * points * static_cast<double>(examples));
}

}  // namespace

Trainer::Trainer(HeadNetwork& model, std::span<const Sequence> sequences, const Training& training,
                 const Monitor& monitor)
    : Trainer(model, joined(sequences), slidingRuns(sequences, training.subsequence), training, monitor) {}

Trainer::Trainer(HeadNetwork& model, const Sequence& snapshots, const std::vector<Example>& examples,
                 const Training& training, const Monitor& monitor)
    : model_(model),
      training_(training),
      scale_(lossScale(model, examples.size())),
      unrolled_(lstmInputs(model, snapshots), examples),
      loss_(model.head, snapshots, model.dimension, static_cast<float>(training.lambda),
            static_cast<float>(scale_), monitor) {
  for (const Example& example : examples) terms_ += snapshots[example.snapshot]->size();
  terms_ = std::max(terms_, 1.0);
  for (Parameters* parameters : model_.parameters()) parameters->startTraining();
}

Trainer::~Trainer() {
  for (Parameters* parameters : model_.parameters()) parameters->endTraining();
}

LossTerms Trainer::epoch(const Monitor& monitor) {
  const AdamStep step(++step_, training_.rate, training_.decay);
  Matrix gradient;
  const LossTerms sum =
      loss_.train(model_.head, unrolled_.examples(), unrolled_.forward(model_.lstm), step, gradient, monitor);
  unrolled_.backward(model_.lstm, gradient, step, monitor);
  const LossTerms mean{sum.reconstruction / terms_, sum.sparsity / terms_};
  // With no coefficients at all, a point's reconstruction term is 1/2.
  constexpr double kHopeless = 1e6;
  if (!(mean.reconstruction < kHopeless)) {
    throw Error(AtFault{"rate"}, "Training diverged at epoch {}. Use a learning rate (--rate) below {}.",
                step_, training_.rate);
  }
  return mean;
}

void requireConverged(std::span<const LossTerms> loss, const Training& training) {
  if (loss.empty()) return;
  // Adam's first steps overshoot, so only a loss that ends far above its start has gone wrong.
  constexpr double kFarAbove = 10;
  if (loss.back().total() > kFarAbove * std::max(loss.front().total(), 0.5)) {
    throw Error(
        AtFault{"rate"},
        "Training diverged: the loss rose from {:.3g} to {:.3g}. Use a learning rate (--rate) below {}, or "
        "more epochs.",
        loss.front().total(), loss.back().total(), training.rate);
  }
}

}  // namespace escm::core
