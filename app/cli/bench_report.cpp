#include "app/cli/bench_report.h"

#include <algorithm>
#include <cmath>

#include "core/data/option_table.h"
#include "core/io/json_parts.h"

namespace escm::app {
namespace {

constexpr int kAllMotions = 0;

/// Errors are in percent.
struct BenchSummary {
  int sequences = 0;
  double mean = 0;
  double median = 0;
  double nmi = 0;
  double secondsEach = 0;
  /// The share of runs that used the true number of clusters, in percent.
  double rightCount = 0;
  std::vector<double> meanBySeed;
};

/// Each sequence's score, averaged over the seeds.
std::vector<core::SequenceScore> meanOverSeeds(const BenchRow& row) {
  std::vector<core::SequenceScore> means = row.scores.front();
  for (std::size_t seed = 1; seed < row.scores.size(); ++seed) {
    const double share = 1 / static_cast<double>(seed + 1);
    for (std::size_t i = 0; i < means.size(); ++i) {
      const core::SequenceScore& next = row.scores[seed][i];
      means[i].score = {std::lerp(means[i].score.error, next.score.error, share),
                        std::lerp(means[i].score.nmi, next.score.nmi, share)};
      means[i].seconds = std::lerp(means[i].seconds, next.seconds, share);
    }
  }
  return means;
}

BenchSummary summarise(const BenchRow& row, int motions) {
  const auto counted = [&](const core::SequenceScore& sequence) {
    return motions == kAllMotions || sequence.motions == motions;
  };
  BenchSummary summary;
  summary.sequences = static_cast<int>(std::ranges::count_if(row.scores.front(), counted));
  if (summary.sequences == 0) return summary;
  const double share = 1.0 / summary.sequences;
  std::vector<double> errors;
  for (const core::SequenceScore& sequence : meanOverSeeds(row)) {
    if (!counted(sequence)) continue;
    errors.push_back(100 * sequence.score.error);
    summary.mean += share * errors.back();
    summary.nmi += share * sequence.score.nmi;
    summary.secondsEach += share * sequence.seconds;
  }
  std::ranges::sort(errors);
  summary.median = (errors[errors.size() / 2] + errors[(errors.size() - 1) / 2]) / 2;
  for (const std::vector<core::SequenceScore>& seed : row.scores) {
    double& mean = summary.meanBySeed.emplace_back();
    for (const core::SequenceScore& sequence : seed) {
      if (!counted(sequence)) continue;
      mean += 100 * share * sequence.score.error;
      if (sequence.clusters == sequence.motions)
        summary.rightCount += 100 * share / static_cast<double>(row.scores.size());
    }
  }
  return summary;
}

io::Json summaryJson(const BenchSummary& summary) {
  return {{"count", summary.sequences},
          {"mean_error_percent", summary.mean},
          {"median_error_percent", summary.median},
          {"mean_nmi", summary.nmi},
          {"true_count_found_percent", summary.rightCount},
          {"seconds_each", summary.secondsEach},
          {"mean_error_percent_by_seed", summary.meanBySeed}};
}

io::Json rowJson(const BenchRow& row, std::span<const int> motions) {
  io::Json json{{"version", 1}, {"title", row.title}, {"options", io::Json::object()}};
  for (const auto& [name, text] : changedOptions(row.experiment.options)) json["options"][name] = text;
  json["traded"] = row.experiment.traded;
  json["noise"] = row.experiment.noise;
  json.update(summaryJson(summarise(row, kAllMotions)));
  if (row.published) json["published_error_percent"] = *row.published;
  json["seconds"] = row.seconds;
  for (const int count : motions)
    json["by_motions"][std::to_string(count)] = summaryJson(summarise(row, count));
  for (const core::SequenceScore& sequence : meanOverSeeds(row)) {
    json["sequences"].push_back({{"name", sequence.name},
                                 {"motions", sequence.motions},
                                 {"clusters", sequence.clusters},
                                 {"error_percent", 100 * sequence.score.error},
                                 {"nmi", sequence.score.nmi},
                                 {"seconds", sequence.seconds}});
  }
  return json;
}

}  // namespace

std::string benchHeading(const std::string& title, std::span<const int> motions) {
  std::string groups = fmt::format("{:<46}", title);
  std::string columns = fmt::format("{:<46}", "Error in %");
  for (const int count : motions) {
    groups += fmt::format("{:>16}", fmt::format("{} motions", count));
    columns += fmt::format("{:>9}{:>7}", "mean", "median");
  }
  return fmt::format("{}{:>16}{:>11}{:>11}\n{}{:>9}{:>7}{:>11}{:>11}\n", groups, "all", "published",
                     "seconds", columns, "mean", "median", "mean", "each");
}

std::string benchLine(const BenchRow& row, std::span<const int> motions) {
  const auto errors = [](const BenchSummary& summary) {
    return summary.sequences > 0 ? fmt::format("{:>9.2f}{:>7.2f}", summary.mean, summary.median)
                                 : std::string(16, ' ');
  };
  std::string line = fmt::format("{:<46}", row.title);
  for (const int count : motions) line += errors(summarise(row, count));
  const BenchSummary all = summarise(row, kAllMotions);
  line += fmt::format("{}{:>11}{:>11.3f}", errors(all),
                      row.published ? fmt::format("{}", *row.published) : "", all.secondsEach);
  if (all.meanBySeed.size() > 1) {
    const auto [least, most] = std::ranges::minmax(all.meanBySeed);
    line += fmt::format("   {:.2f} to {:.2f} over {} seeds", least, most, all.meanBySeed.size());
  }
  if (row.experiment.options.clusters == kAutoClusters)
    line += fmt::format("   true count in {:.0f} %", all.rightCount);
  return line + "\n";
}

std::string sequenceLines(const BenchRow& row) {
  std::string lines;
  for (const core::SequenceScore& sequence : meanOverSeeds(row)) {
    lines += fmt::format("{:<46}{:>2} motions{:>8.2f} %{:>9.3f} s\n", sequence.name, sequence.motions,
                         100 * sequence.score.error, sequence.seconds);
  }
  const BenchSummary all = summarise(row, kAllMotions);
  return lines + fmt::format("{} sequence{}, mean error {:.2f} %, {:.2f} s\n", all.sequences,
                             all.sequences == 1 ? "" : "s", all.mean, row.seconds);
}

std::string benchJson(std::span<const BenchRow> rows, std::span<const int> motions) {
  io::Json json{{"version", 1}};
  for (const BenchRow& row : rows) json["rows"].push_back(rowJson(row, motions));
  return io::jsonText(rows.size() == 1 ? json["rows"][0] : json);
}

}  // namespace escm::app
