#include "core/io/demo/ocean_demo.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>

#include "core/base/random.h"
#include "core/io/grid/catalogue.h"
#include "core/io/grid/grid_reader.h"

namespace escm::io {
namespace {

constexpr int kLevitusRows = 30;
constexpr int kLevitusColumns = 70;
constexpr std::array<double, 10> kLevitusDepths{0, 100, 200, 400, 600, 800, 1000, 1200, 1500, 2000};
constexpr std::int16_t kLevitusLand = 32767;
constexpr std::array<std::int16_t, 2 * kLevitusDepths.size() * kLevitusRows * kLevitusColumns> kLevitusBox{
#include "resources/ocean/levitus_box.inc"
};

constexpr int kDemoMonths = 156;
/// Southward, from the first month to the last.
constexpr float kDemoDriftDegrees = 4;

struct LevitusVariable {
  int index;
  const char* name;
  const char* unit;
  Quantity quantity;
  float offset;
  /// The standard deviation of the simulated anomalies.
  float noise;
};

float observedValue(const LevitusVariable& variable, int level, int row, int column) {
  const std::size_t plane = variable.index * kLevitusDepths.size() + level;
  const std::int16_t packed =
      kLevitusBox[(plane * kLevitusRows + std::clamp(row, 0, kLevitusRows - 1)) * kLevitusColumns + column];
  return packed == kLevitusLand ? std::numeric_limits<float>::quiet_NaN() : variable.offset + packed / 1000.F;
}

/// The observed water from some degrees to the north, or from as far as land lets it come.
float driftedValue(const LevitusVariable& variable, int level, int row, int column, float degrees) {
  float value = observedValue(variable, level, row, column);
  const int direction = degrees < 0 ? -1 : 1;
  for (int hop = 0; hop < std::abs(degrees); ++hop) {
    const float next = observedValue(variable, level, row + direction * (hop + 1), column);
    if (std::isnan(next)) break;
    value += std::min(std::abs(degrees) - hop, 1.F) * (next - value);
  }
  return value;
}

/// Smooth noise of unit variance: standing waves of random length, period and phase.
class DemoEddies {
 public:
  explicit DemoEddies(int seed) {
    Random random(seed);
    const auto fill = [&](Matrix& waves, int length, float shortest, float longest) {
      constexpr float kTurn = 2 * std::numbers::pi_v<float>;
      waves.resize(length, kWaves);
      for (int wave = 0; wave < kWaves; ++wave) {
        const float rate = kTurn / random.uniform(shortest, longest);
        const float phase = random.uniform(0, kTurn);
        for (int i = 0; i < length; ++i)
          waves(i, wave) = std::numbers::sqrt2_v<float> * std::sin(rate * i + phase);
      }
    };
    fill(alongRows_, kLevitusRows, 7, 20);
    fill(alongColumns_, kLevitusColumns, 11, 35);
    fill(inTime_, kDemoMonths, 6, 20);
  }

  Matrix at(int month) const {
    const Matrix weighted = alongRows_ * inTime_.row(month).asDiagonal() / std::sqrt(float{kWaves});
    return weighted.lazyProduct(alongColumns_.transpose());
  }

 private:
  static constexpr int kWaves = 16;
  Matrix alongRows_;
  Matrix alongColumns_;
  Matrix inTime_;
};

void simulateMonths(const LevitusVariable& variable, const PlaneRequest& request, const PlaneSink& sink) {
  const DemoEddies eddies(variable.index);
  std::vector<float> plane;
  for (int step = 0; step < std::ssize(request.steps); ++step) {
    const int month = request.steps[step];
    const float drift = kDemoDriftDegrees * (month / (kDemoMonths - 1.F) - 0.5F);
    const Matrix noise = variable.noise * eddies.at(month);
    for (int level = 0; level < std::ssize(request.levels); ++level) {
      plane.clear();
      for (const int row : request.patch.rows) {
        for (const int column : request.patch.columns) {
          plane.push_back(driftedValue(variable, request.levels[level], row, column, drift) +
                          noise(row, column));
        }
      }
      sink(step, level, plane);
    }
  }
}

}  // namespace

Catalogue oceanDemoCatalogue() {
  Mesh mesh{kLevitusRows, kLevitusColumns, false, {}, {}};
  for (int row = 0; row < kLevitusRows; ++row) mesh.latitudes.push_back(row - 54.5);
  for (int column = 0; column < kLevitusColumns; ++column) mesh.longitudes.push_back(column - 9.5);
  FieldPart part{std::string(kOceanDemo),
                 {},
                 std::make_shared<const Mesh>(std::move(mesh)),
                 {kLevitusDepths.begin(), kLevitusDepths.end()},
                 "m",
                 kDemoMonths};
  for (int month = 0; month < kDemoMonths; ++month)
    part.time.dates.push_back({2004 + month / 12, month % 12 + 1, 15});

  Catalogue catalogue{"Ocean demo", part.file};
  catalogue.simulated = true;
  catalogue.credit = "Simulated months on the observed mean of Levitus 1982 (NOAA); not Argo data";
  catalogue.notes = {
      fmt::format("The months are simulated: the observed mean drifts {:g} degrees south, with noise.",
                  kDemoDriftDegrees)};
  for (const LevitusVariable& variable :
       {LevitusVariable{0, "temperature", "degC", Quantity::InSituTemperature, 0, 0.15F},
        LevitusVariable{1, "salinity", "psu", Quantity::Salinity, 35, 0.012F}}) {
    part.meaning = {"Levitus mean with simulated months", variable.unit, variable.quantity};
    part.read = [variable](const PlaneRequest& request, const PlaneSink& sink, RangeTally&) {
      simulateMonths(variable, request, sink);
    };
    catalogue.fields.push_back({variable.name, part.meaning, {part}});
  }
  return catalogue;
}

Reader oceanDemoReader() {
  return {"Ocean demo", [](const std::filesystem::path& input) { return input == kOceanDemo; },
          gridReader().read};
}

}  // namespace escm::io
