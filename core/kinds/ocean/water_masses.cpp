#include "core/kinds/ocean/water_masses.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bitset>
#include <span>
#include <string_view>

#include "core/kinds/ocean/levels.h"
#include "core/kinds/ocean/water.h"

namespace escm::core {
namespace {

struct WaterMass {
  std::string_view name;
  Interval temperature;
  Interval salinity;
  /// Where it is looked for. These bounds are this project's own, and generous.
  Interval longitude;
  Interval latitude;
  Interval depth;
  std::string_view source = "Emery and Meincke 1986";
};

constexpr Interval kAtlantic{-75, 20};
constexpr Interval kNorthAtlantic{-98, 20};
constexpr Interval kIndian{20, 130};
constexpr Interval kPacific{120, 285};
constexpr Interval kAllRound{0, 360};
constexpr Interval kUpper{0, 700};
constexpr Interval kIntermediate{400, 1700};
constexpr Interval kDeep{1200, 12000};

// Ranges are as others have transcribed them from the paper's table.
constexpr auto kWaterMasses = std::to_array<WaterMass>({
    {"Atlantic Subarctic Upper Water", {0, 4}, {34, 35}, kAtlantic, {45, 80}, kUpper},
    {"Western North Atlantic Central Water", {7, 20}, {35, 36.7}, {-98, -35}, {10, 55}, kUpper},
    {"Eastern North Atlantic Central Water", {8, 18}, {35.2, 36.7}, {-35, 0}, {10, 62}, kUpper},
    {"South Atlantic Central Water", {5, 18}, {34.3, 35.8}, kAtlantic, {-45, 15}, kUpper},
    {"Western Atlantic Subarctic Intermediate Water",
     {3, 9},
     {34, 35.1},
     {-80, -35},
     {25, 66},
     kIntermediate},
    {"Eastern Atlantic Subarctic Intermediate Water",
     {3, 9},
     {34.4, 35.3},
     {-35, 0},
     {35, 66},
     kIntermediate},
    {"Antarctic Intermediate Water", {2, 6}, {33.8, 34.8}, kAtlantic, {-60, 25}, kIntermediate},
    {"Mediterranean Water", {2.6, 11}, {35, 36.2}, {-65, -5}, {15, 52}, kIntermediate},
    {"Arctic Intermediate Water", {-1.5, 3}, {34.7, 34.9}, kAllRound, {62, 90}, kIntermediate},
    {"North Atlantic Deep Water", {1.5, 4}, {34.8, 35}, kNorthAtlantic, {-50, 66}, kDeep},
    {"Antarctic Bottom Water", {-0.9, 1.7}, {34.64, 34.72}, kAtlantic, {-80, 10}, {2500, 12000}},
    {"Arctic Bottom Water", {-1.8, -0.5}, {34.88, 34.94}, kAllRound, {62, 90}, kDeep},
    {"Arabian Sea Water", {24, 30}, {35.5, 36.8}, {40, 80}, {-5, 30}, kUpper},
    {"Bengal Bay Water", {25, 29}, {28, 35}, {78, 100}, {0, 25}, kUpper},
    {"Indian Equatorial Water", {8, 23}, {34.6, 35}, {35, 100}, {-12, 10}, kUpper},
    {"Indonesian Upper Water", {8, 23}, {34.4, 35}, {100, 135}, {-20, 0}, kUpper},
    {"South Indian Central Water", {8, 25}, {34.6, 35.8}, kIndian, {-45, -12}, kUpper},
    {"Antarctic Intermediate Water", {2, 10}, {33.8, 34.5}, {20, 285}, {-60, 10}, kIntermediate},
    {"Red Sea and Persian Gulf Intermediate Water",
     {5, 14},
     {34.8, 35.4},
     {30, 100},
     {-35, 30},
     kIntermediate},
    {"Indonesian Intermediate Water", {3.5, 5.5}, {34.6, 34.7}, {60, 135}, {-22, 0}, kIntermediate},
    {"Pacific Subarctic Upper Water", {3, 15}, {32.6, 33.6}, kPacific, {38, 66}, kUpper},
    {"Western North Pacific Central Water", {10, 22}, {34.2, 35.2}, {120, 190}, {10, 42}, kUpper},
    {"Eastern North Pacific Central Water", {12, 20}, {34.2, 35}, {190, 250}, {15, 42}, kUpper},
    {"Eastern North Pacific Transition Water", {11, 20}, {33.8, 34.3}, {210, 255}, {15, 45}, kUpper},
    {"Pacific Equatorial Water", {7, 23}, {34.5, 36}, {130, 280}, {-12, 10}, kUpper},
    {"Western South Pacific Central Water", {6, 22}, {34.5, 35.8}, {145, 210}, {-48, -12}, kUpper},
    {"Eastern South Pacific Central Water", {8, 24}, {34.4, 36.4}, {210, 290}, {-42, -12}, kUpper},
    {"Pacific Subarctic Intermediate Water", {5, 12}, {33.8, 34.3}, kPacific, {15, 62}, kIntermediate},
    {"Eastern South Pacific Transition Water", {14, 20}, {34.6, 35.2}, {250, 290}, {-42, -10}, kUpper},
    {"California Intermediate Water", {10, 12}, {33.9, 34.4}, {215, 255}, {15, 45}, kIntermediate},
    {"Eastern South Pacific Intermediate Water", {10, 12}, {34, 34.4}, {250, 290}, {-45, -15}, kIntermediate},
    {"Subantarctic Surface Water", {3.2, 15}, {34, 35.5}, kAllRound, {-60, -42}, kUpper},
    {"Antarctic Surface Water", {-1, 1}, {34, 34.6}, kAllRound, {-80, -48}, kUpper},
    {"Circumpolar Deep Water", {0.1, 2}, {34.62, 34.73}, kAllRound, {-80, -40}, {200, 12000}},
    {"Circumpolar Deep Water", {0.1, 2}, {34.62, 34.73}, {20, 285}, {-80, 62}, kDeep},
    {"Agulhas water", {5, 10}, {34.4, 34.8}, {15, 70}, {-43, -20}, {700, 1300}, "this project's own ranges"},
});

bool within(Interval range, double value) {
  return value >= range.from && value <= range.to;
}

constexpr std::array kOceans{"Atlantic", "Indian Ocean", "Pacific", "Arctic", "Southern Ocean"};

int oceanAt(double latitude, double longitude) {
  if (latitude > 66) return 3;
  if (latitude < -55) return 4;
  const double east = longitudeNear(longitude, 200);
  // The Americas run from 100 degrees west in the north to 70 in the south.
  const double americas = latitude > 17 ? 261 : latitude > 9 ? 276 : 290;
  return east >= americas || (latitude > 30 && east < 45) ? 0 : east < (latitude > -8 ? 103 : 135) ? 1 : 2;
}

/// Of one class in one ocean, in area times thickness. Rows of one name count as one water mass.
struct MassTally {
  double all = 0;
  /// By the first row of each name: what lies where that is looked for, and what fits its ranges there.
  std::array<double, kWaterMasses.size()> placed{};
  std::array<double, kWaterMasses.size()> fitting{};
  /// The same by row.
  std::array<double, kWaterMasses.size()> fittingRow{};
};

/// By class, and then ocean; last comes the class as a whole.
std::vector<std::array<MassTally, kOceans.size() + 1>> tallyMasses(const Dataset& dataset,
                                                                   const Result& result) {
  const GridGeometry& grid = dataset.as<GridGeometry>();
  const Eigen::ArrayXd areas = cellAreas(grid);
  const Eigen::ArrayXd shares = channelShares(dataset);
  std::array<std::size_t, kWaterMasses.size()> firstOfName{};
  for (std::size_t row = 0; row < kWaterMasses.size(); ++row)
    firstOfName[row] =
        std::ranges::find(kWaterMasses, kWaterMasses[row].name, &WaterMass::name) - kWaterMasses.begin();
  std::vector<std::array<MassTally, kOceans.size() + 1>> tallies(result.clusters);
  for (const SnapshotResult& snapshot : result.snapshots) {
    for (const WaterLevel level : waterLevels(dataset)) {
      const Water water = waterDuring(dataset, level, snapshot.steps);
      const double depth = dataset.channels[level.salinity].level.value_or(0);
      for (int point = 0; point < dataset.pointCount(); ++point) {
        if (snapshot.labels[point] == kNoLabel) continue;
        const double latitude = grid.latitude(grid.cells[point].row, grid.cells[point].column);
        const double longitude = grid.longitude(grid.cells[point].row, grid.cells[point].column);
        const double weight = areas[point] * shares[level.salinity];
        auto& ofClass = tallies[snapshot.labels[point]];
        const std::array counted{&ofClass[oceanAt(latitude, longitude)], &ofClass.back()};
        for (MassTally* tally : counted) tally->all += weight;
        std::bitset<kWaterMasses.size()> met;
        for (std::size_t row = 0; row < kWaterMasses.size(); ++row) {
          const WaterMass& mass = kWaterMasses[row];
          const std::size_t name = firstOfName[row];
          if (met[name] || !within(mass.depth, depth) || !within(mass.latitude, latitude) ||
              !within(mass.longitude, longitudeNear(longitude, mass.longitude.from + 180)))
            continue;
          met[name] = true;
          const bool fits = within(mass.salinity, water.salinity[point]) &&
                            within(mass.temperature, water.potentialTemperature[point]);
          for (MassTally* tally : counted) {
            tally->placed[name] += weight;
            tally->fitting[name] += fits ? weight : 0;
            tally->fittingRow[row] += fits ? weight : 0;
          }
        }
      }
    }
  }
  return tallies;
}

/// The water mass that fits most, if that is a quarter or more and the rest at least lies where it is found.
NameSuggestion suggestionFrom(const MassTally& tally, double leastPlaced) {
  constexpr double kLeastFitting = 0.25;
  const auto name = std::ranges::max_element(tally.fitting) - tally.fitting.begin();
  if (tally.all == 0 || tally.fitting[name] < kLeastFitting * tally.all ||
      tally.placed[name] < leastPlaced * tally.all)
    return {};
  auto row = name;
  for (auto other = name; other < std::ssize(kWaterMasses); ++other) {
    if (kWaterMasses[other].name == kWaterMasses[name].name &&
        tally.fittingRow[other] > tally.fittingRow[row])
      row = other;
  }
  const WaterMass& mass = kWaterMasses[row];
  return {std::string(mass.name),
          fmt::format("{:.0f} % of it {} {:g} to {:g} °C and {:g} to {:g} ({})",
                      100 * tally.fitting[name] / tally.all,
                      tally.fittingRow[row] < tally.fitting[name] ? "fits, mostly at" : "is at",
                      mass.temperature.from, mass.temperature.to, mass.salinity.from, mass.salinity.to,
                      mass.source)};
}

/// Classes run from lightest to densest.
void tellNamesakesApart(std::vector<NameSuggestion>& suggestions) {
  const std::vector<NameSuggestion> plain = suggestions;
  for (std::size_t label = 0; label < plain.size(); ++label) {
    const std::string& name = plain[label].name;
    const auto namesakes = std::ranges::count(plain, name, &NameSuggestion::name);
    if (name.empty() || namesakes == 1) continue;
    const auto lighter = std::ranges::count(std::span(plain).first(label), name, &NameSuggestion::name);
    suggestions[label].name +=
        namesakes > 2 ? fmt::format(" {}", lighter + 1) : (lighter == 0 ? ", lighter" : ", denser");
  }
}

}  // namespace

std::vector<NameSuggestion> suggestNames(const Dataset& dataset, const Result& result) {
  constexpr double kLeastPlaced = 0.8;
  constexpr double kLeastOfOcean = 0.05;
  std::vector<NameSuggestion> suggestions(result.clusters);
  if (waterLevels(dataset).empty()) return suggestions;
  // Each water mass has its depths.
  if (!dataset.as<GridGeometry>().levels.empty() && !isDepthUnit(dataset.as<GridGeometry>().levelUnit))
    return suggestions;
  const auto tallies = tallyMasses(dataset, result);
  for (int label = 0; label < result.clusters; ++label) {
    const MassTally& whole = tallies[label].back();
    suggestions[label] = suggestionFrom(whole, kLeastPlaced);
    if (!suggestions[label].name.empty()) continue;
    std::vector<std::string> parts;
    for (std::size_t ocean = 0; ocean < kOceans.size(); ++ocean) {
      const MassTally& part = tallies[label][ocean];
      const std::string name = suggestionFrom(part, 0).name;
      if (!name.empty() && part.all >= kLeastOfOcean * whole.all)
        parts.push_back(fmt::format("in the {}, {}", kOceans[ocean], name));
    }
    if (!parts.empty())
      suggestions[label].reason = fmt::format("No one name holds. It is mainly: {}", fmt::join(parts, "; "));
  }
  tellNamesakesApart(suggestions);
  return suggestions;
}

}  // namespace escm::core
