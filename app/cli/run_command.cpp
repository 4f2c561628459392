#include <fmt/format.h>

#include <set>

#include "app/cli/commands.h"
#include "app/cli/summary.h"
#include "app/program/console.h"
#include "core/base/atomic_file.h"
#include "core/data/option_table.h"
#include "core/io/export.h"
#include "core/io/grid/census_writer.h"
#include "core/io/input_file.h"
#include "core/io/load.h"
#include "core/kinds/kind.h"
#include "core/kinds/ocean/class_trends.h"
#include "core/run/plan.h"
#include "core/run/run.h"
#include "core/run/sides.h"
#include "ui/plot/figure.h"

namespace escm::app {
namespace {

bool isFigureFile(const std::string& target) {
  return io::hasExtension(target, {".png", ".pdf"});
}

/// Finds before the run what would otherwise lose its result.
void checkRunOutputs(const Arguments& arguments) {
  std::vector<std::string> targets = arguments.values("out");
  for (const std::string& target : targets) {
    if (io::isResultFile(target) || isFigureFile(target)) continue;
    throw UsageError("--out takes a name that ends in one of {} .png .pdf, not '{}'.",
                     fmt::join(io::kResultExtensions, " "), target);
  }
  for (const char* flag : {"census", "trends"}) {
    const std::optional<std::string> table = arguments.value(flag);
    if (table && !io::hasExtension(*table, {".csv"}))
      throw UsageError("--{} takes a .csv file, not '{}'.", flag, *table);
    if (table) targets.push_back(*table);
  }
  std::vector<std::string> inputs = arguments.inputs;
  if (arguments.options.model) inputs.push_back(*arguments.options.model);
  if (arguments.options.selection.classFile) inputs.push_back(*arguments.options.selection.classFile);
  std::set<std::filesystem::path> distinct;
  for (const std::string& target : targets) {
    requireWritable(target, inputs);
    if (!distinct.insert(weakly_canonical(std::filesystem::absolute(target))).second) {
      throw UsageError("{} is named as an output twice.", target);
    }
  }
}

void noteIdleOptions(Console& console, const Dataset& dataset, const Options& options) {
  for (const auto& [name, value] : changedOptions(options)) {
    const OptionSpec& option = optionNamed(name);
    if (option.group == OptionGroup::Data && !core::kindOf(dataset).takes(option)) {
      console.note(
          fmt::format("--{} does not apply to this kind of data ({}).", name, core::kindOf(dataset).name));
    }
  }
}

void saveRunOutputs(const Arguments& arguments, const Dataset& dataset, const std::vector<Result>& results,
                    const Monitor& monitor) {
  std::vector<const Result*> sides{&results.front()};
  if (results.size() > 1) sides.push_back(&results.back());
  for (const std::string& target : arguments.values("out")) {
    monitor.checkStop();
    if (isFigureFile(target)) {
      ui::writeFigure(target, dataset, sides);
    } else {
      io::writeResult(target, dataset, results.front(), {}, sides.size() > 1 ? sides.back() : nullptr);
    }
  }
  monitor.checkStop();
  if (const auto census = arguments.value("census")) io::writeCensus(*census, dataset, results.front());
  if (const auto trends = arguments.value("trends")) io::writeTrends(*trends, dataset, results.front());
}

void clusterOneDataset(const Arguments& arguments) {
  const std::vector<Options> sides =
      core::optionsOfSides(arguments.options, arguments.value(kVersusFlag.name));
  checkRunOutputs(arguments);
  Console console;
  const Dataset dataset = io::loadDataset(arguments.inputs, arguments.options.selection, console.monitor());
  for (const std::string& note : dataset.notes) console.note(note);
  noteIdleOptions(console, dataset, arguments.options);
  for (const std::string& target : arguments.values("out")) {
    if (!isFigureFile(target)) io::requireResultFormat(target, dataset);
    io::requireNotAnInput(target, dataset);
  }
  if (arguments.has("trends") && !dataset.is<GridGeometry>())
    throw Error("--trends is for grids, and {} is not one.", dataset.name);
  for (const Options& options : sides) core::planRun(dataset, options);

  std::vector<Result> results;
  std::set<std::string> noted;
  for (const Options& options : sides) {
    Result result = core::run(dataset, options, console.monitor());
    if (!results.empty()) core::matchResult(result, results.front());
    for (const std::string& note : result.notes) {
      if (noted.insert(note).second) console.note(note);
    }
    results.push_back(std::move(result));
  }
  if (arguments.has("trends")) {
    if (const std::string caution = core::cautionOnTrends(dataset, results.front()); !caution.empty())
      console.note(caution);
  }
  // Files come first: a reader of standard output that leaves early ends the process.
  console.save([&] { saveRunOutputs(arguments, dataset, results, console.monitor()); });
  console.print(datasetSummary(dataset));
  for (const Result& result : results) console.print(resultSummary(dataset, result));
}

}  // namespace

Command runCommand() {
  return {
      .name = "run",
      .summary = "Cluster one data set, and print a summary.",
      .flags =
          {kVersusFlag,
           {.name = "out",
            .value = "FILE",
            .help =
                "Save the result as .csv, .nc, .mat or .json, or draw it as .png or .pdf. May be repeated.",
            .repeats = true},
           {"census", "FILE.csv", "Save each class's size and mean properties by snapshot."},
           {"trends", "FILE.csv", "Save the trends of each class of a grid, with 95 % intervals."}},
      .action = clusterOneDataset};
}

}  // namespace escm::app
