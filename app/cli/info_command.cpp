#include "app/cli/info_command.h"

#include <fmt/format.h>

#include "app/cli/summary.h"
#include "app/program/console.h"
#include "core/io/grid/grid_summary.h"
#include "core/io/json_parts.h"
#include "core/io/load.h"
#include "core/methods/method.h"
#include "core/ocean/water.h"
#include "core/run/plan.h"

namespace escm {
namespace {

/// The same facts for people and for scripts.
struct InfoReport {
  std::string text;
  Json json{{"format_version", 1}};

  void addNotes(const std::vector<std::string>& notes) {
    for (const std::string& note : notes) text += fmt::format("  {}\n", note);
  }
};

Json variableJson(const GridVariable& variable) {
  Json dates = Json::array();
  for (const Date& date : variable.dates)
    dates.push_back(fmt::format("{:04}-{:02}-{:02}", date.year, date.month, date.day));
  Json slices = Json::object();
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

void reportGridFiles(InfoReport& report, const GridSummary& summary) {
  report.text += fmt::format("Variables in {} file{}\n", summary.files, summary.files == 1 ? "" : "s");
  for (const GridVariable& variable : summary.variables) {
    report.text += describeVariable(variable) + '\n';
    report.json["variables"].push_back(variableJson(variable));
  }
  report.text += '\n';
}

void reportDataset(InfoReport& report, const Dataset& dataset) {
  report.text += datasetSummary(dataset);
  report.json.update(datasetJson(dataset));
  if (const TrackGeometry* tracks = dataset.tracks()) {
    double seen = 0;
    for (const Matrix& step : dataset.steps)
      seen += static_cast<double>(step.row(0).array().isFinite().count());
    const double missing = 100 - 100 * seen / dataset.pointCount() / dataset.stepCount();
    report.text += fmt::format("  Picture {} x {}; {:.0f} % of positions missing\n", tracks->width,
                               tracks->height, missing);
    if (!tracks->video.empty()) report.text += fmt::format("  Video: {}\n", tracks->video.string());
    report.json.update({{"width", tracks->width},
                        {"height", tracks->height},
                        {"missing_percent", missing},
                        {"video", tracks->video.string()}});
  } else if (const ImageGeometry* images = dataset.images()) {
    report.json.update({{"width", images->width}, {"height", images->height}});
  } else {
    std::vector<std::string> titles;
    for (int index = 0; index < std::ssize(dataset.channels); ++index) {
      const Channel& channel = dataset.channels[index];
      titles.push_back(channelTitle(dataset, index));
      Json entry{{"name", channel.name}, {"unit", channel.unit}};
      if (channel.level) entry["level"] = *channel.level;
      report.json["features"].push_back(std::move(entry));
    }
    report.text += fmt::format("  Features: {}\n", fmt::join(titles, ", "));
  }
  if (!dataset.credit.empty()) report.text += fmt::format("  Credit: {}\n", dataset.credit);
  report.addNotes(dataset.notes);
}

void reportPlan(InfoReport& report, const Dataset& dataset, const Plan& plan) {
  const int clusters = plan.options.clusters.value_or(kAutoClusters);
  report.text += fmt::format(
      "\nA run would use {}, {} and {} snapshot{}\n", methodTitle(plan.options),
      clusters == kAutoClusters ? "its own choice of clusters" : fmt::format("{} clusters", clusters),
      plan.snapshots.size(), plan.snapshots.size() == 1 ? "" : "s");
  Json snapshots;
  for (const StepRange steps : plan.snapshots) {
    snapshots.push_back(stepsJson(dataset, steps));
    report.text += fmt::format("{:4}  {}\n", snapshots.size(), describeSteps(dataset, steps));
  }
  report.addNotes(plan.notes);
  report.json["run"] = {
      {"options", optionsJson(plan.options)}, {"snapshots", snapshots}, {"notes", plan.notes}};
}

void describeInputs(const Arguments& arguments) {
  Console console;
  InfoReport report;
  const auto print = [&] { console.print(arguments.has("json") ? jsonText(report.json) : report.text); };
  try {
    if (areGridInputs(arguments.inputs))
      reportGridFiles(report, describeGrids(arguments.inputs, console.monitor()));
    const Dataset dataset = loadDataset(arguments.inputs, arguments.options.selection, console.monitor());
    reportDataset(report, dataset);
    reportPlan(report, dataset, planRun(dataset, arguments.options));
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

}  // namespace escm
