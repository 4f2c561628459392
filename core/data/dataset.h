#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/base/matrix.h"
#include "core/data/grid_geometry.h"
#include "core/data/track_geometry.h"

namespace escm {

/// One step whose channels are the grey levels of each image, column by column, from 0 to 1.
struct ImageGeometry {
  int width = 0;
  int height = 0;
};

/// Plain features, with no place to draw them.
struct TableGeometry {};

/// Stands in for data that cannot be read, so that runs on it can still be shown. It has no channels.
struct AbsentGeometry {};

/// Consecutive frames or time steps.
struct StepRange {
  int first = 0;
  int count = 0;

  int end() const { return first + count; }
  bool operator==(const StepRange&) const = default;
};

/// The same points, measured at a series of steps.
struct Dataset {
  std::string name;
  /// As given to loadDataset.
  std::vector<std::string> inputs;
  /// This makes the kind of data; core/kinds/kind.h says what follows from it.
  std::variant<TableGeometry, TrackGeometry, GridGeometry, ImageGeometry, AbsentGeometry> geometry;
  std::vector<Channel> channels;
  /// For each step, channels x points. A point that was not seen has NaN in every channel.
  std::vector<Matrix> steps;
  /// What users call each step ("Jan 2004") and point; empty where they are only counted.
  std::vector<std::string> stepNames;
  std::vector<std::string> pointNames;
  /// True classes, numbered from 0 without gaps: none, one set for all steps, or one for each step.
  std::vector<Labels> truth;
  std::vector<std::string> truthNames;
  bool simulated = false;
  std::string credit;
  /// What the reader decided or left out, as sentences for the user.
  std::vector<std::string> notes;

  int pointCount() const { return steps.empty() ? 0 : static_cast<int>(steps.front().cols()); }
  int stepCount() const { return static_cast<int>(steps.size()); }
  bool seen(int step, int point) const { return !std::isnan(steps[step](0, point)); }

  /// For code that serves one kind only. Other code asks kindOf.
  template <typename Geometry>
  const Geometry& as() const {
    return std::get<Geometry>(geometry);
  }
  template <typename Geometry>
  bool is() const {
    return std::holds_alternative<Geometry>(geometry);
  }
};

/// 0 if the data has no labels.
int trueClassCount(const Dataset& dataset);

/// Each point's commonest true class over these steps; empty if the data has no labels.
Labels truthDuring(const Dataset& dataset, StepRange range);

/// A channel's mean over these steps for each point; NaN for a point that was never seen in them.
Vector meanDuring(const Dataset& dataset, int channel, StepRange range);

}  // namespace escm
