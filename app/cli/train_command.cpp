#include "app/cli/commands.h"
#include "app/cli/sequences.h"
#include "app/program/console.h"
#include "core/base/atomic_file.h"
#include "core/methods/lstm/model.h"
#include "core/methods/lstm/model_file.h"
#include "core/methods/method.h"
#include "core/run/experiments.h"
#include "core/run/run.h"

namespace escm::app {
namespace {

void trainAndSave(const Arguments& arguments) {
  const Options& options = arguments.options;
  if ((options.method && !core::methodOf(options).hasNetwork) || options.model || options.holdout > 0 ||
      options.mode == Mode::Online) {
    throw UsageError(
        "escm train fits a new lstm-escm network to whole sequences, so it takes no other --method, and no "
        "--model, --holdout or --mode online.");
  }
  const std::string file = *arguments.value("out");
  const std::optional<int> points = arguments.number("points", 2);
  requireWritable(file, arguments.inputs);

  Console console;
  std::vector<Dataset> sequences = loadSequences(arguments.inputs, options, console.monitor());
  for (Dataset& sequence : sequences) {
    requireWritable(file, sequence.inputs);
    if (points) sequence = core::withFewerPoints(std::move(sequence), *points, options.seed);
  }
  std::vector<double> loss;
  Monitor monitor = console.monitor();
  monitor.onEpoch = [&](int /*epoch*/, LossTerms terms) {
    loss.push_back(terms.reconstruction + terms.sparsity);
  };
  const Stopwatch stopwatch;
  const std::shared_ptr<const core::Model> model = core::train(sequences, options, monitor);
  console.print(fmt::format("Trained on {} sequence{} for {} epochs in {:.2f} s\n", sequences.size(),
                            sequences.size() == 1 ? "" : "s", loss.size(), stopwatch.seconds()));
  if (!loss.empty()) console.print(fmt::format("Loss      {:.4f} to {:.4f}\n", loss.front(), loss.back()));
  console.save([&] { core::saveModel(file, *model); });
  console.print(fmt::format("Takes     {} points of up to {} features\nSaved     {}\n", model->pointsTaken(),
                            model->dimension, file));
}

}  // namespace

Command trainCommand() {
  return {.name = "train",
          .summary = "Fit one LSTM-ESCM network to many sequences; apply it with run --model.",
          .inputHelp = "Sequences, or folders of them.",
          .flags = {{"out", "MODEL", "The file to save the network in.", true},
                    {"points", "N", "Cut every sequence to N points, drawn at random."}},
          .action = trainAndSave};
}

}  // namespace escm::app
