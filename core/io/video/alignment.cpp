#include "core/io/video/alignment.h"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "core/base/errors.h"
#include "core/io/video/flow.h"

namespace escm::io {
namespace {

cv::Point2f pictureSpot(const Dataset& dataset, int step, int point, bool yUp) {
  const float y = dataset.steps[step](1, point);
  return {dataset.steps[step](0, point),
          yUp ? static_cast<float>(dataset.as<TrackGeometry>().height) - y : y};
}

struct FlowAgreement {
  int tried = 0;
  int agreed = 0;

  /// Counts the tracks that move from this step to the next as the picture under them does.
  void add(const Dataset& dataset, int step, bool yUp, const FlowImage& before, const FlowImage& after) {
    constexpr int kMostTried = 300;
    constexpr double kPixels = 0.75;
    std::vector<cv::Point2f> from;
    std::vector<cv::Point2f> to;
    const int stride =
        1 + static_cast<int>(dataset.steps[step].row(0).array().isFinite().count()) / kMostTried;
    for (int point = 0, seen = 0; point < dataset.pointCount(); ++point) {
      if (!dataset.seen(step, point) || !dataset.seen(step + 1, point) || seen++ % stride != 0) continue;
      from.push_back(pictureSpot(dataset, step, point, yUp));
      to.push_back(pictureSpot(dataset, step + 1, point, yUp));
    }
    const auto followed = before.follow(from, after);
    for (std::size_t i = 0; i < from.size(); ++i, ++tried) {
      const std::optional<cv::Point2f>& position = followed[i];
      if (position && cv::norm(*position - to[i]) < kPixels) ++agreed;
    }
  }
};

Alignment alignToVideo(const Dataset& dataset) {
  constexpr int kTrials = 4;
  constexpr int kEarlySteps = 60;
  const TrackGeometry& geometry = dataset.as<TrackGeometry>();
  FrameSource video(geometry.video);
  FlowAgreement down;
  FlowAgreement up;
  const int pairs = std::min(dataset.stepCount() - 1, kEarlySteps);
  for (int step = 0; step < pairs; step += 1 + pairs / kTrials) {
    const Frame first = video.frame(geometry.firstFrame + step);
    const Frame second = video.frame(geometry.firstFrame + step + 1);
    if (first.width != geometry.width || first.height != geometry.height || second.rgb.empty()) break;
    const FlowImage before(first);
    const FlowImage after(second);
    down.add(dataset, step, false, before, after);
    up.add(dataset, step, true, before, after);
  }
  if (down.tried == 0 || 4 * std::max(down.agreed, up.agreed) < down.tried) return {};
  return {.yUp = up.agreed > down.agreed, .videoMatches = true};
}

/// How much more of a corner each pixel is than its surroundings, in standard deviations. Tracks start on
/// corners, and the markers drawn on a preview are corners too.
cv::Mat1f cornerContrast(const Frame& frame) {
  constexpr float kMostDeviations = 3;
  cv::Mat corner;
  cv::cornerMinEigenVal(greyOf(frame), corner, 5, 1);
  cv::sqrt(cv::max(corner, 0), corner);
  cv::Mat surroundings;
  cv::GaussianBlur(corner, surroundings, {}, 5);
  cv::GaussianBlur(corner, corner, {}, 1);
  corner -= surroundings;
  const double deviation = cv::norm(corner) / std::sqrt(corner.total()) + 1e-9;
  return cv::Mat(cv::max(cv::min(corner / deviation, kMostDeviations), -kMostDeviations));
}

double meanContrast(const Dataset& dataset, int step, bool yUp, const cv::Mat1f& contrast) {
  // Keeps a handful of lucky points from making a match.
  constexpr int kFewestPoints = 20;
  const cv::Rect2f inside(0, 0, static_cast<float>(contrast.cols - 1), static_cast<float>(contrast.rows - 1));
  double sum = 0;
  int count = 0;
  for (int point = 0; point < dataset.pointCount(); ++point) {
    if (!dataset.seen(step, point)) continue;
    ++count;
    cv::Point2f spot = pictureSpot(dataset, step, point, yUp);
    spot.x *= static_cast<float>(contrast.cols) / static_cast<float>(dataset.as<TrackGeometry>().width);
    spot.y *= static_cast<float>(contrast.rows) / static_cast<float>(dataset.as<TrackGeometry>().height);
    if (!inside.contains(spot)) continue;
    cv::Mat1f value;
    cv::getRectSubPix(contrast, {1, 1}, spot, value);
    sum += value(0);
  }
  return sum / std::max(count, kFewestPoints);
}

Alignment alignToPreview(const Dataset& dataset) {
  // On Hopkins 155 the wrong scene or direction scores under 0.5, and the right one over 0.9.
  double best = 0.7;
  const cv::Mat1f contrast = cornerContrast(FrameSource(dataset.as<TrackGeometry>().preview).frame(0));
  Alignment alignment;
  for (const bool yUp : {false, true}) {
    for (int step = 0; step < dataset.stepCount(); ++step) {
      const double score = meanContrast(dataset, step, yUp, contrast);
      if (score <= best) continue;
      best = score;
      alignment = {.yUp = yUp, .previewStep = step};
    }
  }
  return alignment;
}

Alignment alignIfReadable(const Dataset& dataset, const std::filesystem::path& picture,
                          Alignment (*align)(const Dataset&)) {
  try {
    return picture.empty() ? Alignment() : align(dataset);
  } catch (const Error&) {
    return {};
  }
}

}  // namespace

Alignment alignPictures(const Dataset& dataset) {
  const Alignment byVideo = alignIfReadable(dataset, dataset.as<TrackGeometry>().video, alignToVideo);
  return byVideo.videoMatches ? byVideo
                              : alignIfReadable(dataset, dataset.as<TrackGeometry>().preview, alignToPreview);
}

}  // namespace escm::io
