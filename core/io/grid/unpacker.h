#pragma once

#include <limits>

#include "core/io/grid/field.h"
#include "core/io/grid/netcdf_file.h"

namespace escm::io {

/// From stored numbers to values, with NaN for fill and for what is out of range.
class Unpacker {
 public:
  Unpacker(const NetcdfVariable& variable, RangeUse use);

  bool hasRange() const;
  void unpack(std::span<float> values, RangeTally& tally) const;

 private:
  void readRange(const NetcdfVariable& variable, RangeUse use);
  float asStored(double number) const;

  std::vector<float> fills_;
  /// What negative numbers lack, where signed integers stand for unsigned ones.
  float wrap_ = 0;
  double scale_ = 1;
  double offset_ = 0;
  float lowest_ = -std::numeric_limits<float>::infinity();
  float highest_ = std::numeric_limits<float>::infinity();
};

}  // namespace escm::io
