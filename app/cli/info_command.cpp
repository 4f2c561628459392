#include <fmt/format.h>

#include "app/cli/commands.h"
#include "app/cli/summary.h"
#include "app/program/console.h"
#include "core/io/grid/grid_summary.h"
#include "core/io/json_parts.h"
#include "core/io/load.h"
#include "core/kinds/kind.h"
#include "core/kinds/ocean/water.h"
#include "core/methods/method.h"
#include "core/run/plan.h"

namespace escm::app {
namespace {

/// The same facts for people and for scripts.
struct InfoReport {
  std::string text;
  io::Json json{{"format_version", 1}};

  void addNotes(const std::vector<std::string>& notes) {
    for (const std::string& note : notes) text += fmt::format("  {}\n", note);
  }
};

io::Json variableJson(const io::GridVariable& variable) {
  io::Json dates = io::Json::array();
  for (const Date& date : variable.dates)
    dates.push_back(fmt::format("{:04}-{:02}-{:02}", date.year, date.month, date.day));
  io::Json slices = io::Json::object();
  for (const auto& [name, size] : variable.extraDimensions) slices[name] = size;
  return {{"name", variable.name},
          {"description", variable.description},
          {"unit", variable.unit},
          {"by_default", variable.byDefault},
          {"rows", variable.rows},
          {"columns", variable.columns},
          {"curvilinear", variable.curvilinear},
          {"lat", {variable.latitude.from, variable.latitude.to}},
          {"lon", {variable.longitude.from, variable.longitude.to}},
          {"levels", variable.levels},
          {"level_unit", variable.levelUnit},
          {"steps", variable.steps},
          {"dates", dates},
          {"slices", slices}};
}

void reportGridFiles(InfoReport& report, const io::GridSummary& summary) {
  report.text += fmt::format("Variables in {} file{}\n", summary.files, summary.files == 1 ? "" : "s");
  for (const io::GridVariable& variable : summary.variables) {
    report.text += io::describeVariable(variable) + '\n';
    report.json["variables"].push_back(variableJson(variable));
  }
  report.text += '\n';
}

void reportValues(InfoReport& report, const Dataset& dataset, const TrackGeometry& tracks) {
  double seen = 0;
  for (const Matrix& step : dataset.steps)
    seen += static_cast<double>(step.row(0).array().isFinite().count());
  const double missing = 100 - 100 * seen / dataset.pointCount() / dataset.stepCount();
  report.text +=
      fmt::format("  Picture {} x {}; {:.0f} % of positions missing\n", tracks.width, tracks.height, missing);
  if (!tracks.video.empty()) report.text += fmt::format("  Video: {}\n", tracks.video.string());
  report.json.update({{"width", tracks.width},
                      {"height", tracks.height},
                      {"missing_percent", missing},
                      {"video", tracks.video.string()}});
}

void reportValues(InfoReport& report, const Dataset& /*dataset*/, const ImageGeometry& images) {
  report.json.update({{"width", images.width}, {"height", images.height}});
}

/// A list of the channels serves any other kind.
void reportValues(InfoReport& report, const Dataset& dataset, const auto& /*geometry*/) {
  std::vector<std::string> titles;
  for (int index = 0; index < std::ssize(dataset.channels); ++index) {
    const Channel& channel = dataset.channels[index];
    titles.push_back(core::channelTitle(dataset, index));
    io::Json entry{{"name", channel.name}, {"unit", channel.unit}};
    if (channel.level) entry["level"] = *channel.level;
    report.json["features"].push_back(std::move(entry));
  }
  report.text += fmt::format("  Features: {}\n", fmt::join(titles, ", "));
}

void reportDataset(InfoReport& report, const Dataset& dataset) {
  report.text += datasetSummary(dataset);
  report.json.update(io::datasetJson(dataset));
  std::visit([&](const auto& geometry) { reportValues(report, dataset, geometry); }, dataset.geometry);
  if (!dataset.credit.empty()) report.text += fmt::format("  Credit: {}\n", dataset.credit);
  report.addNotes(dataset.notes);
}

void reportPlan(InfoReport& report, const Dataset& dataset, const core::Plan& plan) {
  const int clusters = plan.options.clusters.value_or(kAutoClusters);
  report.text += fmt::format(
      "\nA run would use {}, {} and {} snapshot{}\n", core::methodTitle(plan.options),
      clusters == kAutoClusters ? "its own choice of clusters" : fmt::format("{} clusters", clusters),
      plan.snapshots.size(), plan.snapshots.size() == 1 ? "" : "s");
  io::Json snapshots;
  for (const StepRange steps : plan.snapshots) {
    snapshots.push_back(io::stepsJson(dataset, steps));
    report.text += fmt::format("{:4}  {}\n", snapshots.size(), core::describeSteps(dataset, steps));
  }
  report.addNotes(plan.notes);
  report.json["run"] = {
      {"options", io::optionsJson(plan.options)}, {"snapshots", snapshots}, {"notes", plan.notes}};
}

void describeInputs(const Arguments& arguments) {
  Console console;
  InfoReport report;
  const auto print = [&] { console.print(arguments.has("json") ? io::jsonText(report.json) : report.text); };
  try {
    if (io::areGridInputs(arguments.inputs))
      reportGridFiles(report, io::describeGrids(arguments.inputs, console.monitor()));
    const Dataset dataset = io::loadDataset(arguments.inputs, arguments.options.selection, console.monitor());
    reportDataset(report, dataset);
    reportPlan(report, dataset, core::planRun(dataset, arguments.options));
  } catch (const Error& failure) {
    // What the files hold is what the user needs to put the options right.
    report.json["error"] = failure.what();
    if (!report.text.empty()) print();
    throw;
  }
  print();
}

}  // namespace

Command infoCommand() {
  return {.name = "info",
          .summary = "Say what the files hold, and what a run would use.",
          .flags = {{"json", "", "Print JSON."}},
          .action = describeInputs};
}

}  // namespace escm::app
