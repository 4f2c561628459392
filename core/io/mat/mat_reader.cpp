#include "core/io/mat/mat_reader.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/io/input_file.h"
#include "core/io/mat/mat_layouts.h"
#include "core/kinds/tracks/track_input.h"

namespace escm::io {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kTruthEnding = "_truth.mat";

bool holdsHopkinsSequences(const fs::path& folder) {
  return std::ranges::any_of(folderEntries(folder), [](const fs::path& entry) {
    std::error_code unreadable;
    return entry.native().ends_with(kTruthEnding) ||
           fs::exists(entry / entry.filename().concat(kTruthEnding), unreadable);
  });
}

bool acceptsMat(const fs::path& input) {
  if (fs::is_directory(input)) return holdsHopkinsSequences(input);
  return hasExtension(input, {".mat"}) || firstBytes(input, 7) == "MATLAB " ||
         !hopkinsTruthFile(input).empty();
}

std::string sequenceName(const fs::path& file) {
  const std::string name = file.filename();
  return name.ends_with(kTruthEnding) ? name.substr(0, name.size() - kTruthEnding.size())
                                      : file.stem().string();
}

/// The video of that name, or the folder of frames; empty if there is neither.
fs::path videoNamed(const fs::path& folder, const std::string& name) {
  const std::vector<fs::path> entries = folderEntries(folder);
  const auto video = std::ranges::find_if(entries, [&](const fs::path& entry) {
    return entry.stem() == name && (isVideoFile(entry) || fs::is_directory(entry));
  });
  return video == entries.end() ? fs::path() : *video;
}

void findPictures(const fs::path& file, const std::string& name, TrackGeometry& geometry) {
  const fs::path folder = fs::absolute(file).lexically_normal().parent_path();
  geometry.video = videoNamed(folder, name);
  // cars2_06_g12 is two of the motions of cars2_06, and shares its pictures.
  const std::size_t suffix = name.rfind("_g");
  const bool subset = suffix != std::string::npos && suffix + 4 == name.size() && folder.filename() == name;
  const fs::path whole = subset ? folder.parent_path() / name.substr(0, suffix) : folder;
  if (subset && geometry.video.empty()) geometry.video = videoNamed(whole, whole.filename());
  if (!file.native().ends_with(kTruthEnding)) return;
  for (const fs::path& preview : {whole / "preview.jpg", folder / "preview.jpg"}) {
    if (fs::exists(preview)) geometry.preview = preview;
  }
}

std::string listOfArrays(const MatFile& file) {
  constexpr std::size_t kMostListed = 12;
  std::vector<std::string> names;
  for (const MatVariable& variable : file.variables()) {
    if (names.size() < kMostListed) names.push_back(variable.describe());
  }
  return names.empty() ? "no full numeric array" : fmt::format("{}", fmt::join(names, ", "));
}

const MatVariable& chosenArray(const MatFile& file, const std::vector<std::string>& names) {
  if (!names.empty()) {
    if (const MatVariable* named = file.find(names.front()); named && names.size() == 1) return *named;
    throw Error(AtFault{"variables"}, "--variables must name one array of {}, which holds {}.",
                file.path().string(), listOfArrays(file));
  }
  if (const MatVariable* rows = file.find("fea")) return *rows;
  std::vector<const MatVariable*> cubes;
  for (const MatVariable& variable : file.variables()) {
    if (variable.cubeShape() && !core::sightNamed(variable.field())) cubes.push_back(&variable);
  }
  const auto isOther = [](const MatVariable* cube) { return !isNamedAsTracks(*cube); };
  if (!std::ranges::all_of(cubes, isOther)) std::erase_if(cubes, isOther);
  if (cubes.size() == 1) return *cubes.front();
  throw Error(
      "{} holds {}. {}", file.path().string(), listOfArrays(file),
      cubes.size() > 1
          ? "Choose one with --variables."
          : "It needs tracks (y or Data.ySparse), images (fea) or an array of features x points x time.");
}

Dataset readMatLayout(const MatFile& file, const std::vector<std::string>& names) {
  const bool tracksWanted =
      names.empty() || names[0] == "x" || names[0] == "y" || names[0].ends_with("ySparse");
  if (std::optional<Dataset> tracks = tracksWanted ? readMatTracks(file) : std::nullopt)
    return *std::move(tracks);
  const MatVariable& array = chosenArray(file, names);
  return array.name == "fea" && array.shape.size() == 2 ? readMatRows(file, array)
                                                        : readMatArray(file, array, !names.empty());
}

Dataset readMat(std::span<const fs::path> inputs, const Selection& selection, const Monitor& /*monitor*/) {
  const fs::path& input = onlyInput(inputs);
  const fs::path truth = hopkinsTruthFile(input);
  if (truth.empty() && fs::is_directory(input)) {
    throw Error("{} holds several sequences. Open one of them, or score them all with escm bench.",
                input.string());
  }
  const MatFile file(truth.empty() ? input : truth);
  Dataset dataset = readMatLayout(file, selection.variables);
  dataset.name = sequenceName(file.path());
  if (auto* geometry = std::get_if<TrackGeometry>(&dataset.geometry))
    findPictures(file.path(), dataset.name, *geometry);
  return dataset;
}

}  // namespace

fs::path hopkinsTruthFile(const fs::path& folderOrVideo) {
  if (!fs::is_directory(folderOrVideo)) {
    const fs::path beside = fs::path(folderOrVideo).replace_extension().concat(kTruthEnding);
    return isVideoFile(folderOrVideo) && fs::exists(beside) ? beside : fs::path();
  }
  fs::path namesake = folderOrVideo / folderName(folderOrVideo).append(kTruthEnding);
  if (fs::exists(namesake)) return namesake;
  std::vector<fs::path> files = folderEntries(folderOrVideo);
  std::erase_if(files, [](const fs::path& file) { return !file.native().ends_with(kTruthEnding); });
  return files.size() == 1 ? files.front() : fs::path();
}

Reader matReader() {
  return {"MAT file", acceptsMat, readMat};
}

}  // namespace escm::io
