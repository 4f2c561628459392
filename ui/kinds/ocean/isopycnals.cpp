#include "ui/kinds/ocean/isopycnals.h"

#include <algorithm>
#include <cmath>

#include "core/kinds/ocean/seawater.h"

namespace escm::ui {
namespace {

struct Isopycnal {
  double density = 0;
  /// In pixels, from cold to warm.
  QPolygonF line{};
};

/// Density rises with salinity, almost in a straight line.
double salinityOfDensity(double density, double temperature) {
  double salinity = 35;
  for (int i = 0; i < 6; ++i) salinity += (density - core::potentialDensity(salinity, temperature)) / 0.78;
  return salinity;
}

std::vector<Isopycnal> isopycnalsOf(const QCPAxisRect* rect) {
  constexpr int kSegments = 48;
  const QCPRange salinity = rect->axis(QCPAxis::atBottom)->range();
  const QCPRange temperature = rect->axis(QCPAxis::atLeft)->range();
  const double lightest = core::potentialDensity(salinity.lower, temperature.upper);
  const double densest = core::potentialDensity(salinity.upper, temperature.lower);
  const double rough = std::max(std::abs(densest - lightest) / 14, 1e-4);
  const double decade = std::pow(10, std::floor(std::log10(rough)));
  const double step = decade * (rough > 5 * decade ? 10 : (rough > 2 * decade ? 5 : 2));
  // Axes that reach far beyond any ocean have no lines worth drawing.
  if (!(densest - lightest < 200)) return {};

  std::vector<Isopycnal> isopycnals;
  for (auto multiple = std::lround(std::ceil(lightest / step)); multiple * step < densest; ++multiple) {
    Isopycnal& isopycnal = isopycnals.emplace_back(Isopycnal{multiple * step});
    for (int i = 0; i <= kSegments; ++i) {
      const double theta = temperature.lower + temperature.size() * i / kSegments;
      isopycnal.line.append(toPixel(rect, {salinityOfDensity(isopycnal.density, theta), theta}));
    }
  }
  return isopycnals;
}

}  // namespace

void paintIsopycnals(QPainter& painter, const QCPAxisRect* rect, const Theme& theme) {
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(QPen(withAlpha(theme.faintText, 130), 1));
  for (const Isopycnal& isopycnal : isopycnalsOf(rect)) painter.drawPolyline(isopycnal.line);
}

void paintIsopycnalLabels(QPainter& painter, const QCPAxisRect* rect, const Theme& theme) {
  painter.setPen(theme.faintText);
  std::vector<QRectF> taken;
  for (const Isopycnal& isopycnal : isopycnalsOf(rect)) {
    const QString text = QString::number(isopycnal.density, 'g', 7);
    QRectF box(QPointF(), QFontMetricsF(painter.font()).size(0, text) + QSizeF(4, 0));
    for (auto point = std::ssize(isopycnal.line) - 1; point >= 0; --point) {
      box.moveCenter(isopycnal.line[point]);
      const auto overlaps = [&](const QRectF& other) { return other.intersects(box); };
      if (!QRectF(rect->rect()).contains(box) || std::ranges::any_of(taken, overlaps)) continue;
      painter.fillRect(box, withAlpha(theme.background, 210));
      painter.drawText(box, Qt::AlignCenter, text);
      taken.push_back(box);
      break;
    }
  }
}

}  // namespace escm::ui
