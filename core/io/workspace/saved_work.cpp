#include "core/io/workspace/saved_work.h"

#include <algorithm>
#include <filesystem>

#include "core/base/memory.h"
#include "core/io/input_file.h"
#include "core/io/workspace/digest.h"
#include "core/io/workspace/workspace_file.h"

namespace escm::io {
namespace {

bool inputIsMissing(const std::string& input) {
  std::error_code unreadable;
  return !isDemoInput(input) && !std::filesystem::exists(input, unreadable);
}

std::uint64_t bytesOfFootage(const std::filesystem::path& input) {
  if (!is_directory(input)) return file_size(input);
  std::uint64_t bytes = 0;
  for (const auto& entry : std::filesystem::directory_iterator(input)) {
    // A workspace may well be saved among the frames.
    if (entry.is_regular_file() && !isWorkspaceFile(entry)) bytes += entry.file_size();
  }
  return bytes;
}

}  // namespace

std::uint64_t fingerprintOf(const Dataset& dataset) {
  std::uint64_t digest = dataset.pointCount();
  for (const Matrix& step : dataset.steps) digest = digestOf(rawBytes(step.data(), step.size()), digest);
  for (const Labels& labels : dataset.truth)
    digest = digestOf(rawBytes(labels.data(), labels.size()), digest);
  if (const auto* grid = std::get_if<GridGeometry>(&dataset.geometry); grid && grid->savedClasses) {
    const Matrix& centres = grid->savedClasses->centres;
    digest = digestOf(rawBytes(centres.data(), centres.size()), digest);
  }
  return digest;
}

bool resultFits(const Result& result, const Dataset& dataset) {
  return std::ranges::all_of(result.snapshots, [&](const SnapshotResult& snapshot) {
    return std::ssize(snapshot.labels) == dataset.pointCount() && snapshot.steps.end() <= dataset.stepCount();
  });
}

bool followedThroughVideo(const Dataset& dataset) {
  const auto* tracks = std::get_if<TrackGeometry>(&dataset.geometry);
  return tracks && dataset.truth.empty() && dataset.inputs == std::vector{tracks->video.string()};
}

FollowedTracks followedTracksOf(const std::shared_ptr<const Dataset>& dataset) {
  if (!followedThroughVideo(*dataset)) return {};
  return {dataset, bytesOfFootage(dataset->as<TrackGeometry>().video)};
}

std::optional<Dataset> tracksIfCurrent(const FollowedTracks& kept, const std::vector<std::string>& inputs) {
  if (!kept.tracks || (!missingInput(inputs) && bytesOfFootage(inputs.front()) != kept.bytes)) return {};
  Dataset dataset = *kept.tracks;
  std::get<TrackGeometry>(dataset.geometry).video = inputs.front();
  return dataset;
}

Dataset standInFor(const Source& source, const Result* run) {
  const int steps =
      std::max(static_cast<int>(source.stepNames.size()), run ? run->snapshots.back().steps.end() : 1);
  const auto points = run ? std::ssize(run->snapshots.front().labels) : 0;
  requireMemory(static_cast<double>(steps) * (sizeof(Matrix) + sizeof(float) * static_cast<double>(points)),
                "Showing " + source.name, "Close other programs, and try again.");
  Dataset dataset;
  dataset.geometry = AbsentGeometry();
  dataset.name = source.name;
  dataset.inputs = source.inputs;
  dataset.simulated = source.simulated;
  dataset.steps.assign(steps, Matrix::Constant(1, points, NAN));
  if (std::ssize(source.stepNames) == steps) dataset.stepNames = source.stepNames;
  return dataset;
}

std::optional<std::string> missingInput(const std::vector<std::string>& inputs) {
  const auto missing = std::ranges::find_if(inputs, inputIsMissing);
  return missing == inputs.end() ? std::nullopt : std::optional(*missing);
}

std::vector<std::string> relocated(std::vector<std::string> inputs, const std::string& found) {
  const auto besideFound = [&](const std::string& input) {
    return std::filesystem::path(found).replace_filename(std::filesystem::path(input).filename()).string();
  };
  for (std::string& input : inputs) {
    if (inputIsMissing(input) && !inputIsMissing(besideFound(input))) input = besideFound(input);
  }
  // It may have been renamed as well.
  const auto missing = std::ranges::find_if(inputs, inputIsMissing);
  if (missing != inputs.end() && std::ranges::count(inputs, found) == 0) *missing = found;
  return inputs;
}

}  // namespace escm::io
