#include "core/run/train.h"

#include <algorithm>
#include <atomic>

#include "core/base/parallel.h"
#include "core/methods/link/teaching.h"
#include "core/methods/lstm/head_escm.h"
#include "core/methods/model.h"
#include "core/run/conditioning.h"
#include "core/run/experiments.h"

namespace escm::core {
namespace {

/// A few labelled sequences are each varied until there are about this many, up to a limit for each.
constexpr int kWantedSequences = 300;
constexpr int kMostVariations = 24;
constexpr int kLessonsOfSequence = 10;

std::shared_ptr<const Model> trainHead(std::span<const Dataset> datasets, const Options& options,
                                       const Monitor& monitor) {
  std::vector<Problem> problems(datasets.size());
  std::vector<Recipe> recipes(datasets.size());
  parallelFor(static_cast<int>(datasets.size()), [&](int i) {
    Prepared prepared = prepare(datasets[i], planRun(datasets[i], options), monitor.silent());
    recipes[i] = prepared.recipe;
    problems[i] = std::move(prepared.problem);
  });
  // The network is sized for the largest.
  const auto largest = std::ranges::max_element(problems, {}, &Problem::pointCount) - problems.begin();
  return trainOnMany(problems, recipes[largest], monitor);
}

class Teacher {
 public:
  Teacher(const Options& options, bool fresh, const Monitor& monitor)
      : options_(options), fresh_(fresh), monitor_(monitor) {}

  std::shared_ptr<const Model> teach(std::span<const Dataset> datasets) {
    Plan first = planOf(datasets.front(), options_);
    const Recipe recipe =
        recipeFor(datasets.front(), first, plannedWindows(datasets.front(), first, monitor_), monitor_);
    const int count = static_cast<int>(datasets.size());
    const int variations = std::clamp(kWantedSequences / count, 1, kMostVariations);
    // As many simulated scenes are mixed in, so that built-in weights do not forget them.
    const int rehearsed = recipe.builtIn ? std::min(count * variations, kWantedSequences) : 0;
    std::vector<Course> courses(count * variations + rehearsed);
    std::atomic<int> done = 0;
    parallelFor(static_cast<int>(courses.size()), [&](int i) {
      const Random random(options_.seed, i);
      if (i < rehearsed) {
        courses[i] = labelledCourse(recipe.simulate(i), {}, recipe, random);
      } else if (const auto [variation, index] = std::div(i - rehearsed, count);
                 !datasets[index].truth.empty()) {
        courses[i] = labelledCourse(varied(datasets[index], variation, random), options_, recipe, random);
      } else if (variation == 0) {
        courses[i].unlabelled = prepared(datasets[index], planOf(datasets[index], options_), recipe);
      }
      monitor_.report("Preparing sequences", ++done, static_cast<int>(courses.size()));
    });
    return std::make_shared<Model>(taughtNetwork(courses, recipe, options_, monitor_));
  }

 private:
  Plan planOf(const Dataset& dataset, const Options& options) const {
    Plan plan = planRun(dataset, options);
    plan.fresh = fresh_;
    return plan;
  }

  Problem prepared(const Dataset& dataset, const Plan& plan, const Recipe& first) const {
    Prepared made = prepare(dataset, plan, monitor_.silent());
    if (made.recipe.links->subject != first.links->subject)
      throw Error("One network cannot learn from tracks and from other data, as {} would have it.",
                  dataset.name);
    return std::move(made.problem);
  }

  /// Fewer of the points. Variation 0 is the data as it is.
  static Dataset varied(const Dataset& dataset, int variation, Random random) {
    constexpr int kFewestKept = 100;
    if (variation == 0) return dataset;
    const int points = dataset.pointCount();
    const int kept = static_cast<int>(random.uniform(0.4F, 1) * static_cast<float>(points));
    return withFewerPoints(dataset, std::max(kept, std::min(points, kFewestKept)), random.below(1 << 30));
  }

  Course labelledCourse(const Dataset& dataset, Options options, const Recipe& first, Random random) const {
    // The network must serve any window.
    constexpr std::array kWindows{2, 3, 4, 4, 6, 6, 6, 8, 10, 12};
    if (kindOf(dataset).moves && !options.window && random.below(3) == 0)
      options.window = std::min(dataset.stepCount(), kWindows[random.below(kWindows.size())]);
    const Plan plan = planOf(dataset, options);
    const Problem problem = prepared(dataset, plan, first);
    std::vector<Labels> truth;
    for (const StepRange steps : plan.snapshots) {
      const Labels labels = truthDuring(dataset, steps);
      truth.emplace_back(problem.pointCount());
      std::ranges::transform(problem.origin, truth.back().begin(), [&](int point) { return labels[point]; });
    }
    return {lessonsFrom(problem, truth, kLessonsOfSequence, random, monitor_.silent())};
  }

  Options options_;
  bool fresh_;
  const Monitor& monitor_;
};

}  // namespace

std::shared_ptr<const Model> train(std::span<const Dataset> datasets, const Options& options,
                                   const Monitor& monitor, bool fresh) {
  Options used = options;
  used.method = kLstmEscm.name;
  std::shared_ptr<const Model> model;
  withThreads(options.threads.value_or(0), [&] {
    model = wiringFor(used) == Wiring::Links ? Teacher(used, fresh, monitor).teach(datasets)
                                             : trainHead(datasets, used, monitor);
  });
  return model;
}

}  // namespace escm::core
