#include "core/io/workspace/saved_work.h"

#include <algorithm>
#include <filesystem>

#include "core/io/workspace/digest.h"

namespace escm {
namespace {

bool inputIsMissing(const std::string& input) {
  std::error_code unreadable;
  return !isDemoInput(input) && !std::filesystem::exists(input, unreadable);
}

}  // namespace

std::uint64_t fingerprintOf(const Dataset& dataset) {
  std::uint64_t digest = dataset.pointCount();
  for (const Matrix& step : dataset.steps) digest = digestOf(rawBytes(step.data(), step.size()), digest);
  for (const Labels& labels : dataset.truth)
    digest = digestOf(rawBytes(labels.data(), labels.size()), digest);
  return digest;
}

bool resultFits(const Result& result, const Dataset& dataset) {
  return std::ranges::all_of(result.snapshots, [&](const SnapshotResult& snapshot) {
    return std::ssize(snapshot.labels) == dataset.pointCount() && snapshot.steps.end() <= dataset.stepCount();
  });
}

bool isDemoInput(const std::string& input) {
  return input.starts_with("demo:");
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

}  // namespace escm
