#include "core/io/grid/unpacker.h"

#include <algorithm>
#include <cmath>

#include "core/base/text.h"

namespace escm::io {

Unpacker::Unpacker(const NetcdfVariable& variable, RangeUse use) {
  const NetcdfAttributes& attributes = variable.attributes;
  if (variable.integerBits > 0 && lowerCase(attributes.text("_unsigned")) == "true") {
    wrap_ = std::ldexp(1.F, variable.integerBits);
  }
  std::vector<double> fills;
  for (const char* name : {"_fillvalue", "missing_value", "fill_value", "fillvalue"})
    std::ranges::copy(attributes.values(name), std::back_inserter(fills));
  // The marks that files use without saying so.
  if (fills.empty() && wrap_ == 0) fills = {-32767, -32768, -2147483647, -999, -9999, -99999, 99999};
  if (attributes.values("_fillvalue").empty()) fills.push_back(variable.defaultFill);
  for (const double fill : fills) {
    if (std::ranges::count(fills_, asStored(fill)) == 0) fills_.push_back(asStored(fill));
  }
  for (const double value : attributes.values("scale_factor")) scale_ = value;
  for (const double value : attributes.values("add_offset")) offset_ = value;
  if (use != RangeUse::Ignored) readRange(variable, use);
}

void Unpacker::readRange(const NetcdfVariable& variable, RangeUse use) {
  const NetcdfAttributes& attributes = variable.attributes;
  const auto limit = [&](const char* name, double value, bool upper) {
    const bool physicalByType = variable.integerBits > 0 && !attributes.integers.contains(name);
    if (physicalByType == (use == RangeUse::Opposite) || scale_ == 0) {
      (upper ? highest_ : lowest_) = asStored(value);
      return;
    }
    // A value on the limit must not be lost to the rounding of the scale.
    constexpr double kSlack = 0.01;
    if (scale_ < 0) upper = !upper;
    const double slack = variable.integerBits == 0 ? 0 : (upper ? kSlack : -kSlack);
    const double stored = (value - offset_) / scale_ + slack;
    (upper ? highest_ : lowest_) = asStored(wrap_ > 0 ? std::max(stored, 0.0) : stored);
  };
  if (const std::vector<double> range = attributes.values("valid_range"); range.size() == 2) {
    limit("valid_range", range[0], false);
    limit("valid_range", range[1], true);
  }
  for (const double value : attributes.values("valid_min")) limit("valid_min", value, false);
  for (const double value : attributes.values("valid_max")) limit("valid_max", value, true);
}

float Unpacker::asStored(double number) const {
  constexpr float kInfinity = std::numeric_limits<float>::infinity();
  if (std::abs(number) > std::numeric_limits<float>::max()) return number < 0 ? -kInfinity : kInfinity;
  return static_cast<float>(number < 0 ? number + wrap_ : number);
}

bool Unpacker::hasRange() const {
  return std::isfinite(lowest_) || std::isfinite(highest_);
}

void Unpacker::unpack(std::span<float> values, RangeTally& tally) const {
  constexpr float kNone = std::numeric_limits<float>::quiet_NaN();
  if (wrap_ > 0) {
    for (float& value : values) value += value < 0 ? wrap_ : 0;
  }
  for (const float fill : fills_) std::ranges::replace(values, fill, kNone);
  if (hasRange()) {
    for (float& value : values) {
      const bool valid = value >= lowest_ && value <= highest_;
      tally.kept += valid ? 1 : 0;
      tally.hidden += !valid && std::abs(value) < kLargestValue ? 1 : 0;
      value = valid ? value : kNone;
    }
  }
  if (scale_ == 1 && offset_ == 0) return;
  for (float& value : values) value = static_cast<float>(value * scale_ + offset_);
}

}  // namespace escm::io
