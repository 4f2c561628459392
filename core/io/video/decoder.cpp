#include "core/io/video/decoder.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <opencv2/core/utils/logger.hpp>
#include <opencv2/imgcodecs.hpp>

#include "core/base/errors.h"
#include "core/io/input_file.h"

namespace escm {
namespace {

/// Failures are reported as Error, so the libraries' own logs are turned off. FFmpeg's can be reached only
/// through the environment, which is safe to change only before threads start.
[[maybe_unused]] const bool kVideoLogsAreOff = [] {
  cv::utils::logging::setLogLevel(cv::utils::logging::LOG_LEVEL_SILENT);
  return setenv("OPENCV_FFMPEG_LOGLEVEL", "-8", 0) == 0;
}();

bool isFrameFile(const std::filesystem::path& file) {
  return hasExtension(file, {".png", ".jpg", ".jpeg", ".bmp", ".pgm", ".ppm", ".tif", ".tiff", ".webp"});
}

/// Whether the last marker starts a scan that never ends. OpenCV would only warn, and paint the rest grey.
bool isCutShortJpeg(const std::filesystem::path& file) {
  if (firstBytes(file, 2) != "\xFF\xD8") return false;
  const std::string bytes = firstBytes(file, file_size(file));
  for (std::size_t at = bytes.size() - 1; at > 0; --at) {
    const auto code = static_cast<unsigned char>(bytes[at]);
    const bool withinScan = code == 0 || code == 0xFF || (code >= 0xD0 && code <= 0xD7);
    if (bytes[at - 1] == '\xFF' && !withinScan) return code == 0xDA;
  }
  return true;
}

cv::Mat readFrameFile(const std::filesystem::path& file) {
  if (isCutShortJpeg(file)) throw Error("{} is cut short.", file.string());
  try {
    if (cv::Mat picture = cv::imread(file); !picture.empty()) return picture;
  } catch (const cv::Exception&) {
    throw Error("{} is damaged, or too large a picture.", file.string());
  }
  throw Error("{} is cut short, or not a picture.", file.string());
}

}  // namespace

std::vector<std::filesystem::path> frameFiles(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> files = folderEntries(folder);
  std::erase_if(files, [](const auto& file) { return !isFrameFile(file); });
  std::ranges::sort(files, [](const auto& a, const auto& b) { return strverscmp(a.c_str(), b.c_str()) < 0; });
  return files;
}

Decoder::Decoder(const std::filesystem::path& input) {
  requireReadable(input);
  if (is_directory(input) || isFrameFile(input)) {
    files_ = is_directory(input) ? frameFiles(input) : std::vector{input};
    if (files_.empty()) throw Error("The folder {} holds no pictures.", input.string());
    count_ = static_cast<int>(files_.size());
    return;
  }
  // FFmpeg would take a relative name with a colon for an address.
  if (!video_.open(absolute(input), cv::CAP_FFMPEG)) {
    throw Error("{} is cut short, or not a video that FFmpeg can decode.", input.string());
  }
  const double stated = video_.get(cv::CAP_PROP_FRAME_COUNT);
  count_ = stated > 0 && stated < 1e9 ? static_cast<int>(stated) : 0;
}

cv::Mat Decoder::frame(int index) {
  cv::Mat picture;
  if (index < 0) return picture;
  if (!files_.empty()) return index < count_ ? readFrameFile(files_[index]) : picture;

  // A seek decodes forward from a key frame, so a short way ahead is quicker without one.
  constexpr int kNearFrames = 16;
  if (index < next_ || index > next_ + kNearFrames) {
    if (count_ > 0 && index >= count_) return picture;
    video_.set(cv::CAP_PROP_POS_FRAMES, index);
    next_ = index;
  }
  for (; next_ < index; ++next_) video_.grab();
  video_.read(picture);
  ++next_;
  return picture;
}

}  // namespace escm
