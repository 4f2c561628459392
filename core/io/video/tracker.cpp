#include "core/io/video/tracker.h"

#include <algorithm>
#include <climits>
#include <cmath>

#include "core/base/memory.h"
#include "core/io/input_file.h"
#include "core/io/video/flow.h"

namespace escm::io {
namespace {

namespace fs = std::filesystem;

struct FollowedTrack {
  int firstFrame = 0;
  std::vector<cv::Point2f> positions;
};

/// Carries tracks from each frame to the next.
class TrackKeeper {
 public:
  explicit TrackKeeper(int points) : points_(points) {}

  int frames() const { return frames_; }
  double denseBytes() const { return 2.0 * sizeof(float) * static_cast<double>(tracks_.size()) * frames_; }

  void add(FlowImage image) {
    std::vector<std::size_t> alive;
    std::vector<cv::Point2f> heads;
    const auto followed =
        previous_ ? previous_->follow(heads_, image) : std::vector<std::optional<cv::Point2f>>();
    for (std::size_t i = 0; i < followed.size(); ++i) {
      const std::optional<cv::Point2f>& position = followed[i];
      if (!position) continue;
      tracks_[alive.emplace_back(alive_[i])].positions.push_back(heads.emplace_back(*position));
    }
    // Finding corners costs more than following them, so it waits until enough are lost, or some time has
    // passed.
    constexpr int kFramesBetweenSearches = 10;
    if (heads.size() < afterSearch_ * 19 / 20 || frames_ % kFramesBetweenSearches == 0 || heads.empty()) {
      for (const cv::Point2f corner : image.corners(points_, heads)) {
        alive.push_back(tracks_.size());
        tracks_.push_back({frames_, {heads.emplace_back(corner)}});
      }
      afterSearch_ = heads.size();
    }
    alive_ = std::move(alive);
    heads_ = std::move(heads);
    previous_ = std::move(image);
    ++frames_;
  }

  /// Tracks that were lost at once are mostly on edges where one thing hides another, and are left out.
  std::vector<Matrix> steps() && {
    constexpr int kShortestTrack = 4;
    std::erase_if(tracks_, [&](const FollowedTrack& track) {
      return std::ssize(track.positions) < std::min(kShortestTrack, frames_);
    });
    std::vector<Matrix> steps(frames_, Matrix::Constant(2, std::ssize(tracks_), NAN));
    for (int point = 0; point < std::ssize(tracks_); ++point) {
      int frame = tracks_[point].firstFrame;
      for (const cv::Point2f position : tracks_[point].positions)
        steps[frame++].col(point) << position.x, position.y;
    }
    return steps;
  }

 private:
  int points_;
  int frames_ = 0;
  std::vector<FollowedTrack> tracks_;
  /// The tracks that reach the last frame, and where they are in it.
  std::vector<std::size_t> alive_;
  std::vector<cv::Point2f> heads_;
  std::size_t afterSearch_ = 0;
  std::optional<FlowImage> previous_;
};

/// Whether the pictures of a folder are one shot, not a collection: points can be followed from one to the
/// next.
bool isFrameFolder(const fs::path& folder) {
  constexpr int kSmallestFrame = 120;
  constexpr int kTrialPoints = 100;
  if (frameFiles(folder).size() < 2) return false;
  FrameSource pictures(folder);
  // The middle pair, as a film may open on black.
  const Frame first = pictures.frame(pictures.count() / 2 - 1);
  if (std::min(first.width, first.height) < kSmallestFrame) return false;
  const FlowImage image(first);
  const auto followed =
      image.follow(image.corners(kTrialPoints), FlowImage(pictures.frame(pictures.count() / 2)));
  return 2 * std::ranges::count_if(followed, [](const auto& position) { return position.has_value(); }) >
         std::ssize(followed);
}

/// What the user should know of a damaged video. Throws Error if much of what was asked for is missing.
std::vector<std::string> notesOnDamage(const fs::path& input, const FootageFaults& faults, int firstFrame,
                                       int framesRead) {
  std::vector<std::string> notes;
  if (faults.cutShort) {
    // Headers only estimate the length.
    const int stated = faults.statedFrames - firstFrame;
    if (framesRead < stated - 1 - stated / 50) {
      throw Error(
          "{} is cut short or damaged: {} of about {} frames could be read.{}", input.string(), framesRead,
          stated,
          framesRead < 2 ? "" : fmt::format(" To use those, run escm-track with --frames {}.", framesRead));
    }
    notes.push_back(
        fmt::format("{} is cut short or damaged: {} frames could be read.", input.string(), framesRead));
  }
  if (faults.patchedFrames > 0) {
    notes.push_back(fmt::format("Frames that are cut short or damaged were patched by the decoder: {}.",
                                faults.patchedFrames));
  }
  return notes;
}

}  // namespace

Dataset trackPoints(const fs::path& input, const TrackerSettings& settings, const Monitor& monitor) {
  FrameSource source(input, monitor);
  const int limit = std::min(settings.frames.value_or(INT_MAX), INT_MAX - settings.firstFrame);
  const int expected = std::max(source.count(settings.firstFrame + limit) - settings.firstFrame, 0);
  TrackKeeper keeper(settings.points);
  cv::Size size;
  while (keeper.frames() < limit) {
    monitor.report("Following points", keeper.frames(), expected);
    const int index = settings.firstFrame + keeper.frames();
    const Frame frame = source.frame(index);
    if (frame.rgb.empty()) break;
    if (keeper.frames() > 0 && cv::Size(frame.width, frame.height) != size) {
      throw Error("Frame {} of {} is {} x {}, and those before it are {} x {}.", index + 1, input.string(),
                  frame.width, frame.height, size.width, size.height);
    }
    size = {frame.width, frame.height};
    keeper.add(FlowImage(frame));
    requireMemory(keeper.denseBytes(),
                  fmt::format("Following {} as far as frame {}", input.string(), index + 1),
                  "Take a part of it with escm-track --first and --frames.");
  }
  Dataset dataset;
  dataset.notes = notesOnDamage(input, source.faults(), settings.firstFrame, keeper.frames());
  if (keeper.frames() < 2)
    throw Error("{} has fewer than two frames from frame {} on.", input.string(), settings.firstFrame + 1);

  dataset.name = is_directory(input) ? folderName(input) : input.stem().string();
  dataset.channels = {{"x", "px"}, {"y", "px"}};
  dataset.steps = std::move(keeper).steps();
  if (dataset.pointCount() == 0)
    throw Error("No point could be followed through {}: it is blank, or not one shot.", input.string());
  TrackGeometry geometry = pictureGeometry(size.width, size.height);
  geometry.video = absolute(input);
  geometry.firstFrame = settings.firstFrame;
  dataset.geometry = std::move(geometry);
  return dataset;
}

Reader videoReader() {
  return {
      "video",
      [](const fs::path& input) { return is_directory(input) ? isFrameFolder(input) : isVideoFile(input); },
      [](std::span<const fs::path> inputs, const Selection& /*selection*/, const Monitor& monitor) {
        return trackPoints(onlyInput(inputs), {}, monitor);
      }};
}

}  // namespace escm::io
