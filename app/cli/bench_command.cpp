#include <algorithm>
#include <set>

#include "app/cli/bench_tables.h"
#include "app/cli/commands.h"
#include "app/cli/image_bench.h"
#include "app/cli/sequences.h"
#include "app/program/console.h"
#include "core/kinds/kind.h"
#include "core/methods/model.h"
#include "core/methods/model_file.h"
#include "core/run/plan.h"

namespace escm::app {
namespace {

/// Measures rows, and prints each as soon as it is known unless JSON is wanted.
class SequenceBench {
 public:
  SequenceBench(std::vector<Dataset> sequences, const Arguments& arguments, Console& console)
      : sequences_(std::move(sequences)),
        seeds_(arguments.number("seeds", 1).value_or(1)),
        json_(arguments.has("json")),
        console_(console) {
    std::set<int> motions;
    for (const Dataset& sequence : sequences_) {
      if (sequence.truth.empty())
        throw Error("{} has no true labels to score against.", sequence.inputs.front());
      motions.insert(trueClassCount(sequence));
    }
    motions_.assign(motions.begin(), motions.end());
  }

  void runOne(const core::Experiment& experiment) {
    const BenchRow& row = measure({core::methodTitle(experiment.options), experiment});
    show(sequenceLines(row) + "\n" + benchHeading("", motions_) + benchLine(row, motions_));
  }

  void runTables(const Options& options) {
    for (const BenchTable& table : benchTables(options)) {
      show(benchHeading(table.title, motions_));
      for (const BenchRow& row : table.rows) show(benchLine(measure(row), motions_));
      show("\n");
    }
    // The link network serves any sequence, so the question of section IV-D does not arise.
    if (core::wiringFor(options) == core::Wiring::Links) return;
    const core::SolverScores solver = core::scoreOneNetwork(sequences_, options, console_.monitor());
    if (solver.tested.empty()) return;
    rows_.push_back(
        {fmt::format("One network: {} sequences trained, {} tested", solver.trained, solver.tested.size()),
         {options},
         publishedOneNetwork(options),
         {solver.tested},
         solver.trainingSeconds});
    show(benchHeading(fmt::format("Section IV-D, trained in {:.1f} s", solver.trainingSeconds), motions_) +
         benchLine(rows_.back(), motions_) + "\n");
  }

  void finish() {
    if (json_) console_.print(benchJson(rows_, motions_));
  }

 private:
  const BenchRow& measure(BenchRow row) {
    const Stopwatch stopwatch;
    for (core::Experiment experiment = row.experiment; std::ssize(row.scores) < seeds_;
         ++experiment.options.seed) {
      row.scores.push_back(core::scoreSequences(sequences_, experiment, console_.monitor()));
    }
    row.seconds = stopwatch.seconds();
    return rows_.emplace_back(std::move(row));
  }

  void show(const std::string& text) {
    if (!json_) console_.print(text);
  }

  std::vector<Dataset> sequences_;
  int seeds_;
  bool json_;
  Console& console_;
  std::vector<int> motions_;
  std::vector<BenchRow> rows_;
};

void benchmark(const Arguments& arguments) {
  Options options = arguments.options;
  const int traded = arguments.number("trade", 0).value_or(0);
  if (traded > 100) throw UsageError("--trade takes a percentage, from 0 to 100.");
  const double noise = arguments.number("noise", 0.0).value_or(0);
  // These ask about one method, which is then the default one.
  if (!options.method && (traded > 0 || noise > 0 || options.model || options.memory == Memory::Off))
    options.method = core::kLstmEscm.name;

  Console console;
  std::vector<Dataset> sequences = loadSequences(arguments.inputs, options, console.monitor());
  if (core::kindOf(sequences.front()).arePictures) {
    for (const Dataset& images : sequences) {
      console.print(imageBench(images, options, arguments.number("seeds", 1).value_or(5),
                               arguments.has("json"), console.monitor()));
    }
    return;
  }
  SequenceBench bench(std::move(sequences), arguments, console);
  if (options.method) {
    const std::shared_ptr<const core::Model> model =
        options.model ? core::loadModel(*options.model) : nullptr;
    if (model) options = core::withPresetFor(model->wiring(), options);
    bench.runOne({options, traded / 100.0, model, noise});
  } else {
    for (const Options& preset : presetsToBench(options)) bench.runTables(preset);
  }
  bench.finish();
}

}  // namespace

Command benchCommand() {
  return {
      .name = "bench",
      .summary = "Error and time over labelled sequences: one --method, or else the papers' full tables.",
      .inputName = "FOLDER",
      .inputHelp = "A folder of labelled sequences, single sequences, or labelled images.",
      .flags = {{"json", "", "Print JSON."},
                {"seeds", "N", "Average over N seeds, and show their spread. Default: 1, or 5 for images."},
                {"trade", "PERCENT", "Swap this share of the tracks among themselves half-way."},
                {"noise", "PIXELS", "Add normal noise of this deviation to every position."}},
      .action = benchmark};
}

}  // namespace escm::app
