#include "ui/plot/key.h"

#include <qcustomplot.h>

#include <algorithm>

#include "ui/plot/markers.h"

namespace escm::ui {
namespace {

constexpr int kSwatchWidth = 18;
constexpr int kEntryGap = 16;
constexpr int kBarHeight = 10;

struct KeyLine {
  std::vector<KeyEntry> entries;
  int width = -kEntryGap;
};

int keyLineHeight(const QFontMetrics& metrics) {
  return metrics.height() + 4;
}

int entryWidth(const KeyEntry& entry, const QFontMetrics& metrics) {
  return kSwatchWidth + metrics.horizontalAdvance(entry.name) + kEntryGap;
}

std::vector<KeyLine> keyLines(const Key& key, const QFontMetrics& metrics, int width, int maxLines) {
  const auto more = [](qsizetype count) { return KeyEntry{QString("and %1 more").arg(count)}; };
  std::vector<KeyLine> lines(1);
  qsizetype left = std::ssize(key.entries);
  for (KeyEntry entry : key.entries) {
    entry.name = metrics.elidedText(entry.name, Qt::ElideRight, width - kSwatchWidth);
    const bool lastLine = std::ssize(lines) >= maxLines;
    const int kept = lastLine && left > 1 ? entryWidth(more(left), metrics) : 0;
    const bool full =
        !lines.back().entries.empty() && lines.back().width + entryWidth(entry, metrics) + kept > width;
    if (full && lastLine) entry = more(left);
    if (full && !lastLine) lines.emplace_back();
    lines.back().width += entryWidth(entry, metrics);
    lines.back().entries.push_back(entry);
    if (full && lastLine) break;
    --left;
  }
  return lines;
}

/// The title, then the bar with its numbers below it.
void paintColourBar(QPainter& painter, const ColourScale& scale, const QRect& area, const Theme& theme) {
  const QFontMetrics metrics = painter.fontMetrics();
  const QString title = metrics.elidedText(scale.title, Qt::ElideRight, area.width() * 3 / 5);
  const int titleWidth = metrics.horizontalAdvance(title) + kEntryGap;
  const int barWidth = std::min(300, area.width() - titleWidth - kEntryGap);
  const int left = area.center().x() - (titleWidth + barWidth) / 2;
  const QRect bar(left + titleWidth, area.top() + 4, barWidth, kBarHeight);
  painter.setPen(theme.text);
  painter.drawText(left, bar.bottom(), title);

  const std::span<const QRgb> table = colourTable(scale.map);
  const QImage strip(reinterpret_cast<const uchar*>(table.data()), static_cast<int>(table.size()), 1,
                     QImage::Format_RGB32);
  painter.drawImage(bar, strip);
  if (scale.clipped) {
    const QRectF box = bar;
    const QPointF tip(0.8 * kBarHeight, kBarHeight / 2.0);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(table.front()));
    painter.drawPolygon(QList{box.topLeft(), box.bottomLeft(), box.bottomLeft() - tip});
    painter.setBrush(QColor(table.back()));
    painter.drawPolygon(QList{box.topRight(), box.bottomRight(), box.topRight() + tip});
  }

  const QCPRange range(scale.low, scale.high);
  QVector<double> ticks{scale.low};
  QVector<QString> labels{QString::number(scale.low)};
  if (QCPRange::validRange(range)) {
    QCPAxisTicker ticker;
    ticker.setTickCount(std::max(2, barWidth / 65));
    ticker.generate(range, QLocale::c(), 'g', 6, ticks, nullptr, &labels);
  }
  painter.setPen(theme.faintText);
  for (int i = 0; i < ticks.size(); ++i) {
    const double x =
        bar.left() + barWidth * (range.size() > 0 ? (ticks[i] - range.lower) / range.size() : 0.5);
    painter.drawLine(QLineF(x, bar.bottom() + 1, x, bar.bottom() + 3));
    painter.drawText(QRectF(x - 50, bar.bottom() + 4, 100, metrics.height()), Qt::AlignCenter, labels[i]);
  }
}

}  // namespace

int keyHeight(const Key& key, const QFont& font, int width, int maxLines) {
  const QFontMetrics metrics(font);
  if (key.scale) return kBarHeight + 6 + keyLineHeight(metrics);
  if (key.entries.empty()) return 0;
  return static_cast<int>(keyLines(key, metrics, width, maxLines).size()) * keyLineHeight(metrics);
}

void paintKey(QPainter& painter, const Key& key, const QRect& area, const Theme& theme) {
  if (key.scale) return paintColourBar(painter, *key.scale, area, theme);
  const QFontMetrics metrics(painter.font());
  const int height = keyLineHeight(metrics);
  double top = area.top();
  painter.setPen(theme.text);
  for (const KeyLine& line : keyLines(key, metrics, area.width(), area.height() / height)) {
    double left = area.center().x() - line.width / 2.0;
    for (const KeyEntry& entry : line.entries) {
      const Marker swatch{{left + 6, top + height / 2.0}, entry.colour, entry.shape.value_or(1)};
      paintMarkers(painter, {&swatch, 1}, entry.shape ? 4.5 : 6.5);
      painter.drawText(QRectF(left + kSwatchWidth, top, area.width(), height),
                       Qt::AlignVCenter | Qt::TextSingleLine, entry.name);
      left += entryWidth(entry, metrics);
    }
    top += height;
  }
}

void paintSimulatedLabel(QPainter& painter, QPoint topRight, const Theme& theme) {
  const QString text = "Simulated data";
  QRect badge(QPoint(), painter.fontMetrics().size(0, text) + QSize(14, 3));
  badge.moveTopRight(topRight);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(QPen(theme.caution, 1));
  painter.setBrush(theme.background);
  painter.drawRoundedRect(badge, 4, 4);
  painter.drawText(badge, Qt::AlignCenter, text);
}

}  // namespace escm::ui
