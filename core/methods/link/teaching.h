#pragma once

#include "core/methods/link/lessons.h"
#include "core/methods/recipe.h"

namespace escm::core {

/// What one sequence has to teach: lessons if it has labels, or else itself, to be expressed.
struct Course {
  std::vector<Lesson> lessons{};
  std::optional<Problem> unlabelled{};
};

/// A network that has studied all the courses, from the recipe's built-in weights if it has any. An epoch
/// shows it as many examples as there are lessons, and some more for each unlabelled sequence.
LinkNetwork taughtNetwork(std::span<const Course> courses, const Recipe& recipe, const Options& options,
                          const Monitor& monitor);

}  // namespace escm::core
