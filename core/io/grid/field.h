#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "core/data/dataset.h"
#include "core/io/grid/calendar.h"

namespace escm::io {

/// The most cells in a curvilinear grid, or in the region of any grid.
inline constexpr double kMostGridCells = 25e6;

/// Anything larger is a fill, whether or not the file says so.
inline constexpr float kLargestValue = 1e19F;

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

/// A dimension that is neither place, level nor time, such as an ensemble's members.
struct ExtraDimension {
  std::string name;
  int size = 0;
};

/// Places along extra dimensions, from 0, by name.
using Slices = std::map<std::string, int>;

/// On packed integers, a range in floating point is in physical units by its type, and one in integers is
/// packed. Some files mean the opposite, and some ranges suit neither.
enum class RangeUse { ByType, Opposite, Ignored };

/// How many values a valid range let through, and how many it hid.
struct RangeTally {
  std::int64_t kept = 0;
  std::int64_t hidden = 0;
};

/// Indices into one FieldPart. A part with no steps or levels has the one index 0.
struct PlaneRequest {
  std::vector<int> steps;
  std::vector<int> levels;
  MeshPatch patch;
  /// The same levels by value, for a part that has any depth.
  std::vector<double> depths{};
  Slices slices{};
  RangeUse range = RangeUse::ByType;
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
  /// TEOS-10's own variables: Absolute Salinity, and Conservative Temperature.
  bool absolute = false;
  bool conservative = false;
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
  /// Whether its time axis calls itself climatological.
  bool climatological = false;
  /// Whether values are interpolated to the depth asked for, so that `levels` are only suggestions.
  bool anyDepth = false;
  bool hasValidRange = false;
  std::vector<ExtraDimension> extraDimensions{};
  /// For the user, if the part is read.
  ReadingNotes notes{};
  std::function<void(const PlaneRequest&, const PlaneSink&, RangeTally&)> read{};
};

/// A variable over all the files that hold it.
struct Field {
  /// After its groups, if it is in any: "ocean/thetao".
  std::string name;
  Meaning meaning;
  std::vector<FieldPart> parts{};
  /// Added to every step, where the parts are anomalies.
  std::optional<FieldPart> baseline{};

  std::string_view group() const { return std::string_view(name).substr(0, name.rfind('/') + 1); }
  std::string_view bareName() const { return std::string_view(name).substr(group().size()); }
};

}  // namespace escm::io
