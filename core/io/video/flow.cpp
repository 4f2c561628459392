#include "core/io/video/flow.h"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>
#include <opencv2/video/tracking.hpp>

namespace escm::io {
namespace {

constexpr int kLongestWorkingSide = 1280;
constexpr int kFlowWindow = 15;
constexpr int kFlowLevels = 3;
/// In working pixels.
constexpr double kMostReturnError = 0.5;

}  // namespace

cv::Mat greyOf(const Frame& frame) {
  cv::Mat grey;
  cv::cvtColor(cv::Mat(frame.rgb).reshape(3, frame.height), grey, cv::COLOR_RGB2GRAY);
  return grey;
}

FlowImage::FlowImage(const Frame& frame)
    : shrink_((std::max(frame.width, frame.height) - 1) / kLongestWorkingSide + 1), grey_(greyOf(frame)) {
  shrink_ = std::min({shrink_, frame.width, frame.height});
  if (shrink_ > 1) cv::resize(grey_, grey_, {}, 1.0 / shrink_, 1.0 / shrink_, cv::INTER_AREA);
  cv::buildOpticalFlowPyramid(grey_, pyramid_, {kFlowWindow, kFlowWindow}, kFlowLevels);
}

cv::Point2f FlowImage::toWorking(cv::Point2f point) const {
  return (point + cv::Point2f(0.5F, 0.5F)) / shrink_ - cv::Point2f(0.5F, 0.5F);
}

cv::Point2f FlowImage::toFrame(cv::Point2f point) const {
  return (point + cv::Point2f(0.5F, 0.5F)) * shrink_ - cv::Point2f(0.5F, 0.5F);
}

std::vector<cv::Point2f> FlowImage::corners(int total, const std::vector<cv::Point2f>& taken) const {
  constexpr double kWeakestCorner = 0.01;
  constexpr int kMargin = kFlowWindow / 2;
  std::vector<cv::Point2f> found;
  const int wanted = total - static_cast<int>(taken.size());
  if (wanted <= 0 || std::min(grey_.cols, grey_.rows) <= 2 * kMargin) return found;

  const double spacing = std::max(3.0, 0.4 * std::sqrt(static_cast<double>(grey_.total()) / total));
  cv::Mat free = cv::Mat::zeros(grey_.size(), CV_8U);
  free(cv::Rect(kMargin, kMargin, grey_.cols - 2 * kMargin, grey_.rows - 2 * kMargin)) = 255;
  for (const cv::Point2f point : taken)
    cv::circle(free, toWorking(point), static_cast<int>(spacing), 0, cv::FILLED);
  cv::goodFeaturesToTrack(grey_, found, wanted, kWeakestCorner, spacing, free, 5);
  for (cv::Point2f& point : found) point = toFrame(point);
  return found;
}

std::vector<std::optional<cv::Point2f>> FlowImage::follow(const std::vector<cv::Point2f>& points,
                                                          const FlowImage& later) const {
  std::vector<std::optional<cv::Point2f>> followed(points.size());
  if (points.empty() || later.grey_.size() != grey_.size()) return followed;
  std::vector<cv::Point2f> start = points;
  for (cv::Point2f& point : start) point = toWorking(point);
  std::vector<cv::Point2f> there;
  std::vector<cv::Point2f> back;
  std::vector<uchar> arrived;
  std::vector<uchar> returned;
  const cv::Size window(kFlowWindow, kFlowWindow);
  cv::calcOpticalFlowPyrLK(pyramid_, later.pyramid_, start, there, arrived, cv::noArray(), window,
                           kFlowLevels);
  cv::calcOpticalFlowPyrLK(later.pyramid_, pyramid_, there, back, returned, cv::noArray(), window,
                           kFlowLevels);

  // Nearer the edge, much of the window is padding, which holds a point back.
  constexpr float kEdge = kFlowWindow / 3.0F;
  const cv::Rect2f inside(kEdge, kEdge, static_cast<float>(grey_.cols - 1) - 2 * kEdge,
                          static_cast<float>(grey_.rows - 1) - 2 * kEdge);
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (arrived[i] && returned[i] && inside.contains(there[i]) &&
        cv::norm(back[i] - start[i]) <= kMostReturnError) {
      followed[i] = toFrame(there[i]);
    }
  }
  return followed;
}

}  // namespace escm::io
