#pragma once

#include <opencv2/core.hpp>
#include <optional>
#include <vector>

#include "core/io/video/frame_source.h"

namespace escm::io {

cv::Mat greyOf(const Frame& frame);

/// A frame made ready for finding and following corners. Positions are in the frame's own pixels, though a
/// large frame is worked on at a smaller size.
class FlowImage {
 public:
  explicit FlowImage(const Frame& frame);

  /// New corners, spread over the picture and clear of the points that are taken, to bring them up to
  /// `total`.
  std::vector<cv::Point2f> corners(int total, const std::vector<cv::Point2f>& taken = {}) const;

  /// Where each point is in a later frame; empty if it left the picture, or if following it back does not
  /// return to it.
  std::vector<std::optional<cv::Point2f>> follow(const std::vector<cv::Point2f>& points,
                                                 const FlowImage& later) const;

 private:
  cv::Point2f toWorking(cv::Point2f point) const;
  cv::Point2f toFrame(cv::Point2f point) const;

  /// The frame's pixels in one working pixel, each way.
  int shrink_;
  cv::Mat grey_;
  std::vector<cv::Mat> pyramid_;
};

}  // namespace escm::io
