#include "ui/plot/axes.h"

#include <algorithm>
#include <cmath>

namespace escm::ui {
namespace {

/// Puts ticks as far apart as their labels need, however long the axis is.
class SpacedTicker : public QCPAxisTicker {
 public:
  explicit SpacedTicker(const QCPAxis* axis, double leastStep = 0) : axis_(axis), leastStep_(leastStep) {}

 protected:
  bool upright() const { return axis_->orientation() == Qt::Vertical; }
  double roughStep(const QCPRange& range) const {
    const QRect area = axis_->axisRect()->rect();
    const double room = upright() ? area.height() / 32.0 : area.width() / 58.0;
    return std::max(range.size() / std::clamp(room, 2.5, 9.0), leastStep_);
  }
  double getTickStep(const QCPRange& range) override {
    double magnitude = 1;
    const double mantissa = getMantissa(roughStep(range), &magnitude);
    return magnitude * (mantissa <= 1.1 ? 1 : mantissa <= 2.2 ? 2 : mantissa <= 5.5 ? 5 : 10);
  }

 private:
  const QCPAxis* axis_;
  double leastStep_;
};

class DegreeTicker : public SpacedTicker {
 public:
  using SpacedTicker::SpacedTicker;

 protected:
  double getTickStep(const QCPRange& range) override {
    const double rough = roughStep(range);
    if (rough <= 22) return SpacedTicker::getTickStep(range);
    return rough <= 33 ? 30 : rough <= 66 ? 60 : rough <= 99 ? 90 : 120;
  }
  QString getTickLabel(double tick, const QLocale& /*locale*/, QChar /*format*/, int /*precision*/) override {
    return (upright() ? latitudeText(tick) : longitudeText(tick)).remove(' ');
  }
};

QString degreesText(double degrees, const char* negative, const char* positive) {
  const double size = std::round(std::abs(degrees) * 1000) / 1000;
  const QString text = QString::number(size) + "°";
  return size == 0 || size == 180 ? text : text + " " + (degrees < 0 ? negative : positive);
}

}  // namespace

QPointF toPixel(const QCPAxisRect* rect, QPointF coordinates) {
  return {rect->axis(QCPAxis::atBottom)->coordToPixel(coordinates.x()),
          rect->axis(QCPAxis::atLeft)->coordToPixel(coordinates.y())};
}

QPointF toCoordinates(const QCPAxisRect* rect, QPointF pixel) {
  return {rect->axis(QCPAxis::atBottom)->pixelToCoord(pixel.x()),
          rect->axis(QCPAxis::atLeft)->pixelToCoord(pixel.y())};
}

void styleAxis(QCPAxis* axis, const Theme& theme, const QFont& font) {
  axis->setLayer("axes");
  axis->setTicker(QSharedPointer<SpacedTicker>::create(axis));
  axis->setBasePen(QPen(theme.axis, 1));
  axis->setTickPen(QPen(theme.axis, 1));
  axis->setTickLength(0, 3);
  axis->setSubTicks(false);
  axis->setTickLabelColor(theme.faintText);
  axis->setTickLabelFont(font);
  axis->setTickLabelPadding(3);
  axis->setLabelColor(theme.text);
  axis->setLabelFont(font);
  axis->setLabelPadding(3);
  axis->setPadding(4);
  axis->grid()->setLayer("grid");
  axis->grid()->setPen(QPen(theme.grid, 1));
  axis->grid()->setZeroLinePen(Qt::NoPen);
}

QCPLegend* legendOf(QCPAxisRect* rect, const Theme& theme, const QFont& font) {
  QCPLayoutInset* inset = rect->insetLayout();
  if (auto* made = qobject_cast<QCPLegend*>(inset->elementAt(0))) return made;
  auto* legend = new QCPLegend;
  inset->addElement(legend, Qt::AlignTop | Qt::AlignRight);
  legend->setLayer("legend");
  legend->setFont(font);
  legend->setTextColor(theme.text);
  legend->setBrush(withAlpha(theme.background, 200));
  legend->setBorderPen(Qt::NoPen);
  legend->setIconSize(18, 10);
  legend->setIconTextPadding(5);
  legend->setRowSpacing(0);
  legend->setMargins({5, 2, 5, 2});
  return legend;
}

void countAlong(QCPAxis* axis) {
  axis->setTicker(QSharedPointer<SpacedTicker>::create(axis, 1));
}

void degreesAlong(QCPAxis* axis) {
  axis->setTicker(QSharedPointer<DegreeTicker>::create(axis));
}

void setPaddedRange(QCPAxis* axis, double low, double high) {
  const double room = high > low ? 0.05 * (high - low) : std::max(0.5, 0.01 * std::abs(low));
  axis->setRange(low - room, high + room);
}

void fitToCurves(QCPAxis* axis, std::optional<QCPRange> atLeast) {
  for (const QCPGraph* graph : axis->graphs()) {
    for (const QCPGraphData& point : *graph->data()) {
      if (!std::isfinite(point.value)) continue;
      atLeast = atLeast.value_or(QCPRange(point.value, point.value)).expanded(point.value);
    }
  }
  const QCPRange range = atLeast.value_or(QCPRange(0, 1));
  if (range.lower <= 0 || range.upper < 300 * range.lower)
    return setPaddedRange(axis, range.lower, range.upper);
  axis->setScaleType(QCPAxis::stLogarithmic);
  axis->setTicker(QSharedPointer<QCPAxisTickerLog>::create());
  axis->setRange(range.lower / 1.5, range.upper * 1.5);
}

QString latitudeText(double degrees) {
  return degreesText(degrees, "S", "N");
}

QString longitudeText(double degrees) {
  return degreesText(std::remainder(degrees, 360), "W", "E");
}

}  // namespace escm::ui
