#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/methods/baselines.h"
#include "core/methods/isa/isa.h"
#include "core/methods/lstm/lstm_escm.h"

namespace escm {

namespace {

constexpr std::array kMethods{
    Method{"lstm-escm", "LSTM-ESCM", "A recurrent network learns how points express each other over time.",
           solveLstmEscm},
    Method{"cesm", "CESM", "Each snapshot's sparse coefficients are blended with the last one's.", solveCesm},
    Method{"affect", "AFFECT", "Each snapshot's affinity is smoothed with an estimated forgetting factor.",
           solveAffect},
    Method{"static", "Static", "Sparse subspace clustering of each snapshot by itself.", solveStatic},
    Method{"kmeans", "k-means", "The plain yardstick: nearest centres, in each snapshot by itself.",
           solveKmeans},
    Method{"isasp", "ISASP", "Patch filters learned under the images' sparse self-expression.", solveIsasp,
           true},
    Method{"isa", "ISA", "Patch filters learned by independent subspace analysis alone.", solveIsa, true},
};

std::string solverTitle(const Options& options) {
  if (options.solver == Solver::Aols) return fmt::format("AOLS-{}", options.aolsL);
  return options.solver == Solver::Omp ? "OMP" : "BP";
}

std::string variantTitle(const Method& method, const Options& options) {
  if (method.needsImages) {
    return fmt::format("{} + {}", method.title, options.finish == Finish::Ssc ? "SSC" : "k-means");
  }
  if (method.name == "static" && options.solver == Solver::Bp) return "SSC";
  if (method.name == "lstm-escm" && options.epochs == 0 && options.preset == Preset::Tuned &&
      !options.model) {
    return fmt::format("{}, no network", method.title);
  }
  if (method.name == "lstm-escm" || method.name == "kmeans") return std::string(method.title);
  return fmt::format("{}, {}", method.title, solverTitle(options));
}

}  // namespace

std::span<const Method> methods() {
  return kMethods;
}

const Method& methodNamed(std::string_view name) {
  const auto* const method = std::ranges::find(kMethods, name, &Method::name);
  if (method != kMethods.end()) return *method;
  std::array<std::string_view, kMethods.size()> names;
  std::ranges::transform(kMethods, names.begin(), &Method::name);
  throw UsageError("--method takes one of {}, not '{}'.", fmt::join(names, ", "), name);
}

std::string methodTitle(const Options& options) {
  return variantTitle(methodNamed(options.method.value_or("")), options) +
         (options.preset == Preset::Paper ? " (paper)" : "") + (options.model ? ", saved network" : "");
}

}  // namespace escm
