#pragma once

#include "core/io/grid/field.h"

namespace escm::io {

/// Where one step of a field is stored.
struct StoredStep {
  const FieldPart* part = nullptr;
  int index = 0;

  Date date() const { return part->time.dates[index]; }
};

/// Two records of one field with the same date, of which only the first is used.
struct RepeatedStep {
  int field = 0;
  StoredStep kept;
  StoredStep dropped;
};

/// The steps that some fields share, in order.
struct Timeline {
  /// By field, then step.
  std::vector<std::vector<StoredStep>> steps;
  /// Empty if the files give none.
  std::vector<Date> dates;
  bool monthly = false;
  /// Yet to be compared: they must hold the same values.
  std::vector<RepeatedStep> repeats;

  int size() const { return static_cast<int>(steps.front().size()); }
};

/// Throws Error for gaps among the chosen dates, and if no date is left.
Timeline sharedTimeline(std::span<const Field* const> fields, const Selection& selection,
                        std::vector<std::string>& notes);

[[noreturn]] void refuseRepeat(const Field& field, const StoredStep& first, const StoredStep& second,
                               const std::string& when);

/// As short as will tell them apart: "Jan 2004", "15 Jan 2004" or "15 Jan 2004 06:00".
std::vector<std::string> dateNames(std::span<const Date> dates);

}  // namespace escm::io
