#include "core/io/load.h"

#include <algorithm>

#include "core/io/demo/motion_demo.h"
#include "core/io/demo/ocean_demo.h"
#include "core/io/demo/random_demo.h"
#include "core/io/grid/grid_reader.h"
#include "core/io/images/image_folder.h"
#include "core/io/input_file.h"
#include "core/io/mat/mat_reader.h"
#include "core/io/table/table_reader.h"

namespace escm::io {
namespace {

namespace fs = std::filesystem;

/// The first that accepts an input reads it.
std::vector<Reader> allReaders(std::span<const Reader> moreReaders) {
  std::vector<Reader> readers{motionDemoReader(), oceanDemoReader(), randomDemoReader(),
                              gridReader(),       matReader(),       tableReader()};
  readers.insert(readers.end(), moreReaders.begin(), moreReaders.end());
  // Last, so that a folder of video frames is offered to a video reader first.
  readers.push_back(imageFolderReader());
  return readers;
}

const Reader& readerFor(const fs::path& input, std::span<const Reader> readers) {
  if (!isDemoInput(input)) requireReadable(input);
  const auto reader = std::ranges::find_if(readers, [&](const Reader& one) { return one.accepts(input); });
  if (reader != readers.end()) return *reader;
  if (isDemoInput(input))
    throw Error("There is no {}. The demos are demo:motion, demo:ocean and demo:random?seed=1.",
                input.string());
  if (isVideoFile(input)) {
    throw Error("{0} is a video. Follow its points first: escm-track \"{0}\" --out tracks.mat",
                input.string());
  }
  if (fs::is_directory(input)) {
    throw Error("The folder {} holds no Hopkins sequence, NetCDF files or images.", input.string());
  }
  throw Error("{} is not a MAT file, a NetCDF grid or a CSV table.", input.string());
}

}  // namespace

Dataset loadDataset(const std::vector<std::string>& inputs, const Selection& selection,
                    const Monitor& monitor, std::span<const Reader> moreReaders) {
  if (inputs.empty()) throw UsageError("No input was given.");
  monitor.report("Reading");
  std::vector<fs::path> paths(inputs.begin(), inputs.end());
  std::ranges::sort(paths);
  paths.erase(std::unique(paths.begin(), paths.end()), paths.end());

  const std::vector<Reader> readers = allReaders(moreReaders);
  try {
    const Reader& reader = readerFor(paths.front(), readers);
    for (const fs::path& other : std::span(paths).subspan(1)) {
      if (const Reader& otherReader = readerFor(other, readers); &otherReader != &reader) {
        throw Error("{} ({}) and {} ({}) cannot make one data set.", paths.front().string(), reader.name,
                    other.string(), otherReader.name);
      }
    }
    Dataset dataset = reader.read(paths, selection, monitor);
    dataset.inputs = inputs;
    return dataset;
  } catch (const fs::filesystem_error& failure) {
    throw Error("Cannot read {}: {}.", failure.path1().string(), failure.code().message());
  }
}

const fs::path& onlyInput(std::span<const fs::path> inputs) {
  if (inputs.size() > 1) {
    throw Error("{} and {} are separate data sets. Open one at a time.", inputs[0].string(),
                inputs[1].string());
  }
  return inputs.front();
}

}  // namespace escm::io
