#include "app/cli/image_bench.h"

#include <cmath>

#include "app/cli/bench_tables.h"
#include "core/data/option_table.h"
#include "core/io/json_parts.h"

namespace escm::app {
namespace {

struct ImageRow {
  std::string title;
  Options options;
  /// By seed; the scores are in percent.
  Eigen::ArrayXd accuracy{}, nmi{}, seconds{};
};

double deviationOverSeeds(const Eigen::ArrayXd& values) {
  if (values.size() < 2) return 0;
  return std::sqrt((values - values.mean()).square().sum() / static_cast<double>(values.size() - 1));
}

std::string imageTable(const Dataset& images, std::span<const ImageRow> rows, int seeds) {
  const auto spread = [](const Eigen::ArrayXd& values) {
    return fmt::format("{:>9.2f} ±{:>5.2f}", values.mean(), deviationOverSeeds(values));
  };
  std::string text = fmt::format("{}: {} images, {} classes, mean ± deviation over {} seed{}\n", images.name,
                                 images.pointCount(), trueClassCount(images), seeds, seeds == 1 ? "" : "s");
  text += fmt::format("{:<34}{:>16}{:>16}{:>10}\n", "Method", "accuracy %", "NMI %", "seconds");
  for (const ImageRow& row : rows) {
    text += fmt::format("{:<34}{}{}{:>10.2f}\n", row.title, spread(row.accuracy), spread(row.nmi),
                        row.seconds.mean());
  }
  return text;
}

std::string imageJson(const Dataset& images, std::span<const ImageRow> rows, int seeds) {
  const auto spread = [](const Eigen::ArrayXd& values) {
    return io::Json{{"mean", values.mean()},
                    {"deviation", deviationOverSeeds(values)},
                    {"by_seed", std::vector<double>(values.begin(), values.end())}};
  };
  io::Json json{{"version", 1},
                {"name", images.name},
                {"images", images.pointCount()},
                {"classes", trueClassCount(images)},
                {"seeds", seeds}};
  for (const ImageRow& row : rows) {
    io::Json options = io::Json::object();
    for (const auto& [name, text] : changedOptions(row.options)) options[name] = text;
    json["rows"].push_back({{"title", row.title},
                            {"options", options},
                            {"accuracy_percent", spread(row.accuracy)},
                            {"nmi_percent", spread(row.nmi)},
                            {"seconds_each", row.seconds.mean()}});
  }
  return io::jsonText(json);
}

}  // namespace

std::string imageBench(const Dataset& images, const Options& options, int seeds, bool json,
                       const Monitor& monitor) {
  if (trueClassCount(images) == 0) {
    throw Error(
        "{} has no true labels to score against. Put each class in a sub-folder, or add gnd to a MAT file.",
        images.inputs.front());
  }
  std::vector<ImageRow> rows;
  for (const BenchRow& row : imageBenchRows(options)) rows.push_back({row.title, row.experiment.options});
  int done = 0;
  for (ImageRow& row : rows) {
    row.accuracy = row.nmi = row.seconds = Eigen::ArrayXd::Zero(seeds);
    for (int i = 0; i < seeds; ++i) {
      monitor.report("Benchmark", done++, seeds * static_cast<int>(rows.size()));
      Options seeded = row.options;
      seeded.seed += i;
      const core::SequenceScore scored = core::scoreSequence(images, {seeded}, monitor.silent());
      row.accuracy[i] = 100 * (1 - scored.score.error);
      row.nmi[i] = 100 * scored.score.nmi;
      row.seconds[i] = scored.seconds;
    }
  }
  return json ? imageJson(images, rows, seeds) : imageTable(images, rows, seeds);
}

}  // namespace escm::app
