#include "core/io/images/image_folder.h"

#include <algorithm>
#include <atomic>
#include <set>

#include "core/base/memory.h"
#include "core/base/parallel.h"
#include "core/features/pictures.h"
#include "core/io/images/image_file.h"
#include "core/io/input_file.h"

namespace escm::io {
namespace {

namespace fs = std::filesystem;

struct ImageListing {
  std::vector<fs::path> images;
  std::vector<fs::path> strays;
  /// Links can lead to a folder twice, or in a circle.
  std::set<fs::path> visited;
};

void listImages(const fs::path& input, ImageListing& listing, const Monitor& monitor) {
  if (!fs::is_directory(input)) {
    (isImageFile(input) && fs::is_regular_file(input) ? listing.images : listing.strays).push_back(input);
  } else if (input.filename() != "__MACOSX" && listing.visited.insert(fs::canonical(input)).second) {
    monitor.checkStop();
    // Opening it throws for a folder that may not be read, which must not pass for an empty one.
    [[maybe_unused]] const fs::directory_iterator readable(input);
    for (const fs::path& entry : folderEntries(input)) listImages(entry, listing, monitor);
  }
}

bool holdsImage(const fs::path& input, int depth) {
  if (!fs::is_directory(input)) return isImageFile(input);
  return depth > 0 && std::ranges::any_of(folderEntries(input), [&](const fs::path& entry) {
           return holdsImage(entry, depth - 1);
         });
}

fs::path commonFolder(std::span<const fs::path> files) {
  fs::path folder = files.front().parent_path();
  for (const fs::path& file : files) {
    while (std::ranges::mismatch(folder, file).in1 != folder.end()) folder = folder.parent_path();
  }
  return folder;
}

void nameAndLabelImages(std::span<const fs::path> images, Dataset& dataset) {
  const fs::path root = commonFolder(images);
  dataset.name = folderName(root);
  Labels truth;
  for (const fs::path& image : images) {
    const fs::path name = image.lexically_relative(root);
    dataset.pointNames.push_back(name.string());
    if (!name.has_parent_path()) {
      truth.push_back(kNoLabel);
      continue;
    }
    const std::string folder = name.begin()->string();
    const auto known = std::ranges::find(dataset.truthNames, folder);
    truth.push_back(static_cast<int>(known - dataset.truthNames.begin()));
    if (known == dataset.truthNames.end()) dataset.truthNames.push_back(folder);
  }
  if (dataset.truthNames.size() < 2) return dataset.truthNames.clear();
  dataset.notes.push_back(
      fmt::format("The {} sub-folders are taken as the true classes.", dataset.truthNames.size()));
  if (const auto loose = std::ranges::count(truth, kNoLabel); loose > 0) {
    dataset.notes.push_back(fmt::format("Images outside them are clustered but not scored: {}.", loose));
  }
  dataset.truth = {std::move(truth)};
}

struct ImageSurvey {
  std::vector<ImageGeometry> sizes;
  /// Empty for an image that is not deep.
  std::vector<std::optional<UsedLevels>> levels;
};

ImageSurvey surveyImages(std::span<const fs::path> images, const Monitor& monitor) {
  constexpr int kMostPixels = 1 << 22;
  ImageSurvey survey;
  survey.sizes.resize(images.size());
  survey.levels.resize(images.size());
  parallelFor(static_cast<int>(images.size()), [&](int i) {
    monitor.checkStop();
    const ImageFile image(images[i]);
    survey.sizes[i] = image.size();
    if (image.isDeep())
      survey.levels[i].emplace().add(image.colours(core::reducedSize(image.size(), kMostPixels)));
  });
  return survey;
}

/// One range for all deep images, since a dark one cannot be told from one of fewer bits.
LevelRange sharedLevelRange(std::span<const std::optional<UsedLevels>> images, Dataset& dataset) {
  UsedLevels all;
  for (const std::optional<UsedLevels>& levels : images) all.add(levels.value_or(UsedLevels()));
  const LevelRange shared = all.range();
  const auto dark = std::ranges::count_if(images, [&](const std::optional<UsedLevels>& levels) {
    return levels && shared.brightness(levels->range().white) <= 0.25F;
  });
  if (dark > 0) {
    dataset.notes.push_back(fmt::format(
        "Deep images that reach at most a quarter of the others' range are taken as dark: {}. If they have "
        "fewer bits, save all at one depth.",
        dark));
  }
  return shared;
}

/// The median size, reduced to what the methods and the gallery use.
ImageGeometry sharedImageSize(std::vector<ImageGeometry> sizes, Dataset& dataset) {
  const auto median = [&](int ImageGeometry::* side) {
    const auto middle = sizes.begin() + std::ssize(sizes) / 2;
    std::ranges::nth_element(sizes, middle, {}, side);
    return (*middle).*side;
  };
  const ImageGeometry usual{median(&ImageGeometry::width), median(&ImageGeometry::height)};
  const ImageGeometry shared = core::reducedSize(usual, 64 * 64);
  const auto resized = std::ranges::count_if(
      sizes, [&](ImageGeometry size) { return size.width != shared.width || size.height != shared.height; });
  if (resized > 0) {
    dataset.notes.push_back(fmt::format("{} of {} images were resized to {} x {} pixels.", resized,
                                        sizes.size(), shared.width, shared.height));
  }
  return shared;
}

Dataset readImageFolder(std::span<const fs::path> inputs, const Selection& /*selection*/,
                        const Monitor& monitor) {
  ImageListing listing;
  for (const fs::path& input : inputs) listImages(fs::absolute(input).lexically_normal(), listing, monitor);
  std::vector<fs::path>& images = listing.images;
  sortByNumber(images);
  images.erase(std::unique(images.begin(), images.end()), images.end());
  if (images.size() < 2) {
    throw Error("{} gives {} to cluster. Open a folder of images.", inputs.front().string(),
                images.empty() ? "no image" : "only one image");
  }

  Dataset dataset;
  nameAndLabelImages(images, dataset);
  if (!listing.strays.empty()) {
    dataset.notes.push_back(
        fmt::format("Files that are not images of a known format were left out: {}, such as {}.",
                    listing.strays.size(), listing.strays.front().filename().string()));
  }
  const ImageSurvey survey = surveyImages(images, monitor);
  const ImageGeometry size = sharedImageSize(survey.sizes, dataset);
  const LevelRange range = sharedLevelRange(survey.levels, dataset);
  const int count = static_cast<int>(images.size()), pixels = size.width * size.height;
  requireMemory(sizeof(float) * static_cast<double>(pixels) * count, fmt::format("Reading {} images", count),
                "Open fewer of them.");
  dataset.geometry = size;
  for (int pixel = 0; pixel < pixels; ++pixel)
    dataset.channels.push_back({fmt::format("pixel {}", pixel + 1)});
  Matrix& levels = dataset.steps.emplace_back(pixels, count);
  std::atomic<int> done = 0;
  parallelFor(count, [&](int i) {
    levels.col(i) = ImageFile(images[i]).grey(size, range).reshaped();
    monitor.report("Reading", ++done, count);
  });
  return dataset;
}

}  // namespace

Reader imageFolderReader() {
  return {"images", [](const fs::path& input) { return holdsImage(input, 4); }, readImageFolder};
}

}  // namespace escm::io
