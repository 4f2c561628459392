#include "app/cli/bench_tables.h"

#include <array>
#include <utility>

#include "core/methods/method.h"

namespace escm::app {
namespace {

constexpr double kPublishedOneNetwork = 32.86;

struct TableTwoLine {
  Solver solver;
  int aolsL;
  /// Static, AFFECT and CESM.
  std::array<double, 3> published;
};

constexpr std::array kTableTwo{
    TableTwoLine{Solver::Bp, 3, {10.76, 9.86, 8.77}},   TableTwoLine{Solver::Omp, 3, {31.66, 14.47, 6.85}},
    TableTwoLine{Solver::Aols, 1, {16.27, 9.27, 8.24}}, TableTwoLine{Solver::Aols, 2, {8.54, 6.17, 5.70}},
    TableTwoLine{Solver::Aols, 3, {6.97, 5.92, 5.60}},
};

BenchRow& addBenchRow(BenchTable& table, Options options, std::string_view detail = {},
                      std::optional<double> published = {}) {
  const bool paper = options.preset == Preset::Paper;
  BenchRow row{"", {options}, paper ? published : std::nullopt};
  // The table's own title names the preset.
  options.preset = Preset::Tuned;
  row.title = core::methodTitle(options).append(detail);
  return table.rows.emplace_back(row);
}

BenchTable baselineTable(Options options) {
  BenchTable table{"Table II", {}};
  constexpr std::array kBaselines{&core::kStatic, &core::kAffect, &core::kCesm};
  for (std::size_t method = 0; method < kBaselines.size(); ++method) {
    options.method = kBaselines[method]->name;
    for (const TableTwoLine& line : kTableTwo) {
      options.solver = line.solver;
      options.aolsL = line.aolsL;
      addBenchRow(table, options, "", line.published[method]);
    }
  }
  options.method = core::kKmeans.name;
  addBenchRow(table, options);
  return table;
}

BenchTable networkTable(Options options) {
  BenchTable table{"Table III", {}};
  options.method = core::kLstmEscm.name;
  addBenchRow(table, options, "", 0.005);
  addBenchRow(table, options, ", last snapshot held out", 4.42).experiment.options.holdout = 1;
  addBenchRow(table, options, ", last two held out", 4.42).experiment.options.holdout = 2;
  if (options.preset == Preset::Paper) return table;

  Options untrained = options;
  untrained.epochs = 0;
  addBenchRow(table, untrained);
  addBenchRow(table, options, ", online").experiment.options.mode = Mode::Online;
  addBenchRow(table, options, ", 30 % of tracks traded").experiment.traded = 0.3;
  addBenchRow(table, options, ", 1 px of noise").experiment.noise = 1;
  addBenchRow(table, options, ", 2 px of noise").experiment.noise = 2;
  Options forgetful = options;
  forgetful.memory = Memory::Off;
  addBenchRow(table, forgetful);
  addBenchRow(table, forgetful, ", 1 px of noise").experiment.noise = 1;
  addBenchRow(table, options, ", clusters auto").experiment.options.clusters = kAutoClusters;
  return table;
}

}  // namespace

std::vector<BenchTable> benchTables(const Options& options) {
  std::vector<BenchTable> tables{baselineTable(options), networkTable(options)};
  for (BenchTable& table : tables)
    table.title += options.preset == Preset::Paper ? ", paper preset" : ", tuned preset";
  return tables;
}

std::vector<Options> presetsToBench(Options options) {
  std::vector<Options> all{options};
  if (std::exchange(options.preset, Preset::Paper) != Preset::Paper) all.push_back(options);
  return all;
}

std::optional<double> publishedOneNetwork(const Options& options) {
  return options.preset == Preset::Paper ? std::optional(kPublishedOneNetwork) : std::nullopt;
}

std::vector<BenchRow> imageBenchRows(const Options& options) {
  if (options.method) return {{core::methodTitle(options), {options}}};
  Options pixels = options;
  pixels.preset = Preset::Paper;
  pixels.solver = Solver::Bp;
  pixels.method = core::kKmeans.name;
  std::vector<BenchRow> rows{{"k-means", {pixels}}};
  pixels.method = core::kStatic.name;
  rows.push_back({"SSC", {pixels}});
  for (const core::Method* method : {&core::kIsa, &core::kIsasp}) {
    for (const Finish finish : {Finish::Kmeans, Finish::Ssc}) {
      Options learned = options;
      learned.method = method->name;
      learned.finish = finish;
      rows.push_back({core::methodTitle(learned), {learned}});
    }
  }
  pixels.preset = options.preset;
  rows.push_back({"Raw pixels, same post-processing", {pixels}});
  return rows;
}

}  // namespace escm::app
