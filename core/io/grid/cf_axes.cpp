#include "core/io/grid/cf_axes.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <tuple>

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/io/grid/cf_levels.h"
#include "core/io/grid/mesh_holes.h"
#include "core/io/grid/words.h"

namespace escm::io {
namespace {

constexpr std::size_t kLongestAxis = 1'000'000;

bool isHorizontalAxis(const NetcdfVariable& axis, std::string_view standardName, std::string_view units,
                      std::string_view names) {
  const std::string standard = axis.attributes.text("standard_name");
  // Rotated and projected axes are not places.
  if (isAmong(standard, "grid_latitude grid_longitude") || standard.starts_with("projection_")) return false;
  return standard == standardName || isAmong(axis.attributes.text("units"), units) ||
         isAmong(axis.name, names) || isAmong(axis.attributes.text("long_name"), standardName);
}

bool isLatitudeAxis(const NetcdfVariable& axis) {
  return isHorizontalAxis(axis, "latitude", "degrees_north degree_north degrees_n degree_n degreesn degreen",
                          "lat lats latitude nav_lat");
}

bool isLongitudeAxis(const NetcdfVariable& axis) {
  return isHorizontalAxis(axis, "longitude", "degrees_east degree_east degrees_e degree_e degreese degreee",
                          "lon lons long longitude nav_lon");
}

bool isDatedAxis(const NetcdfVariable& axis) {
  return isDateUnit(axis.attributes.text("units")) &&
         axis.attributes.text("standard_name") != "forecast_reference_time";
}

bool isTimeDimension(const std::string& name) {
  return lowerCase(name).find("time") != std::string::npos ||
         isAmong(name,
                 "t month months year years day days date record step dayofyear day_of_year doy yearday "
                 "week weekofyear season quarter pentad hour");
}

void requireAxisLength(const NetcdfDimension& dimension) {
  if (dimension.size > kLongestAxis) {
    throw Error("its axis {} claims {} values, and the limit is {}", dimension.name, dimension.size,
                kLongestAxis);
  }
}

}  // namespace

CfAxes::CfAxes(const NetcdfFile& file, const std::vector<NetcdfVariable>& variables)
    : file_(file), variables_(variables) {}

const NetcdfVariable* CfAxes::coordinate(const NetcdfVariable& variable, AxisTest test,
                                         std::size_t mostDimensions) const {
  const std::string listed = variable.attributes.text("coordinates");
  std::vector<const NetcdfVariable*> named;
  for (const std::string_view name : split(listed, ' '))
    named.push_back(referredVariable(variables_, variable, name));
  const NetcdfVariable* best = nullptr;
  std::tuple<bool, bool, int, bool, bool> bestScore;
  for (const NetcdfVariable& axis : variables_) {
    if (&axis == &variable || axis.dimensions.size() > mostDimensions || !test(axis)) continue;
    const auto shared = [&](const NetcdfDimension& it) {
      const int at = variable.dimensionNamed(it.name);
      return at >= 0 && variable.dimensions[at].size == it.size;
    };
    const bool single = std::ranges::all_of(axis.dimensions, [](const auto& it) { return it.size == 1; });
    const bool spans = !axis.dimensions.empty() && std::ranges::all_of(axis.dimensions, shared);
    const bool isListed = std::ranges::find(named, &axis) != named.end();
    const int near = nearness(variable, axis);
    if (!spans && !(single && (isListed || (test == isDatedAxis && near > 0)))) continue;
    // Models may list true positions beside nominal axes.
    const std::tuple score(spans, isListed && axis.dimensions.size() == 2, near,
                           axis.dimensionNamed(axis.name) >= 0, isListed);
    if (!best || score > bestScore) {
      best = &axis;
      bestScore = score;
    }
  }
  return best;
}

std::optional<DimensionRoles> CfAxes::place(const NetcdfVariable& variable, FieldPart& part) {
  const auto boundedByIt = [&](const NetcdfVariable& it) {
    return it.attributes.text("bounds") == variable.name;
  };
  if (isLatitudeAxis(variable) || isLongitudeAxis(variable) || std::ranges::any_of(variables_, boundedByIt)) {
    return std::nullopt;
  }
  const NetcdfVariable* latitude = coordinate(variable, isLatitudeAxis, 2);
  const NetcdfVariable* longitude = coordinate(variable, isLongitudeAxis, 2);
  if (!latitude || !longitude || latitude->dimensions.empty() ||
      latitude->dimensions.size() != longitude->dimensions.size() ||
      (latitude->dimensions.size() == 2 && latitude->dimensions[0].name != longitude->dimensions[0].name)) {
    return std::nullopt;
  }
  DimensionRoles roles{.row = variable.dimensionNamed(latitude->dimensions.front().name),
                       .column = variable.dimensionNamed(longitude->dimensions.back().name)};
  if (roles.row < 0 || roles.column < 0 || roles.row == roles.column) return std::nullopt;

  const auto roleOf = [&](const NetcdfVariable*& axis) {
    const int at = axis && !axis->dimensions.empty() ? variable.dimensionNamed(axis->dimensions[0].name) : -1;
    if (at != roles.row && at != roles.column && (at < 0 || at != roles.time)) return at;
    axis = nullptr;
    return -1;
  };
  const NetcdfVariable* time = coordinate(variable, isDatedAxis, 1);
  const NetcdfVariable* vertical = coordinate(variable, isVerticalAxis, 1);
  roles.time = roleOf(time);
  roles.level = roleOf(vertical);
  for (int at = 0; at < std::ssize(variable.dimensions); ++at) {
    const NetcdfDimension& dimension = variable.dimensions[at];
    requireAxisLength(dimension);
    if (dimension.size == 0) throw Error("its axis {} is empty", dimension.name);
    if (at == roles.row || at == roles.column || at == roles.time || at == roles.level) continue;
    const NetcdfVariable* own = referredVariable(variables_, variable, dimension.name);
    if (own && (own->dimensions.size() != 1 || own->dimensions[0].size != dimension.size)) own = nullptr;
    if (dimension.size > 1 && roles.time < 0 && isTimeDimension(dimension.name)) {
      roles.time = at;
      time = nullptr;
      part.notes.insert(fmt::format("The steps run along {}, which gives no dates.", dimension.name));
    } else if (roles.level < 0 && !(vertical && dimension.size == 1) && isVerticalDimension(dimension, own)) {
      roles.level = at;
      vertical = own;
    } else {
      part.extraDimensions.push_back({dimension.name, static_cast<int>(dimension.size)});
    }
  }

  part.mesh = meshOf(*latitude, *longitude);
  if (roles.time >= 0) part.steps = static_cast<int>(variable.dimensions[roles.time].size);
  if (time) {
    part.time = datesOf(*time);
    part.climatological = !time->attributes.text("climatology").empty();
  }
  if (vertical) {
    readLevels(file_, *vertical, part);
  } else if (roles.level >= 0) {
    part.levels.resize(variable.dimensions[roles.level].size);
    std::iota(part.levels.begin(), part.levels.end(), 1);
  }
  return roles;
}

std::shared_ptr<const Mesh> CfAxes::meshOf(const NetcdfVariable& latitude, const NetcdfVariable& longitude) {
  std::shared_ptr<const Mesh>& known = meshes_[{&latitude, &longitude}];
  if (known) return known;
  Mesh mesh{static_cast<int>(latitude.dimensions.front().size),
            static_cast<int>(longitude.dimensions.back().size),
            latitude.dimensions.size() == 2,
            {},
            {}};
  if (mesh.curvilinear && 1.0 * mesh.rows * mesh.columns > kMostGridCells) {
    throw Error("its grid claims {} x {} cells, and the limit is {:.0f}", mesh.rows, mesh.columns,
                kMostGridCells);
  }
  mesh.latitudes = file_.readAxis(latitude);
  mesh.longitudes = file_.readAxis(longitude);
  const auto screen = [&](const NetcdfVariable& axis, std::vector<double>& degrees, double farthest) {
    const std::size_t expected =
        mesh.curvilinear ? std::size_t{1} * mesh.rows * mesh.columns : degrees.size();
    std::size_t sound = 0;
    for (double& value : degrees) {
      if (std::abs(value) <= farthest) {
        ++sound;
      } else if (mesh.curvilinear) {
        value = std::numeric_limits<double>::quiet_NaN();
      } else {
        throw Error("its axis {} holds {:g}, which is not a place in degrees", axis.name, value);
      }
    }
    if (sound == 0 || degrees.size() != expected) throw Error("its coordinate {} holds no places", axis.name);
  };
  screen(latitude, mesh.latitudes, 90.001);
  screen(longitude, mesh.longitudes, 900);
  if (mesh.curvilinear) blankMeshHoles(mesh);
  return known = std::make_shared<const Mesh>(std::move(mesh));
}

const DatedAxis& CfAxes::datesOf(const NetcdfVariable& time) {
  if (const auto known = dates_.find(&time); known != dates_.end()) return known->second;
  std::vector<double> values = file_.readAxis(time);
  const NetcdfVariable* bounds = referredVariable(variables_, time, time.attributes.text("bounds"));
  if (bounds && bounds->dimensions.size() == 2 && bounds->dimensions[0].size == values.size() &&
      bounds->dimensions[1].size == 2) {
    // Some models stamp a month's mean with the first instant of the next month.
    const std::vector<double> ends = file_.readAxis(*bounds);
    for (std::size_t step = 0; step < values.size(); ++step) {
      if (values[step] == ends[2 * step + 1]) values[step] = std::midpoint(ends[2 * step], values[step]);
    }
  }
  std::string calendar = time.attributes.text("calendar");
  if (calendar.empty()) calendar = time.attributes.text("calendar_type");
  DatedAxis axis = decodeDates(values, time.attributes.text("units"), calendar);
  return dates_.emplace(&time, std::move(axis)).first->second;
}

}  // namespace escm::io
