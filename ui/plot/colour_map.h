#pragma once

#include <QColor>
#include <QString>
#include <span>

#include "core/data/dataset.h"

namespace escm::ui {

/// Tables of cmocean (Thyng and others 2016).
enum class ColourMap { Thermal, Haline, Dense, Deep, Balance };

/// From low to high.
std::span<const QRgb> colourTable(ColourMap map);

/// Thermal for temperature, haline for salinity, and deep for the rest.
ColourMap colourMapFor(Quantity quantity);

struct ColourScale {
  ColourMap map = ColourMap::Deep;
  double low = 0;
  double high = 1;
  /// With its unit.
  QString title{};
  /// Whether values lie beyond the ends, which a colour bar shows by pointed ends.
  bool clipped = false;

  /// Values beyond the ends take the ends' colours; NaN is transparent.
  QRgb colourOf(double value) const;
};

/// One scale for a channel's whole record, which a few extreme values do not stretch.
ColourScale scaleOfChannel(const Dataset& dataset, int channel);

/// "Temperature at 1000 dbar (°C)".
QString channelLabel(const Dataset& dataset, int channel);

}  // namespace escm::ui
