#pragma once

#include <Eigen/Core>
#include <string>
#include <vector>

#include "core/data/date.h"

namespace escm {

struct GridCell {
  int row = 0;
  int column = 0;
};

/// Where and when the points of an ocean data set are. Each point is a cell that has data at some step.
struct GridGeometry {
  /// Cell centres in degrees, rows x columns. On a regular grid rows run northward and columns eastward,
  /// with no jump in longitude.
  Eigen::ArrayXXd latitude;
  Eigen::ArrayXXd longitude;
  /// Cell corners, (rows + 1) x (columns + 1).
  Eigen::ArrayXXd cornerLatitude;
  Eigen::ArrayXXd cornerLongitude;
  bool curvilinear = false;
  std::vector<GridCell> cells;
  /// One for each step; empty if the file has no dates.
  std::vector<Date> dates;
  /// Whether the steps are consecutive months.
  bool monthly = false;
  std::string calendar = "standard";
  std::string levelUnit;
};

}  // namespace escm
