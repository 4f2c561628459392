#pragma once

#include <vector>

#include "core/data/result.h"

namespace escm::ui {

/// The points of one cluster in a snapshot that are in one cluster in the next. A cluster's own bar is the
/// band from it to itself within its snapshot. Heights count points down from the top.
struct Band {
  int snapshot = 0;
  bool bar = false;
  int from = 0;
  int to = 0;
  int count = 0;
  int selected = 0;
  double startTop = 0;
  double endTop = 0;
};

/// An alluvial diagram of a result.
struct Flow {
  std::vector<Band> bands;
  double height = 0;
};

Flow flowOf(const Result& result, const std::vector<int>& selected);

std::vector<int> pointsOf(const Band& band, const Result& result);

}  // namespace escm::ui
