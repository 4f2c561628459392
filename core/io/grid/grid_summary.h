#pragma once

#include <string>
#include <vector>

#include "core/data/monitor.h"
#include "core/io/grid/field.h"

namespace escm::io {

/// A variable that could be clustered, over all the files that hold it.
struct GridVariable {
  /// What Selection::variables takes.
  std::string name;
  std::string description;
  /// As the file spells it.
  std::string unit;
  Quantity quantity = Quantity::Other;
  /// Whether it is read when no variable is named.
  bool byDefault = false;
  /// From the surface down; empty for a variable without levels.
  std::vector<double> levels;
  std::string levelUnit;
  /// Those longer than 1, along which Selection::slices chooses.
  std::vector<ExtraDimension> extraDimensions;
  int steps = 0;
  /// In order; empty if the files give none.
  std::vector<Date> dates;
  int rows = 0;
  int columns = 0;
  bool curvilinear = false;
  /// Of the outermost cell centres.
  Interval latitude;
  Interval longitude;
};

struct GridSummary {
  std::string name;
  int files = 0;
  std::vector<GridVariable> variables;
  bool simulated = false;
  std::string credit;
  std::vector<std::string> notes;
};

/// Whether the inputs are grid files, folders of them or the ocean demo, judged by name and first bytes.
bool areGridInputs(const std::vector<std::string>& inputs);

/// What the inputs hold, from their headers and axes alone. Throws Error or Stopped.
GridSummary describeGrids(const std::vector<std::string>& inputs, const Monitor& monitor = {});

/// Two lines for people: what the variable is, then its grid, levels, dates and extra dimensions.
std::string describeVariable(const GridVariable& variable);

}  // namespace escm::io
