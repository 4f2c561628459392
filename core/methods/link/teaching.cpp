#include "core/methods/link/teaching.h"

#include <cmath>
#include <numbers>

#include "core/methods/epochs.h"
#include "core/methods/link/expression_loss.h"

namespace escm::core {
namespace {

constexpr int kExamplesInStep = 16;
constexpr int kExamplesOfUnlabelled = 64;
constexpr int kTeachingEpochs = 20;
/// Adam's greatest step from random weights, and from built-in ones.
constexpr double kFreshRate = 0.01;
constexpr double kBuiltInRate = 0.002;

/// A quick rise, and then half a cosine down to nothing.
double rateShareAt(double progress) {
  return std::min(1.0, 0.05 + 20 * progress) * (1 + std::cos(std::numbers::pi * progress)) / 2;
}

}  // namespace

LinkNetwork taughtNetwork(std::span<const Course> courses, const Recipe& recipe, const Options& options,
                          const Monitor& monitor) {
  std::vector<std::function<LossTerms(Random, LinkPass&, TileEvidence&)>> examples;
  for (const Course& course : courses) {
    for (const Lesson& lesson : course.lessons) {
      examples.emplace_back([&lesson](Random, LinkPass& pass, TileEvidence& scratch) {
        return learnLesson(lesson, pass, scratch);
      });
    }
    if (!course.unlabelled) continue;
    const Problem& problem = *course.unlabelled;
    const int count = static_cast<int>(problem.snapshots.size());
    const auto passages =
        std::make_shared<std::vector<Passage>>(passagesOf(*problem.links, count, count, true, monitor));
    examples.insert(examples.end(), kExamplesOfUnlabelled,
                    [&, passages](Random random, LinkPass& pass, TileEvidence& scratch) {
                      return learnToExpress(anyExample(problem, *passages, recipe.training, random), pass,
                                            scratch);
                    });
  }
  if (examples.empty()) throw Error("No point has a label to learn from.");

  LinkNetwork network = recipe.builtIn
                            ? *recipe.builtIn
                            : untrainedLinkNetwork(*recipe.links, recipe.training.hidden, recipe.seed);
  LinkTrainer trainer(network);
  const int epochs = options.epochs.value_or(kTeachingEpochs);
  const int steps = static_cast<int>(examples.size() + kExamplesInStep - 1) / kExamplesInStep;
  const double rate = options.rate.value_or(recipe.builtIn ? kBuiltInRate : kFreshRate);
  std::vector<LossTerms> loss;
  Epochs{monitor, loss, epochs}.run(epochs, [&] {
    LossTerms mean;
    for (int step = 0; step < steps; ++step) {
      monitor.checkStop();
      const std::size_t done = loss.size() * steps + step;
      const LossTerms terms =
          trainer.step(kExamplesInStep, rate * rateShareAt(static_cast<double>(done) / steps / epochs),
                       [&](int index, LinkPass& pass, TileEvidence& scratch) {
                         Random random(recipe.seed, done * kExamplesInStep + index);
                         const auto& example = examples[random.below(static_cast<int>(examples.size()))];
                         return example(random, pass, scratch);
                       });
      mean += {terms.reconstruction / steps, terms.sparsity / steps};
    }
    return mean;
  });
  return network;
}

}  // namespace escm::core
