#pragma once

#include <QPainter>
#include <optional>
#include <vector>

#include "ui/plot/colour_map.h"
#include "ui/plot/theme.h"

namespace escm::ui {

struct KeyEntry {
  QString name;
  QRgb colour = 0;
  /// A marker's shape; a square patch if there is none.
  std::optional<int> shape{};
};

/// What colours mean: named swatches, a colour bar, or nothing.
struct Key {
  std::vector<KeyEntry> entries{};
  std::optional<ColourScale> scale{};
};

/// The height that the key takes at this width. Entries that need more than `maxLines` are only counted.
int keyHeight(const Key& key, const QFont& font, int width, int maxLines);

/// Centred in the area, in the painter's font.
void paintKey(QPainter& painter, const Key& key, const QRect& area, const Theme& theme);

/// The words "Simulated data" in a badge.
void paintSimulatedLabel(QPainter& painter, QPoint topRight, const Theme& theme);

}  // namespace escm::ui
