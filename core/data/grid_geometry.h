#pragma once

#include <Eigen/Core>
#include <memory>
#include <string>
#include <vector>

#include "core/data/classes.h"
#include "core/data/selection.h"

namespace escm {

struct GridCell {
  int row = 0;
  int column = 0;
};

/// Where and when the points of an ocean data set are. Each point is a cell that has data at some step.
struct GridGeometry {
  /// Cell centres in degrees, rows x columns. On a regular grid rows run northward and columns eastward,
  /// with no jump in longitude. On a curvilinear grid that circles the globe, longitudes jump by 360.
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
  /// "dbar" or "m" in nearly all files; empty where levels are only numbered.
  std::string levelUnit;
  /// Every level that the files offer, from the surface down; the channels hold the chosen ones.
  std::vector<double> levels;
  /// What was read, with the variables and levels that were used filled in.
  Selection selection;
  /// Those of Selection::classFile.
  std::shared_ptr<const Classes> savedClasses;
};

inline constexpr double kEarthRadiusKm = 6371.0088;

/// The point on the unit sphere, with z to the north and x through longitude 0.
Eigen::Vector3d unitVector(double latitude, double longitude);

/// The same meridian, within 180 degrees of another.
double longitudeNear(double longitude, double other);

/// The area of each point's cell in square kilometres.
Eigen::ArrayXd cellAreas(const GridGeometry& grid);

/// The number of steps in a year; 0 unless the record has dates and at least two whole years.
int stepsInYear(const GridGeometry& grid);

/// The time from the start of year 0 in years, near enough in any calendar.
double yearsAt(Date date);

/// The point in each cell, rows x columns; -1 where there is none.
Eigen::ArrayXXi pointsByCell(const GridGeometry& grid);

}  // namespace escm
