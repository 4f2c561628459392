#include "app/cli/image_bench.h"

#include <cmath>

#include "core/data/option_table.h"
#include "core/io/json_parts.h"
#include "core/methods/method.h"
#include "core/run/run.h"

namespace escm {
namespace {

struct ImageRow {
  std::string title;
  Options options;
  /// By seed; the scores are in percent.
  Eigen::ArrayXd accuracy{}, nmi{}, seconds{};
};

std::vector<ImageRow> imageRows(const Options& options) {
  if (options.method) return {{methodTitle(options), options}};
  Options pixels = options;
  pixels.preset = Preset::Paper;
  pixels.solver = Solver::Bp;
  pixels.method = "kmeans";
  std::vector<ImageRow> rows{{"k-means", pixels}};
  pixels.method = "static";
  rows.push_back({"SSC", pixels});
  for (const char* method : {"isa", "isasp"}) {
    for (const Finish finish : {Finish::Kmeans, Finish::Ssc}) {
      Options learned = options;
      learned.method = method;
      learned.finish = finish;
      rows.push_back({methodTitle(learned), learned});
    }
  }
  pixels.preset = options.preset;
  rows.push_back({"Raw pixels, same post-processing", pixels});
  return rows;
}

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
    return Json{{"mean", values.mean()},
                {"deviation", deviationOverSeeds(values)},
                {"by_seed", std::vector<double>(values.begin(), values.end())}};
  };
  Json json{{"version", 1},
            {"name", images.name},
            {"images", images.pointCount()},
            {"classes", trueClassCount(images)},
            {"seeds", seeds}};
  for (const ImageRow& row : rows) {
    Json options = Json::object();
    for (const auto& [name, text] : changedOptions(row.options)) options[name] = text;
    json["rows"].push_back({{"title", row.title},
                            {"options", options},
                            {"accuracy_percent", spread(row.accuracy)},
                            {"nmi_percent", spread(row.nmi)},
                            {"seconds_each", row.seconds.mean()}});
  }
  return jsonText(json);
}

}  // namespace

std::string imageBench(const Dataset& images, const Options& options, int seeds, bool json,
                       const Monitor& monitor) {
  if (trueClassCount(images) == 0) {
    throw Error(
        "{} has no true labels to score against. Put each class in a sub-folder, or add gnd to a MAT file.",
        images.inputs.front());
  }
  std::vector<ImageRow> rows = imageRows(options);
  int done = 0;
  for (ImageRow& row : rows) {
    row.accuracy = row.nmi = row.seconds = Eigen::ArrayXd::Zero(seeds);
    for (int i = 0; i < seeds; ++i) {
      monitor.report("Benchmark", done++, seeds * static_cast<int>(rows.size()));
      Options seeded = row.options;
      seeded.seed += i;
      const Result result = run(images, seeded, monitor.silent());
      const Score score = result.score.value_or(Score{1, 0});
      row.accuracy[i] = 100 * (1 - score.error);
      row.nmi[i] = 100 * score.nmi;
      row.seconds[i] = result.seconds;
    }
  }
  return json ? imageJson(images, rows, seeds) : imageTable(images, rows, seeds);
}

}  // namespace escm
