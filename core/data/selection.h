#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/data/date.h"

namespace escm {

/// In degrees. Longitudes run eastward from the first, modulo 360.
struct Interval {
  double from = 0;
  double to = 0;

  bool operator==(const Interval&) const = default;
};

inline constexpr Interval kAllLevels{0, 12000};

enum class DateOrder { Auto, DayFirst, MonthFirst };
enum class DecimalMark { Auto, Point, Comma };

/// The part of the input to read. A change here needs a reload; any other option needs only a new run.
struct Selection {
  /// Variables of a grid, feature columns of a table, or the array in a MAT file.
  std::vector<std::string> variables;
  /// First and last month, both included; the day is ignored.
  std::optional<Date> from;
  std::optional<Date> to;
  std::optional<Interval> latitude;
  std::optional<Interval> longitude;
  std::vector<double> levels;
  /// Every level between two, in place of a list.
  std::optional<Interval> levelRange;
  /// Calendar months, from 1; empty for all.
  std::vector<int> months;
  /// A saved result whose classes are to be applied. It also says which variables and levels to read.
  std::optional<std::string> classFile;
  /// Places along a grid's other dimensions, each as NAME=N with N from 1.
  std::vector<std::string> slices;

  std::optional<std::string> idColumn;
  std::optional<std::string> timeColumn;
  std::optional<std::string> labelColumn;
  DateOrder dateOrder = DateOrder::Auto;
  DecimalMark decimalMark = DecimalMark::Auto;

  bool operator==(const Selection&) const = default;
};

}  // namespace escm
