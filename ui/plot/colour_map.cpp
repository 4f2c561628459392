#include "ui/plot/colour_map.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "core/base/random.h"
#include "core/kinds/ocean/water.h"
#include "ui/plot/resources.h"

namespace escm::ui {
namespace {

std::vector<QRgb> readColourTable(const QString& name) {
  const QList<QByteArray> parts = resourceBytes("colour_maps/" + name + "-rgb.txt").simplified().split(' ');
  std::vector<QRgb> table;
  for (qsizetype i = 0; i + 2 < parts.size(); i += 3) {
    table.push_back(
        QColor::fromRgbF(parts[i].toFloat(), parts[i + 1].toFloat(), parts[i + 2].toFloat()).rgb());
  }
  return table;
}

}  // namespace

std::span<const QRgb> colourTable(ColourMap map) {
  static const std::array tables{readColourTable("thermal"), readColourTable("haline"),
                                 readColourTable("dense"), readColourTable("deep"),
                                 readColourTable("balance")};
  return tables[static_cast<std::size_t>(map)];
}

ColourMap colourMapFor(Quantity quantity) {
  if (core::isTemperature(quantity)) return ColourMap::Thermal;
  return quantity == Quantity::Salinity ? ColourMap::Haline : ColourMap::Deep;
}

QRgb ColourScale::colourOf(double value) const {
  if (!std::isfinite(value)) return 0;
  const std::span<const QRgb> table = colourTable(map);
  const double share = high > low ? std::clamp((value - low) / (high - low), 0.0, 1.0) : 0.5;
  return table[qRound(share * static_cast<double>(table.size() - 1))];
}

ColourScale scaleOfChannel(const Dataset& dataset, int channel) {
  constexpr int kSamples = 8000;
  Random random(0);
  std::vector<float> values;
  for (int i = 0; i < kSamples; ++i) {
    const Matrix& step = dataset.steps[random.below(dataset.stepCount())];
    const float value = step(channel, random.below(dataset.pointCount()));
    if (std::isfinite(value)) values.push_back(value);
  }
  const auto quantile = [&](double share) {
    const auto place = values.begin() + qRound(share * static_cast<double>(values.size() - 1));
    std::nth_element(values.begin(), place, values.end());
    return *place;
  };
  ColourScale scale{.map = colourMapFor(dataset.channels[channel].quantity),
                    .title = channelLabel(dataset, channel),
                    .clipped = true};
  if (!values.empty()) {
    scale.low = quantile(0.005);
    scale.high = quantile(0.995);
  }
  return scale;
}

QString channelLabel(const Dataset& dataset, int channel) {
  const std::string& unit = dataset.channels[channel].unit;
  return QString::fromStdString(core::channelTitle(dataset, channel) +
                                (unit.empty() ? "" : " (" + unit + ")"));
}

}  // namespace escm::ui
