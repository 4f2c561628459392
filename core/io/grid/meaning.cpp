#include "core/io/grid/meaning.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/base/text.h"
#include "core/ocean/seawater.h"
#include "core/ocean/water.h"

namespace escm {
namespace {

constexpr float kZeroCelsius = 273.15F;
constexpr float kColdestSea = -5;
constexpr float kWarmestSea = 45;
constexpr float kSaltiestSea = 70;

/// In lower case, with a space round every word: "Sea_Water (psu)" is " sea water  psu  ".
std::string spacedWords(std::string_view text) {
  std::string words = " " + lowerCase(text) + " ";
  std::ranges::replace_if(
      words, [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9'); }, ' ');
  return words;
}

/// Phrases are separated by commas.
bool mentions(const std::string& words, std::string_view phrases) {
  return std::ranges::any_of(split(phrases, ','), [&](std::string_view phrase) {
    return words.find(fmt::format(" {} ", phrase)) != std::string::npos;
  });
}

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

void noteSalinityUnits(Meaning& meaning, const std::string& about) {
  const std::string unit = spacedWords(meaning.unit);
  if (mentions(unit, "less  035") || mentions(about, "35   1000,35  1000")) {
    meaning.scale = 1000;
    meaning.offset = 35;
    meaning.conversion = "(S - 35) / 1000";
  } else if (mentions(unit, "kg kg,gram gram,g g")) {
    meaning.scale = 1000;
    meaning.conversion = "a mass fraction";
  } else if (mentions(about, "absolute salinity,reference salinity")) {
    meaning.scale = 1 / kGramsPerPracticalUnit;
    meaning.conversion = "Absolute Salinity";
  }
}

bool looksLikeKelvin(std::span<const float> values) {
  std::int64_t balance = 0;
  for (const float value : values) {
    if (value >= kColdestSea + kZeroCelsius && value <= kWarmestSea + kZeroCelsius) ++balance;
    if (value >= kColdestSea && value <= kWarmestSea && value != 0) --balance;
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
  if (mentions(all,
               "air,ice temperature,ice salinity,soil,skin,dew,dewpoint,flux,tendency,gradient,transport,"
               "advection,diffusivity,trend,difference,increment,squared,content") ||
      mentions(unit, "m,meters,metres,cm,dbar,s,w")) {
    return meaning;
  }

  const bool namedSalinity = mentions(words, "salinity,salt,psal,sal,so,sos,sss,soi,vosaline,salin,salnty");
  const bool namedTemperature =
      mentions(words, "temperature,temp,sst,tos,toi,theta,thetao,ptemp,pottmp,votemper");
  const bool salinity =
      namedSalinity || (!namedTemperature && (mentions(about, "salinity") || mentions(unit, "psu,pss")));
  if (salinity) {
    meaning.quantity = Quantity::Salinity;
    noteSalinityUnits(meaning, about);
  } else if (namedTemperature || mentions(about, "temperature") ||
             mentions(unit, "degc,deg c,degree c,degrees c,celsius,celcius")) {
    const bool potential = mentions(all, "potential,conservative,theta,thetao,ptemp,pottmp,votemper");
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
  float lowest = -1e19F;
  float highest = 1e19F;
  // Values overrule units, which are often missing or wrong.
  if (isTemperature(meaning.quantity)) {
    lowest = kColdestSea;
    highest = kWarmestSea;
    if (looksLikeKelvin(values)) {
      scale = 1;
      offset = -kZeroCelsius;
      conversion = "kelvin";
    }
  } else if (meaning.quantity == Quantity::Salinity) {
    lowest = std::numeric_limits<float>::min();
    highest = kSaltiestSea;
    if (scale == 1000 && std::ranges::any_of(values, [](float value) { return value > 2 && value < 42; })) {
      conversion = {};
    }
  }
  if (!conversion.empty()) {
    for (float& value : values) value = static_cast<float>(value * scale + offset);
    notes.insert(fmt::format("{} was converted from {}.", name, conversion));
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

}  // namespace escm
