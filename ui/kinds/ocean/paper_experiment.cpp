#include "ui/kinds/ocean/paper_experiment.h"

#include <algorithm>
#include <cmath>

namespace escm::ui {
namespace {

constexpr Interval kPaperLatitude{-55, -25};
constexpr Interval kPaperLongitude{-10, 60};
constexpr Date kPaperStart{2004, 1};
constexpr Date kPaperEnd{2015, 12};
constexpr double kPaperLevel = 1000;
constexpr int kPaperWindow = 24;
constexpr int kPaperClasses = 4;

bool suitsPaperExperiment(const io::GridVariable& variable) {
  // Extents are those of cell centres, which stop short of the edges.
  constexpr double kSlack = 3;
  const double west = longitudeNear(kPaperLongitude.from + kSlack, variable.longitude.from + 180);
  const bool circles = variable.longitude.to - variable.longitude.from > 360 - 2 * kSlack;
  const auto months = std::ranges::count_if(
      variable.dates, [](Date date) { return date.year >= kPaperStart.year && date.year <= kPaperEnd.year; });
  return variable.byDefault && months >= kPaperWindow &&
         months <= 12 * (kPaperEnd.year - kPaperStart.year + 1) &&
         std::ranges::any_of(variable.levels,
                             [](double level) { return std::abs(level - kPaperLevel) < 100; }) &&
         variable.latitude.from < kPaperLatitude.from + kSlack &&
         variable.latitude.to > kPaperLatitude.to - kSlack &&
         (circles || west + kPaperLongitude.to - kPaperLongitude.from - 2 * kSlack < variable.longitude.to);
}

}  // namespace

std::optional<Options> paperExperiment(const io::GridSummary& summary, Options options) {
  if (std::ranges::count_if(summary.variables, suitsPaperExperiment) < 2) return std::nullopt;
  options.selection = {};
  options.selection.from = kPaperStart;
  options.selection.to = kPaperEnd;
  options.selection.latitude = kPaperLatitude;
  options.selection.longitude = kPaperLongitude;
  options.selection.levels = {kPaperLevel};
  options.find = Find::WaterMasses;
  options.window = kPaperWindow;
  options.clusters = kPaperClasses;
  return options;
}

}  // namespace escm::ui
