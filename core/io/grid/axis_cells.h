#pragma once

#include <Eigen/Core>
#include <optional>
#include <utility>
#include <vector>

namespace escm::io {

/// Coordinates that were stored as floats differ by less than this.
inline constexpr double kSamePlace = 1e-4;

/// One row or column: its centre, its edges, and its index in the file.
struct AxisCell {
  double centre = 0;
  int index = 0;
  double low = 0;
  double high = 0;
};

/// These give an axis sorted and without repeats.
std::vector<AxisCell> northward(const std::vector<double>& latitudes);
std::vector<AxisCell> eastwardFrom(double west, const std::vector<double>& longitudes);
/// A regional grid starts after its widest gap. One that circles the globe starts at `start`, if given.
std::vector<AxisCell> eastward(const std::vector<double>& longitudes, std::optional<double> start);

/// How far off another file's centre may be, and still be the same cell.
double reachOf(const AxisCell& cell);

/// The file index of the cell at each wanted centre, or -1.
std::vector<int> indicesAt(const std::vector<AxisCell>& wanted, const std::vector<AxisCell>& cells);

/// Drops the cells that the other axis lacks.
void keepShared(std::vector<AxisCell>& shared, const std::vector<AxisCell>& other);

std::pair<Eigen::ArrayXd, Eigen::ArrayXd> centresAndEdges(const std::vector<AxisCell>& cells);

/// The middle of scattered longitudes; 0 if they circle the globe.
double middleLongitude(const std::vector<double>& longitudes);

}  // namespace escm::io
