#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/data/selection.h"

namespace escm {

enum class Preset { Tuned, Paper };
enum class Solver { Aols, Omp, Bp };
enum class Mode { Smooth, Online };
enum class Memory { On, Off };
enum class Finish { Ssc, Kmeans };
enum class Structure { Auto, Compact, Subspaces };
enum class ClassRule { Fixed, PerWindow };
enum class Find { WaterMasses, Regions };

/// The value of Options::clusters that asks the run to choose.
inline constexpr int kAutoClusters = 0;

/// Everything that shapes a result. What is unset takes a default from the preset and the kind of data.
/// option_table.h describes each field.
struct Options {
  Selection selection;
  std::optional<int> window;
  std::optional<int> clusters;
  Structure structure = Structure::Auto;
  Find find = Find::WaterMasses;
  std::optional<ClassRule> classes;

  std::optional<std::string> method;
  Preset preset = Preset::Tuned;
  Mode mode = Mode::Smooth;
  Memory memory = Memory::On;
  int holdout = 0;

  Solver solver = Solver::Aols;
  int aolsL = 3;
  Finish finish = Finish::Ssc;

  std::optional<double> lambda;
  std::optional<int> hidden;
  std::optional<int> epochs;
  std::optional<double> rate;
  std::optional<int> subsequence;
  /// The file of a trained network to apply instead of training one.
  std::optional<std::string> model;

  int seed = 0;
  std::optional<int> threads;

  bool operator==(const Options&) const = default;
};

}  // namespace escm
