#pragma once

#include <map>
#include <optional>

#include "core/io/grid/field.h"
#include "core/io/grid/netcdf_file.h"

namespace escm::io {

/// Which of a variable's dimensions is which; -1 for one that it lacks. Any others are its extra dimensions.
struct DimensionRoles {
  int time = -1;
  int level = -1;
  int row = -1;
  int column = -1;
};

/// Finds the variables' places, levels and dates by the CF conventions and the habits of files that bend
/// them. No axis is ever screened by its valid range.
class CfAxes {
 public:
  /// Both must outlive this.
  CfAxes(const NetcdfFile& file, const std::vector<NetcdfVariable>& variables);

  /// Fills the part's mesh, levels, steps, time and extra dimensions. Empty if the variable is not on a grid.
  std::optional<DimensionRoles> place(const NetcdfVariable& variable, FieldPart& part);

 private:
  using AxisTest = bool (*)(const NetcdfVariable&);

  const NetcdfVariable* coordinate(const NetcdfVariable& variable, AxisTest test,
                                   std::size_t mostDimensions) const;
  std::shared_ptr<const Mesh> meshOf(const NetcdfVariable& latitude, const NetcdfVariable& longitude);
  const DatedAxis& datesOf(const NetcdfVariable& time);

  const NetcdfFile& file_;
  const std::vector<NetcdfVariable>& variables_;
  std::map<std::pair<const NetcdfVariable*, const NetcdfVariable*>, std::shared_ptr<const Mesh>> meshes_;
  std::map<const NetcdfVariable*, DatedAxis> dates_;
};

}  // namespace escm::io
