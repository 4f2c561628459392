#include "core/io/video/frame_source.h"

#include "core/io/images/image_file.h"
#include "core/io/input_file.h"
#include "core/io/video/video_file.h"

namespace escm::io {
namespace {

/// A GIF is a video of its own.
bool isFrameFile(const std::filesystem::path& file) {
  return isImageFile(file) && !hasExtension(file, {".gif"});
}

class FrameFiles : public Footage {
 public:
  explicit FrameFiles(std::vector<std::filesystem::path> files) : files_(std::move(files)) {}

  int count(int most) override { return std::min(static_cast<int>(files_.size()), most); }

  Levels levels(int index) override {
    if (index >= std::ssize(files_)) return {};
    const ImageFile image(files_[index]);
    return image.isDeep() ? Levels(image.colours(image.size())) : Levels(image.bytes());
  }

 private:
  std::vector<std::filesystem::path> files_;
};

}  // namespace

std::vector<std::filesystem::path> frameFiles(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> files = folderEntries(folder);
  std::erase_if(files, [](const auto& file) { return !isFrameFile(file); });
  sortByNumber(files);
  return files;
}

FrameSource::FrameSource(const std::filesystem::path& input, const Monitor& monitor) {
  requireReadable(input);
  if (is_directory(input) || isFrameFile(input)) {
    footage_ = std::make_unique<FrameFiles>(is_directory(input) ? frameFiles(input) : std::vector{input});
    if (count() == 0) throw Error("The folder {} holds no pictures.", input.string());
  } else {
    footage_ = std::make_unique<VideoFile>(input, monitor.silent());
  }
}

Frame FrameSource::frame(int index) {
  if (index < 0) return {};
  Footage::Levels levels = footage_->levels(index);
  if (Frame* bytes = std::get_if<Frame>(&levels)) return std::move(*bytes);
  if (!deepRange_) deepRange_ = deepRange();
  return bytesOf(std::get<RgbImage<float>>(levels), *deepRange_);
}

/// One range for all frames, from a fixed sample of them, as points are followed by their brightness.
LevelRange FrameSource::deepRange() {
  constexpr std::int64_t kMostSamples = 5;
  const std::int64_t frames = count();
  const std::int64_t samples = std::min(frames, kMostSamples);
  UsedLevels used;
  for (int sample = 0; sample < samples; ++sample) {
    try {
      const Footage::Levels levels = footage_->levels((2 * sample + 1) * frames / (2 * samples));
      if (const auto* deep = std::get_if<RgbImage<float>>(&levels)) used.add(*deep);
    } catch (const Error&) {
      // A damaged frame is reported when it is asked for.
    }
  }
  return used.range();
}

}  // namespace escm::io
