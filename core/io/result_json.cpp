#include <numeric>

#include "core/cluster/scores.h"
#include "core/io/command_line.h"
#include "core/io/json_parts.h"
#include "core/io/result_text.h"
#include "core/methods/method.h"

namespace escm::io {
namespace {

void addScoreJson(Json& json, const std::optional<Score>& score) {
  if (!score) return;
  json["error_percent"] = 100 * score->error;
  json["nmi"] = score->nmi;
}

Json oneResultJson(const Dataset& dataset, const Result& result) {
  Json json{{"method", core::methodTitle(result.used)},
            {"command", runCommandLine(dataset, result.options)},
            {"options", optionsJson(result.used)},
            {"clusters", result.clusters}};
  addScoreJson(json, result.score);
  if (result.explainsNext) json["next_window_explained_percent"] = 100 * *result.explainsNext;
  json["seconds"] = result.seconds;
  json["notes"] = result.notes;
  for (const SnapshotResult& snapshot : result.snapshots) {
    Json entry = stepsJson(dataset, snapshot.steps);
    const std::vector<int> sizes = core::clusterSizes(snapshot.labels, result.clusters);
    entry["points"] = std::reduce(sizes.begin(), sizes.end());
    entry["sizes"] = sizes;
    addScoreJson(entry, snapshot.score);
    if (snapshot.alpha) entry["alpha"] = *snapshot.alpha;
    if (snapshot.logLikelihood) entry["log_likelihood"] = *snapshot.logLikelihood;
    if (snapshot.explainsNext) entry["next_window_explained_percent"] = 100 * *snapshot.explainsNext;
    entry["held_out"] = snapshot.heldOut;
    json["snapshots"].push_back(std::move(entry));
  }
  for (const LossTerms& epoch : result.loss) {
    json["loss"]["reconstruction"].push_back(epoch.reconstruction);
    json["loss"]["sparsity"].push_back(epoch.sparsity);
  }
  return json;
}

}  // namespace

std::string resultJson(const Dataset& dataset, const Result& result, std::span<const std::string> classNames,
                       const Result* versus) {
  Json json{{"format_version", 1}, {"program", "ESCM Studio " ESCM_VERSION}, {"data", datasetJson(dataset)}};
  json.update(oneResultJson(dataset, result));
  if (!classNames.empty()) json["class_names"] = std::vector(classNames.begin(), classNames.end());
  if (versus) json["versus"] = oneResultJson(dataset, *versus);
  return jsonText(json);
}

}  // namespace escm::io
