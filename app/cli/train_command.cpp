#include "app/cli/commands.h"
#include "app/cli/sequences.h"
#include "app/program/console.h"
#include "core/base/atomic_file.h"
#include "core/methods/method.h"
#include "core/methods/model.h"
#include "core/methods/model_file.h"
#include "core/run/experiments.h"
#include "core/run/train.h"

namespace escm::app {
namespace {

void trainAndSave(const Arguments& arguments) {
  const Options& options = arguments.options;
  if ((options.method && !core::methodOf(options).hasNetwork) || options.model || options.holdout > 0 ||
      options.mode == Mode::Online || options.memory == Memory::Off) {
    throw UsageError(
        "escm train fits an lstm-escm network to whole sequences, so it takes no other --method, and no "
        "--model, --holdout, --mode online or --memory off.");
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
  monitor.onEpoch = [&](int /*epoch*/, LossTerms terms) { loss.push_back(terms.total()); };
  const Stopwatch stopwatch;
  const std::shared_ptr<const core::Model> model =
      core::train(sequences, options, monitor, arguments.has("fresh"));
  console.print(fmt::format("Trained on {} sequence{} for {} epochs in {:.2f} s\n", sequences.size(),
                            sequences.size() == 1 ? "" : "s", loss.size(), stopwatch.seconds()));
  if (!loss.empty()) console.print(fmt::format("Loss      {:.4f} to {:.4f}\n", loss.front(), loss.back()));
  console.save([&] { core::saveModel(file, *model); });
  console.print(fmt::format("Takes     {}\nSaved     {}\n", model->takes(), file));
}

}  // namespace

Command trainCommand() {
  return {.name = "train",
          .summary =
              "Teach one LSTM-ESCM network from many sequences and their labels; apply it with run --model.",
          .inputHelp = "Sequences, or folders of them.",
          .flags = {{"out", "MODEL", "The file to save the network in.", true},
                    {"points", "N", "Cut every sequence to N points, drawn at random."},
                    {"fresh", "", "Start from random weights, not from the built-in ones."}},
          .action = trainAndSave};
}

}  // namespace escm::app
