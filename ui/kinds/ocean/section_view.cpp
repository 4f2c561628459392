#include <QPushButton>
#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/kinds/ocean/section.h"
#include "core/kinds/ocean/water.h"
#include "ui/kinds/ocean/column_view.h"
#include "ui/kinds/ocean/ocean_views.h"

namespace escm::ui {
namespace {

/// Of a few meridians across the data, the one that crosses most water.
std::vector<core::Waypoint> wettestMeridian(const GridGeometry& grid) {
  const double west = grid.cornerLongitude.minCoeff();
  const double east = grid.cornerLongitude.maxCoeff();
  std::vector<core::Waypoint> best;
  std::size_t most = 0;
  for (const double share : {0.5, 0.35, 0.65, 0.2, 0.8}) {
    const double longitude = std::lerp(west, east, share);
    const std::vector<core::Waypoint> line{{grid.cornerLatitude.minCoeff(), longitude},
                                           {grid.cornerLatitude.maxCoeff(), longitude}};
    if (const std::size_t cells = core::sectionAlong(grid, line).stations.size();
        best.empty() || cells > most) {
      best = line;
      most = cells;
    }
  }
  return best;
}

std::vector<core::Waypoint> lineOfSection(const Workspace& workspace) {
  std::vector<core::Waypoint> line;
  for (const QPointF vertex : workspace.section()) line.push_back({vertex.y(), vertex.x()});
  return line.size() >= 2 ? line : wettestMeridian(workspace.dataset()->as<GridGeometry>());
}

QString waypointText(core::Waypoint place) {
  const auto rounded = [](double degrees) { return std::round(100 * degrees) / 100; };
  return latitudeText(rounded(place.latitude)) + " " + longitudeText(rounded(place.longitude));
}

/// Each level reaches half-way to its neighbours.
std::vector<double> edgesOfLevels(const std::vector<double>& levels) {
  std::vector<double> edges{levels.front()};
  for (std::size_t level = 1; level < levels.size(); ++level)
    edges.push_back(std::midpoint(levels[level - 1], levels[level]));
  edges.push_back(levels.back());
  return edges;
}

ColourScale scaleOfSection(const io::ColumnField& field, const core::Section& section) {
  const bool density = field.channel.name == core::densityChannel().name;
  ValueRange range;
  for (const core::Station& station : section.stations) range.include(field.means.row(station.point));
  if (std::isnan(range.low)) range = {0, 1};
  return {density ? ColourMap::Dense : colourMapFor(field.channel.quantity), range.low, range.high,
          quantityLabel(field.channel)};
}

class SectionView : public ColumnView {
 public:
  explicit SectionView(Workspace& workspace) : ColumnView(workspace, Change::Section) {
    auto* draw = new QPushButton("Draw a line");
    draw->setToolTip("Then drag across either map");
    connect(draw, &QPushButton::clicked, this, [&workspace] { workspace.setTool(Tool::Section); });
    connect(field_, &QComboBox::activated, this, [this] { invalidate(Change::Results); });
    controls().insertWidget(0, field_);
    controls().insertWidget(0, draw);
    plot().setDrag(Drag::Box);
  }

 private:
  void refresh(Changes changes) override {
    if (changes.testAnyFlags(Change::Data | Change::Section)) {
      line_ = lineOfSection(workspace());
      section_ = core::sectionAlong(workspace().dataset()->as<GridGeometry>(), line_);
    }
    ColumnView::refresh(changes);
  }

  void prepare() override {
    if (!columns()) return field_->hide();
    QStringList names;
    for (const io::ColumnField& field : columns()->fields)
      names.append(QString::fromStdString(field.channel.name));
    offerChoices(*field_, names);
  }

  void build() override {
    plot().describeAt = nullptr;
    if (section_.stations.empty())
      return plot().setMessage("The line crosses no cell with data. Draw another.");
    if (!columns()) return explainWait();
    const Dataset& dataset = *workspace().dataset();
    setCaption(QString::fromStdString(core::describeSteps(dataset, columns()->steps)) +
               ". Dots are the cells' classes. Grey has no data.");
    const std::shared_ptr<const io::ColumnField> field(columns(), &columns()->fields[field_->currentIndex()]);
    const ColourScale scale = scaleOfSection(*field, section_);
    QCPAxisRect* rect = addDepthAxes(QString("Distance (km) from A, %1, to B, %2")
                                         .arg(waypointText(line_.front()), waypointText(line_.back())),
                                     {});
    rect->axis(QCPAxis::atBottom)->setRange(0, section_.length);
    addWater(rect, field, scale);
    markClusteredLevels(rect);
    addClasses(rect);
    plot().setKey({.scale = scale});
  }

  void addWater(QCPAxisRect* rect, const std::shared_ptr<const io::ColumnField>& field,
                const ColourScale& scale) {
    const std::vector<double> edges = edgesOfLevels(workspace().dataset()->as<GridGeometry>().levels);
    plot().addDrawing(rect, [=, this, stations = section_.stations](QPainter& painter) {
      painter.setRenderHint(QPainter::Antialiasing, false);
      painter.fillRect(rect->rect(), plot().theme().land);
      for (const core::Station& station : stations) {
        for (Eigen::Index level = 0; level < field->means.cols(); ++level) {
          const float value = field->means(station.point, level);
          if (std::isnan(value)) continue;
          // Whole pixels, so that no seam shows between cells.
          const QPoint from = toPixel(rect, {station.from, edges[level]}).toPoint();
          const QPoint to = toPixel(rect, {station.to, edges[level + 1]}).toPoint();
          painter.fillRect(QRect(from, to), QColor(scale.colourOf(value)));
        }
      }
    });
    plot().describeAt = [=, stations = section_.stations](QPointF pixel) -> QString {
      const QPointF at = toCoordinates(rect, pixel);
      const auto station = std::ranges::lower_bound(stations, at.x(), {}, &core::Station::to);
      const auto level = std::ranges::lower_bound(edges, at.y()) - edges.begin() - 1;
      if (station == stations.end() || station->from > at.x() || level < 0 || level >= field->means.cols())
        return {};
      const float value = field->means(station->point, level);
      return std::isnan(value) ? QString()
                               : QString("%1: %2").arg(scale.title, QString::number(value, 'g', 5));
    };
  }

  void addClasses(QCPAxisRect* rect) {
    const Dataset& dataset = *workspace().dataset();
    const SnapshotResult* snapshot = workspace().snapshot(side());
    PointCloud cloud{std::vector(dataset.pointCount(), QPointF(NAN, NAN)),
                     std::vector<QRgb>(dataset.pointCount())};
    const double level = dataset.as<GridGeometry>().selection.levels.front();
    for (const core::Station& station : section_.stations) {
      cloud.positions[station.point] = {std::midpoint(station.from, station.to), level};
      cloud.colours[station.point] =
          clusterColour(snapshot ? snapshot->labels[station.point] : kNoLabel).rgb();
    }
    // A plain strip keeps the classes' colours apart from the field's.
    plot().addDrawing(rect, [this, rect, level](QPainter& painter) {
      const double y = rect->axis(QCPAxis::atLeft)->coordToPixel(level);
      painter.fillRect(QRectF(rect->left(), y - 5, rect->width(), 10),
                       withAlpha(plot().theme().background, 220));
    });
    plot().addPoints(rect, std::move(cloud));
  }

  QComboBox* field_ = new QComboBox;
  std::vector<core::Waypoint> line_;
  core::Section section_;
};

}  // namespace

ViewSpec sectionViewSpec() {
  return {"Section", "What does a slice through the water look like? Draw its line on the map.",
          hasWaterColumn, [](Workspace& workspace) { return new SectionView(workspace); }};
}

}  // namespace escm::ui
