#pragma once

#include <gtest/gtest.h>

#include <QImage>
#include <QWidget>
#include <functional>
#include <memory>

#include "ui/plot/pane_content.h"

namespace escm::test {

/// Starts Qt, in the light theme.
class DrawingTest : public testing::Test {
 protected:
  void SetUp() override;
};

/// A regular grid of square cells with two steps. Its one channel is the latitude.
std::shared_ptr<Dataset> gridOver(QRectF degrees, double cellSize);

/// Four tracks in a 400 x 200 picture that move right for four frames: two at y = 50, which are one true
/// class, and two at y = 120.
std::shared_ptr<Dataset> fourTracks();

/// A snapshot for each labelling, each `window` steps long.
std::shared_ptr<Result> resultWith(const std::vector<Labels>& labels, int window = 1);

/// A label for each cell from its longitude and latitude.
Labels labelsByPlace(const Dataset& grid, const std::function<int(double, double)>& labelAt);

QImage screenshotOf(QWidget& widget);

/// Allows for the graticule and for antialiasing.
bool looksLike(QRgb pixel, const QColor& colour);
int pixelsLike(const QImage& image, const QColor& colour);
/// The rectangle that holds every such pixel.
QRect boundsOf(const QImage& image, const QColor& colour);

void dragThrough(QWidget& widget, const QList<QPointF>& path, Qt::KeyboardModifiers keys = {});
void moveMouse(QWidget& widget, QPointF to);
void turnWheel(QWidget& widget, QPointF at, int notches);
QList<QPointF> loopAround(const QRectF& area);

}  // namespace escm::test
