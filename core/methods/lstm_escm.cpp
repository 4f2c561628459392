#include "core/methods/link/link_escm.h"
#include "core/methods/lstm/head_escm.h"

namespace escm::core {
namespace {

std::string titleOfLstmEscm(const Options& options) {
  if (options.memory == Memory::Off) return "LSTM-ESCM, memory off";
  return options.epochs == 0 && !options.model ? "LSTM-ESCM, no training" : "LSTM-ESCM";
}

}  // namespace

/// Xu, Long and Gao 2019: a recurrent network reads the snapshots, and writes the coefficients with which the
/// points of each express one another.
const Method kLstmEscm{
    .name = "lstm-escm",
    .title = "LSTM-ESCM",
    .summary = "A recurrent network learns how points express each other over time.",
    .solve = [](const Task& task) { return task.recipe.links ? solveWithLinks(task) : solveWithHead(task); },
    .options = "mode memory holdout lambda hidden epochs rate subsequence model",
    .variant = titleOfLstmEscm,
    .evolves = true,
    .hasNetwork = true};

}  // namespace escm::core
