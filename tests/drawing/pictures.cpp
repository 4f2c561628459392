#include "tests/drawing/pictures.h"

#include <QApplication>
#include <QMouseEvent>
#include <algorithm>
#include <array>
#include <cstdlib>

namespace escm::test {
namespace {

class QtEnvironment : public testing::Environment {
  void SetUp() override { application_ = std::make_unique<QApplication>(count_, arguments_.data()); }
  void TearDown() override { application_.reset(); }

  std::string name_ = "drawing_test";
  int count_ = 1;
  std::array<char*, 1> arguments_{name_.data()};
  std::unique_ptr<QApplication> application_;
};

const testing::Environment* const kQt = testing::AddGlobalTestEnvironment(new QtEnvironment);

void sendMouse(QWidget& widget, QEvent::Type type, QPointF at, Qt::MouseButtons held,
               Qt::KeyboardModifiers keys) {
  QMouseEvent event(type, at, widget.mapToGlobal(at),
                    type == QEvent::MouseMove ? Qt::NoButton : Qt::LeftButton, held, keys);
  QApplication::sendEvent(&widget, &event);
}

}  // namespace

void DrawingTest::SetUp() {
  QApplication::setPalette(paletteOf(lightTheme()));
}

std::shared_ptr<Dataset> gridOver(QRectF degrees, double cellSize) {
  const int rows = qRound(degrees.height() / cellSize);
  const int columns = qRound(degrees.width() / cellSize);
  GridGeometry grid;
  grid.cornerLatitude =
      Eigen::ArrayXd::LinSpaced(rows + 1, degrees.top(), degrees.bottom()).replicate(1, columns + 1);
  grid.cornerLongitude = Eigen::ArrayXd::LinSpaced(columns + 1, degrees.left(), degrees.right())
                             .transpose()
                             .replicate(rows + 1, 1);
  grid.latitude = grid.cornerLatitude.topLeftCorner(rows, columns) + cellSize / 2;
  grid.longitude = grid.cornerLongitude.topLeftCorner(rows, columns) + cellSize / 2;
  Matrix values(1, rows * columns);
  for (int point = 0; point < values.cols(); ++point) {
    grid.cells.push_back({point / columns, point % columns});
    values(0, point) = static_cast<float>(grid.latitude(point / columns, 0));
  }
  auto dataset = std::make_shared<Dataset>();
  dataset->name = "Made-up sea";
  dataset->geometry = grid;
  dataset->channels = {{"Temperature", "°C", Quantity::InSituTemperature}};
  dataset->steps = {values, values};
  return dataset;
}

std::shared_ptr<Dataset> fourTracks() {
  auto dataset = std::make_shared<Dataset>();
  dataset->geometry = pictureGeometry(400, 200);
  dataset->channels = {{"x"}, {"y"}};
  dataset->truth = {{0, 0, 1, 1}};
  for (const float shift : {0.0F, 20.0F, 40.0F, 60.0F}) {
    dataset->steps.push_back(Matrix{{50 + shift, 250 + shift, 50 + shift, 250 + shift}, {50, 50, 120, 120}});
  }
  return dataset;
}

std::shared_ptr<Result> resultWith(const std::vector<Labels>& labels, int window) {
  auto result = std::make_shared<Result>();
  result->used.method = "static";
  for (const Labels& one : labels) {
    SnapshotResult& snapshot = result->snapshots.emplace_back();
    snapshot.steps = {window * (static_cast<int>(result->snapshots.size()) - 1), window};
    snapshot.labels = one;
    snapshot.confidence = Vector::Ones(std::ssize(one));
    result->clusters = std::max(result->clusters, *std::max_element(one.begin(), one.end()) + 1);
  }
  return result;
}

Labels labelsByPlace(const Dataset& grid, const std::function<int(double, double)>& labelAt) {
  Labels labels;
  for (const auto [row, column] : grid.as<GridGeometry>().cells) {
    labels.push_back(labelAt(grid.as<GridGeometry>().longitude(row, column),
                             grid.as<GridGeometry>().latitude(row, column)));
  }
  return labels;
}

QImage screenshotOf(QWidget& widget) {
  return widget.grab().toImage();
}

bool looksLike(QRgb pixel, const QColor& colour) {
  return std::max({std::abs(qRed(pixel) - colour.red()), std::abs(qGreen(pixel) - colour.green()),
                   std::abs(qBlue(pixel) - colour.blue())}) < 24;
}

int pixelsLike(const QImage& image, const QColor& colour) {
  int count = 0;
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) count += looksLike(image.pixel(x, y), colour) ? 1 : 0;
  }
  return count;
}

QRect boundsOf(const QImage& image, const QColor& colour) {
  QRect bounds;
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x)
      bounds |= image.pixelColor(x, y) == colour ? QRect(x, y, 1, 1) : QRect();
  }
  return bounds;
}

void dragThrough(QWidget& widget, const QList<QPointF>& path, Qt::KeyboardModifiers keys) {
  sendMouse(widget, QEvent::MouseButtonPress, path.first(), Qt::LeftButton, keys);
  for (const QPointF& place : path) sendMouse(widget, QEvent::MouseMove, place, Qt::LeftButton, keys);
  sendMouse(widget, QEvent::MouseButtonRelease, path.last(), {}, keys);
}

void moveMouse(QWidget& widget, QPointF to) {
  sendMouse(widget, QEvent::MouseMove, to, {}, {});
}

void turnWheel(QWidget& widget, QPointF at, int notches) {
  QWheelEvent event(at, widget.mapToGlobal(at), {}, {0, 120 * notches}, {}, {}, Qt::NoScrollPhase, false);
  QApplication::sendEvent(&widget, &event);
}

QList<QPointF> loopAround(const QRectF& area) {
  return {area.topLeft(), area.topRight(), area.bottomRight(), area.bottomLeft()};
}

}  // namespace escm::test
