#include "ui/model/reading.h"

#include <algorithm>
#include <array>

#include "core/io/input_file.h"
#include "core/io/input_stamp.h"
#include "core/io/video/tracker.h"

namespace escm::ui {

std::string absoluteInput(const std::string& input) {
  if (io::isDemoInput(input) || input.empty()) return input;
  const std::filesystem::path path = std::filesystem::absolute(input);
  // Folding "link/.." by its spelling alone would lead to another folder.
  const bool climbs = std::count(path.begin(), path.end(), "..") > 0;
  std::error_code unreadable;
  const std::filesystem::path plain =
      climbs ? std::filesystem::weakly_canonical(path, unreadable) : path.lexically_normal();
  return unreadable ? path : plain.has_filename() ? plain : plain.parent_path();
}

Loaded readData(const std::vector<std::string>& inputs, const Selection& selection,
                const io::FollowedTracks& kept, const Monitor& monitor) {
  // Before the reading, so that a change during it is noticed.
  const std::uint64_t stamp = io::stampOf(inputs);
  std::optional<Dataset> data = io::tracksIfCurrent(kept, inputs);
  const bool keptTracks = data.has_value();
  if (!data) data = io::loadDataset(inputs, selection, monitor, std::array{io::videoReader()});
  data->inputs = inputs;
  const auto dataset = std::make_shared<const Dataset>(std::move(*data));
  return {dataset, io::fingerprintOf(*dataset), stamp,
          keptTracks ? io::FollowedTracks{dataset, kept.bytes} : io::followedTracksOf(dataset)};
}

Loaded readAgain(const io::Source& source, const io::KeptRun& run, const Monitor& monitor) {
  try {
    Loaded loaded = readData(source.inputs, source.selection, source.followed, monitor);
    if (const auto video = io::missingInput(source.inputs))
      loaded.problem = *video + " is gone, so its tracks are shown without it.";
    return loaded;
  } catch (const Error& failure) {
    return {std::make_shared<const Dataset>(io::standInFor(source, run.result.get())), run.fingerprint,
            io::stampOf(source.inputs), source.followed,
            failure.what() + std::string(" The results are shown without the data.")};
  }
}

void makePathsAbsolute(Options& options) {
  for (std::optional<std::string>* path : {&options.model, &options.selection.classFile}) {
    if (*path) *path = absoluteInput(**path);
  }
}

}  // namespace escm::ui
