#include "core/io/grid/cf_levels.h"

#include <udunits2.h>

#include <algorithm>
#include <cmath>
#include <mutex>

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/io/grid/words.h"

namespace escm::io {
namespace {

// The spellings of the project's own units include some that UDUNITS lacks or, like "db", reads otherwise.
constexpr std::string_view kMetres = "m meter meters metre metres";
constexpr std::string_view kDecibars = "dbar dbars db decibar decibars";

std::optional<double> udunitsFactor(const std::string& from, const char* to) {
  static std::mutex turn;
  const std::lock_guard lock(turn);
  static ut_system* const kSystem = [] {
    ut_set_error_message_handler(ut_ignore);
    return ut_read_xml(nullptr);
  }();
  if (!kSystem) throw Error("its units \"{}\" need the database of UDUNITS-2, which is not installed", from);
  using Unit = std::unique_ptr<ut_unit, decltype(&ut_free)>;
  const Unit given(ut_parse(kSystem, from.c_str(), UT_UTF8), ut_free);
  const Unit wanted(ut_parse(kSystem, to, UT_UTF8), ut_free);
  const std::unique_ptr<cv_converter, decltype(&cv_free)> converter(
      ut_get_converter(given.get(), wanted.get()), cv_free);
  if (!converter) return std::nullopt;
  // UDUNITS also converts reciprocals and logarithms, which do not keep 0.
  if (cv_convert_double(converter.get(), 0) != 0) return std::nullopt;
  return cv_convert_double(converter.get(), 1);
}

std::optional<double> decibarsIn(const std::string& units) {
  if (isAmong(units, kDecibars)) return 1;
  if (units.empty() || isAmong(units, kMetres)) return std::nullopt;
  return udunitsFactor(isAmong(units, "mb") ? "mbar" : units, "dbar");
}

bool countsLevels(std::span<const double> levels) {
  const auto jumps = [](double a, double b) { return std::abs(a - b) != 1; };
  return std::ranges::max(levels) <= static_cast<double>(levels.size()) ||
         (levels.size() > 1 && std::ranges::adjacent_find(levels, jumps) == levels.end());
}

/// What the axis gives as its units, or else what its names and values suggest.
std::string unitsOfLevels(const NetcdfVariable& axis, FieldPart& part) {
  std::string units = axis.attributes.text("units");
  const std::string longName = axis.attributes.text("long_name");
  const std::string about =
      spacedWords(axis.name + " " + axis.attributes.text("standard_name") + " " + longName);
  if (units == "millibar" && longName == "altitude") {
    part.notes.insert(fmt::format(
        "{} is an \"altitude\" in millibar, as GrADS labels any levels. They were taken as metres.",
        axis.name));
    return "m";
  }
  if (isAmong(units,
              "1 - none nondimensional dimensionless unitless count index level levels layer layers "
              "sigma sigma_level"))
    return {};
  if (!units.empty() || mentions(about, "index,number,k")) return units;
  if (mentions(about, "pres,pressure")) return "dbar";
  if (isAmong(axis.name, "depth")) return "m";
  if (countsLevels(part.levels) || mentions(about, "layer,sigma,density")) return {};
  part.notes.insert(fmt::format("{} has no units, and was taken to be in metres.", axis.name));
  return "m";
}

}  // namespace

std::optional<double> metresIn(const std::string& units) {
  if (isAmong(units, kMetres)) return 1;
  if (units.empty() || isAmong(units, kDecibars)) return std::nullopt;
  return udunitsFactor(isAmong(units, "cm km") ? lowerCase(units) : units, "m");
}

bool isVerticalAxis(const NetcdfVariable& axis) {
  const NetcdfAttributes& attributes = axis.attributes;
  return isAmong(attributes.text("axis"), "z") || isAmong(attributes.text("cartesian_axis"), "z") ||
         !attributes.text("positive").empty() || !attributes.text("formula_terms").empty() ||
         isAmong(attributes.text("standard_name"),
                 "depth sea_water_pressure sea_water_pressure_due_to_sea_water model_level_number") ||
         isAmong(attributes.text("units"), kDecibars) ||
         isAmong(axis.name, "depth deptht pres pressure lev level levels z zlev");
}

bool isVerticalDimension(const NetcdfDimension& dimension, const NetcdfVariable* coordinate) {
  const std::string units = coordinate ? coordinate->attributes.text("units") : "";
  // Wavelengths are lengths too.
  if (metresIn(units).value_or(0) > 1e-4 || decibarsIn(units)) return true;
  if (dimension.size == 1) return false;
  const std::string name = lowerCase(dimension.name);
  const auto inName = [&](std::string_view part) { return name.find(part) != std::string::npos; };
  return std::ranges::any_of(split("dep lev lay pres sig vert", ' '), inName) ||
         mentions(spacedWords(name), "z,nz,zt,zw,zc,zl,k,nk,km,s rho,s w");
}

void readLevels(const NetcdfFile& file, const NetcdfVariable& axis, FieldPart& part) {
  part.levels = file.readAxis(axis);
  for (double& level : part.levels) level = std::abs(level);
  part.levelUnit = unitsOfLevels(axis, part);
  double scale = 1;
  if (const std::optional<double> metres = metresIn(part.levelUnit)) {
    scale = *metres;
    part.levelUnit = "m";
  } else if (const std::optional<double> decibars = decibarsIn(part.levelUnit)) {
    scale = *decibars;
    part.levelUnit = "dbar";
  }
  for (double& level : part.levels) {
    if (!(scale * level < 1e9)) throw Error("its axis {} holds {:g}, which is not a level", axis.name, level);
    level *= scale;
  }
}

}  // namespace escm::io
