#pragma once

#include <Eigen/Core>
#include <array>
#include <filesystem>
#include <vector>

namespace escm {

/// The picture that tracks were followed in. The data set's two channels are x and y in its pixels.
struct TrackGeometry {
  int width = 0;
  int height = 0;
  /// Takes homogeneous pixels to about [-1, 1]: the inverse of Hopkins' K.
  Eigen::Matrix3d normalisation = Eigen::Matrix3d::Identity();
  /// A video, a folder of frames, or a still preview that lies beside the tracks; empty if there is none.
  std::filesystem::path video;
  std::filesystem::path preview;
  /// The video's frame at the first step, from 0.
  int firstFrame = 0;
  /// A generated scene has no picture. Lines between these pairs of points draw its objects instead.
  std::vector<std::array<int, 2>> outline;
};

/// A picture of this size, normalised as in Hopkins 155.
TrackGeometry pictureGeometry(int width, int height);

}  // namespace escm
