#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "core/data/dataset.h"
#include "core/io/grid/calendar.h"

namespace escm {

/// The most cells in a curvilinear grid, or in the region of any grid.
inline constexpr double kMostGridCells = 25e6;

/// A horizontal grid in the file's own order.
struct Mesh {
  int rows = 0;
  int columns = 0;
  bool curvilinear = false;
  /// One for each row and one for each column; if curvilinear, one for each cell, row by row, and NaN where
  /// the file gives no position.
  std::vector<double> latitudes;
  std::vector<double> longitudes;
};

/// Rows and columns of a mesh, in the order wanted.
struct MeshPatch {
  std::vector<int> rows;
  std::vector<int> columns;

  std::size_t size() const { return rows.size() * columns.size(); }
};

/// Indices into one FieldPart. A part with no steps or levels has the one index 0.
struct PlaneRequest {
  std::vector<int> steps;
  std::vector<int> levels;
  MeshPatch patch;
};

/// Takes one step at one level, by their positions in the request. Values run row by row, with NaN for none,
/// and may be changed.
using PlaneSink = std::function<void(int step, int level, std::span<float> values)>;

/// Sentences for the user, each said once.
using ReadingNotes = std::set<std::string>;

/// What a variable's attributes say that it is.
struct Meaning {
  std::string description;
  std::string unit;
  Quantity quantity = Quantity::Other;
  /// How likely it is to be what the user wants. Errors, counts, masks and anomalies have 0.
  int rank = 1;
  /// value * scale + offset is in the project's units; `conversion` names what it was, for a note.
  double scale = 1;
  double offset = 0;
  std::string conversion{};
};

/// One file's share of a variable.
struct FieldPart {
  std::string file;
  Meaning meaning;
  std::shared_ptr<const Mesh> mesh;
  /// Positive downward, in the file's order; empty if it has none.
  std::vector<double> levels{};
  std::string levelUnit{};
  int steps = 1;
  /// No dates if the file gives none.
  DatedAxis time{{}, Calendar()};
  std::function<void(const PlaneRequest&, const PlaneSink&, ReadingNotes&)> read{};
};

/// A variable over all the files that hold it.
struct Field {
  std::string name;
  Meaning meaning;
  std::vector<FieldPart> parts{};
  /// Added to every step, where the parts are anomalies.
  std::optional<FieldPart> baseline{};
};

}  // namespace escm
