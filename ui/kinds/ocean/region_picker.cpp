#include "ui/kinds/ocean/region_picker.h"

#include <QDoubleSpinBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QSignalBlocker>
#include <QVBoxLayout>
#include <algorithm>
#include <cmath>

#include "ui/plot/pane_plot.h"

namespace escm::ui {
namespace {

QRectF boxOnMap(Interval latitude, Interval longitude) {
  const double width = longitude.to - longitude.from;
  return {longitude.from, std::min(latitude.from, latitude.to),
          width >= 360 ? 360 : longitudeNear(width, 180), std::abs(latitude.to - latitude.from)};
}

/// To whole degrees for a large box, and finer for a small one.
Interval roundedEdges(double from, double to) {
  const double perDegree = to - from > 10 ? 1 : (to - from > 1 ? 10 : 100);
  return {std::round(from * perDegree) / perDegree, std::round(to * perDegree) / perDegree};
}

}  // namespace

RegionPicker::RegionPicker() : map_(new PanePlot) {
  map_->setDrag(Drag::Region);
  map_->setMinimumSize(420, 240);
  map_->onRegion = [this](QRectF box) {
    box.moveLeft(longitudeNear(box.left(), 0));
    choose(roundedEdges(std::max(box.top(), -90.0), std::min(box.bottom(), 90.0)),
           roundedEdges(box.left(), box.right()));
  };

  auto* row = new QHBoxLayout;
  constexpr std::array kNames{"South", "North", "West", "East"};
  for (std::size_t edge = 0; edge < edges_.size(); ++edge) {
    auto* box = edges_[edge] = new QDoubleSpinBox;
    box->setObjectName(kNames[edge]);
    box->setRange(edge < 2 ? -90 : -360, edge < 2 ? 90 : 720);
    box->setSuffix("°");
    box->setButtonSymbols(QAbstractSpinBox::NoButtons);
    box->setKeyboardTracking(false);
    box->setToolTip(edge < 2 ? "Degrees north; the south is negative"
                             : "Degrees east. The box runs eastward from its west edge.");
    connect(box, &QDoubleSpinBox::valueChanged, this, [this, edge] {
      const Interval typed{edges_[edge / 2 * 2]->value(), edges_[edge / 2 * 2 + 1]->value()};
      choose(edge < 2 ? typed : latitude_, edge < 2 ? longitude_ : typed);
    });
    row->addWidget(new QLabel(kNames[edge]));
    row->addWidget(box, 1);
  }
  auto* whole = new QPushButton("Everything");
  whole->setAutoDefault(false);
  connect(whole, &QPushButton::clicked, this, [this] { choose({}, {}); });
  row->addWidget(whole);

  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->addWidget(new QLabel("Region: drag a box. The wheel zooms, and the right button turns the map."));
  layout->addWidget(map_, 1);
  layout->addLayout(row);
}

void RegionPicker::setExtent(Interval latitude, Interval longitude) {
  // Outward to what the boxes can show, so that no outermost cell is lost by editing another edge.
  const auto widened = [](Interval it) {
    return Interval{std::floor(it.from * 100) / 100, std::ceil(it.to * 100) / 100};
  };
  extentLatitude_ = widened(latitude);
  extentLongitude_ = longitude.to - longitude.from > 354 ? Interval{-180, 180} : widened(longitude);
  const QRectF extent = boxOnMap(extentLatitude_, extentLongitude_);
  const double margin = 3 + 0.2 * std::max(extent.width(), extent.height());
  const QRectF around = extent.adjusted(-margin, -margin, margin, margin) & QRectF(-720, -90, 1440, 180);
  map_->setZoom(around.width() < 300 ? around : QRectF());
  showBox();
}

void RegionPicker::take(const Selection& selection) {
  choose(selection.latitude, selection.longitude);
}

void RegionPicker::give(Selection& selection) const {
  selection.latitude = latitude_;
  selection.longitude = longitude_;
}

void RegionPicker::choose(std::optional<Interval> latitude, std::optional<Interval> longitude) {
  latitude_ = latitude;
  longitude_ = longitude;
  showBox();
}

void RegionPicker::showBox() {
  const Interval latitude = latitude_.value_or(extentLatitude_);
  const Interval longitude = longitude_.value_or(extentLongitude_);
  const std::array values{latitude.from, latitude.to, longitude.from, longitude.to};
  for (std::size_t edge = 0; edge < edges_.size(); ++edge) {
    const QSignalBlocker quiet(edges_[edge]);
    edges_[edge]->setValue(values[edge]);
  }
  map_->setRegion(boxOnMap(latitude, longitude));
}

}  // namespace escm::ui
