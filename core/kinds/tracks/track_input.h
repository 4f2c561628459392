#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "core/data/dataset.h"

// What every reader of tracks shares, whatever the format.
namespace escm::core {

inline constexpr float kLargestPicture = 1e6;

/// Makes tracks of a data set whose steps hold x and y: it names the channels, takes out absurd positions,
/// and fits a picture around the rest. Returns false if no point is ever seen.
bool makeTracks(Dataset& dataset);

/// Whether two features behave as places in a moving scene do: near points stay near from step to step, and
/// some go much further than they shift among themselves. Groups of noisy measurements do neither.
bool movesLikeTracks(const std::vector<Matrix>& steps);

enum class Sight { Visible, Occluded };

/// What a column or array of this name says of each position, if anything.
std::optional<Sight> sightNamed(std::string_view name);

/// From a flag, or a probability.
bool isHidden(Sight sight, float value);

/// An array of three axes in any order, the first of which runs fastest.
struct PositionArray {
  std::array<Eigen::Index, 3> shape{};
  Vector values;
  /// Empty, or whether each position is hidden, with the first of its two axes running fastest.
  std::vector<bool> hidden{};
  std::array<Eigen::Index, 2> hiddenShape{};
};

/// The positions in each frame. Of the ways to take an axis of 2 for x and y and another for time, this is
/// the one in which they change least from frame to frame. Empty if the shapes allow none.
std::vector<Matrix> smoothestSteps(const PositionArray& array);

}  // namespace escm::core
