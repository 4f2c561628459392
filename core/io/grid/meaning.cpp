#include "core/io/grid/meaning.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/io/grid/words.h"
#include "core/kinds/ocean/seawater.h"
#include "core/kinds/ocean/water.h"

namespace escm::io {
namespace {

constexpr float kZeroCelsius = 273.15F;
constexpr float kColdestSea = -5;
constexpr float kWarmestSea = 45;
constexpr float kSaltiestSea = 70;

bool isCompanion(const std::string& name, const std::string& about, const NetcdfAttributes& attributes) {
  // CF marks errors and counts with a second word in the standard name.
  return attributes.text("standard_name").find(' ') != std::string::npos ||
         attributes.numbers.contains("flag_values") ||
         mentions(name,
                  "err,error,pctvar,uncertainty,weights,sd,se,dd,gp,oa,ma,sdo,std,stdev,rms,qc,flag,mask,"
                  "bnds,bounds,anom,anomaly,count,nobs,area,areacello,confidence") ||
         mentions(about,
                  "error,errors,uncertainty,standard deviation,number of,weights,anomaly,anomalies,"
                  "variance,cell area,binary mask,minus the objectively");
}

bool isOtherThanSeaWater(const std::string& all, const std::string& unit) {
  return mentions(all,
                  "air,ice temperature,ice salinity,soil,dew,dewpoint,flux,tendency,gradient,transport,"
                  "advection,diffusivity,trend,difference,deviation,sses,increment,squared,content") ||
         (mentions(all, "skin") && !mentions(all, "sea,ocean,water,sst")) ||
         mentions(unit, "m,meters,metres,cm,dbar,s,second,seconds,w");
}

void noteSalinityUnits(Meaning& meaning, const std::string& about) {
  const std::string unit = spacedWords(meaning.unit);
  if (mentions(unit, "less  035") || mentions(about, "35   1000,35  1000")) {
    meaning.scale = 1000;
    meaning.offset = 35;
    meaning.conversion = "(S - 35) / 1000";
  } else if (mentions(unit, "kg kg,kilogram kilogram,gram gram,g g,msu,fraction")) {
    meaning.scale = 1000;
    meaning.conversion = "a mass fraction";
  }
}

/// Whether more values lie in the first range than in the second. Zeros may be land.
bool mostlyWithin(std::span<const float> values, std::pair<float, float> first,
                  std::pair<float, float> second) {
  std::int64_t balance = 0;
  for (const float value : values) {
    if (value >= first.first && value <= first.second) ++balance;
    if (value >= second.first && value <= second.second && value != 0) --balance;
  }
  return balance > 0;
}

}  // namespace

Meaning meaningOf(const std::string& name, const NetcdfAttributes& attributes) {
  const std::string standard = attributes.text("standard_name");
  const std::string longName = attributes.text("long_name");
  Meaning meaning{.description = longName.empty() ? standard : longName, .unit = attributes.text("units")};
  const std::string words = spacedWords(name);
  const std::string about = spacedWords(standard + " " + longName);
  const std::string unit = spacedWords(meaning.unit);
  if (isCompanion(words, about, attributes)) {
    meaning.rank = 0;
    return meaning;
  }
  const std::string all = words + about;
  if (isOtherThanSeaWater(all, unit)) return meaning;

  // The short names of TEOS-10 are other things too, such as the concentration of ice.
  const bool celsius = mentions(unit, "degc,deg c,degree c,degrees c,celsius,celcius");
  const bool unlabelled = meaning.unit.empty() && meaning.description.empty();
  const bool namedAbsolute = mentions(words, "absso,asal,abssal,so abs,abs sal,abs salt") ||
                             (mentions(words, "sa,sr") && (unlabelled || mentions(unit, "g kg")));
  const bool namedConservative =
      mentions(words, "bigthetao,contemp,ctemp,thetao con,cons temp") ||
      (mentions(words, "ct") && (unlabelled || celsius || isAmong(meaning.unit, "c °c k kelvin")));
  const bool namedSalinity =
      namedAbsolute || mentions(words, "salinity,salt,psal,sal,so,sos,sss,soi,vosaline,salin,salnty");
  const bool namedTemperature =
      namedConservative || mentions(words, "temperature,temp,sst,tos,toi,theta,thetao,ptemp,pottmp,votemper");
  const bool salinity =
      namedSalinity || (!namedTemperature && (mentions(about, "salinity") || mentions(unit, "psu,pss,msu")));
  if (salinity) {
    meaning.quantity = Quantity::Salinity;
    meaning.absolute = mentions(all, "absolute salinity,reference salinity") ||
                       (namedAbsolute && !mentions(about, "practical"));
    noteSalinityUnits(meaning, about);
  } else if (namedTemperature || mentions(about, "temperature") || celsius) {
    meaning.conservative =
        (namedConservative || mentions(all, "conservative")) && standard != "sea_water_potential_temperature";
    const bool potential =
        meaning.conservative || mentions(all, "potential,theta,thetao,ptemp,pottmp,votemper");
    meaning.quantity = potential ? Quantity::PotentialTemperature : Quantity::InSituTemperature;
    if (mentions(unit, "degf,deg f,degree f,degrees f,fahrenheit")) {
      meaning.scale = 5.0 / 9;
      meaning.offset = -32 * meaning.scale;
      meaning.conversion = "Fahrenheit";
    }
  } else {
    return meaning;
  }
  const bool secondChoice = mentions(all, "mn,clim,climatology,bottom,sea floor,ptemp,background,min,max");
  meaning.rank = (secondChoice ? 2 : 4) + (namedSalinity || namedTemperature ? 1 : 0);
  return meaning;
}

std::int64_t toOceanUnits(const std::string& name, const Meaning& meaning, std::span<float> values,
                          ReadingNotes& notes) {
  double scale = meaning.scale;
  double offset = meaning.offset;
  std::string_view conversion = meaning.conversion;
  float lowest = -kLargestValue;
  float highest = kLargestValue;
  // Values overrule units, which are often missing or wrong.
  if (core::isTemperature(meaning.quantity)) {
    lowest = kColdestSea;
    highest = kWarmestSea;
    if (mostlyWithin(values, {kColdestSea + kZeroCelsius, kWarmestSea + kZeroCelsius},
                     {kColdestSea, kWarmestSea})) {
      scale = 1;
      offset = -kZeroCelsius;
      conversion = "kelvin";
    }
  } else if (meaning.quantity == Quantity::Salinity) {
    lowest = std::numeric_limits<float>::min();
    highest = kSaltiestSea;
    if (scale == 1000 && std::ranges::any_of(values, [](float value) { return value > 2 && value < 42; })) {
      conversion = {};
    } else if (scale == 1 && (meaning.unit.empty() || meaning.unit == "1") &&
               mostlyWithin(values, {0.025F, 0.042F}, {0.05F, kSaltiestSea})) {
      scale = 1000;
      conversion = "a mass fraction";
    }
  }
  if (!conversion.empty()) {
    for (float& value : values) value = static_cast<float>(value * scale + offset);
    notes.insert(fmt::format("{} was converted from {}.", name, conversion));
  }
  if (meaning.absolute) {
    for (float& value : values) value = static_cast<float>(value / core::kGramsPerPracticalUnit);
    notes.insert(fmt::format("{} was converted from Absolute Salinity.", name));
  }
  std::int64_t blanked = 0;
  for (float& value : values) {
    if (value < lowest || value > highest) {
      value = std::numeric_limits<float>::quiet_NaN();
      ++blanked;
    }
  }
  return blanked;
}

}  // namespace escm::io
