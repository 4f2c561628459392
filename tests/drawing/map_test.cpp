#include <cmath>
#include <numbers>

#include "tests/drawing/pictures.h"
#include "ui/kinds/ocean/drawing/cell_painter.h"
#include "ui/plot/pane_plot.h"

namespace escm::test {
namespace {

class Map : public DrawingTest {
 protected:
  void show(const std::shared_ptr<Dataset>& grid, const std::function<int(double, double)>& labelAt,
            Look look = {}) {
    pane.setContent(
        {.dataset = grid, .result = resultWith({labelsByPlace(*grid, labelAt)}), .look = std::move(look)});
  }
  void SetUp() override {
    DrawingTest::SetUp();
    pane.resize(800, 500);
  }
  bool shows(QPointF place, const QColor& colour) {
    return looksLike(screenshotOf(pane).pixel(pane.pixelOfPlace(place).toPoint()), colour);
  }
  bool showsLand(QPointF place) {
    return screenshotOf(pane).pixelColor(pane.pixelOfPlace(place).toPoint()) == lightTheme().land;
  }

  PanePlot pane;
};

TEST_F(Map, PutsLandAndSeaWhereAnAtlasDoes) {
  for (const QPointF land : {QPointF(25, 25), {134, -25}, {-55, -10}, {-42, 73}, {100, 65}, {45, -85}}) {
    EXPECT_TRUE(showsLand(land)) << land.x();
  }
  for (const QPointF sea : {QPointF(-35, 35), {-140, -10}, {75, -25}, {10, 87}, {-170, -55}, {51, 42}}) {
    EXPECT_FALSE(showsLand(sea)) << sea.x();
  }
}

TEST_F(Map, KeepsLandInPlaceOnLongitudesPastTheSeam) {
  show(gridOver({350, -55, 70, 30}, 1), [](double x, double) { return x < 380 ? 0 : 1; });
  EXPECT_TRUE(showsLand({384, -28}));
  EXPECT_TRUE(shows({363, -42}, clusterColour(0)));
  EXPECT_TRUE(shows({405, -42}, clusterColour(1)));
}

TEST_F(Map, IsTrueToScaleAtItsMiddleLatitude) {
  show(gridOver({-150, -65, 20, 10}, 1), [](double, double) { return 0; });
  const QRect sea = boundsOf(screenshotOf(pane), clusterColour(0));
  EXPECT_NEAR(static_cast<double>(sea.width()) / sea.height(), 2 * std::cos(std::numbers::pi / 3), 0.01);
}

TEST_F(Map, GivesUnevenCellsTheirOwnSize) {
  const auto grid = gridOver({-150, -10, 20, 10}, 10);
  std::get<GridGeometry>(grid->geometry).cornerLongitude.col(1) = -146;
  show(grid, [](double x, double) { return x < -140 ? 0 : 1; });
  const QImage picture = screenshotOf(pane);
  EXPECT_NEAR(static_cast<double>(boundsOf(picture, clusterColour(1)).width()) /
                  boundsOf(picture, clusterColour(0)).width(),
              4, 0.1);
}

TEST_F(Map, JoinsACurvilinearGridAcrossTheDateLine) {
  const auto grid = gridOver({170, -62, 20, 8}, 2);
  auto& geometry = std::get<GridGeometry>(grid->geometry);
  geometry.curvilinear = true;
  for (Eigen::ArrayXXd* longitudes : {&geometry.longitude, &geometry.cornerLongitude}) {
    *longitudes = longitudes->unaryExpr([](double x) { return std::remainder(x, 360); });
  }
  EXPECT_EQ(gridExtent(geometry), QRectF(170, -62, 20, 8));
  show(grid, [](double x, double) { return x > 0 ? 0 : 1; });
  EXPECT_TRUE(shows({179.3, -57.3}, clusterColour(0)));
  EXPECT_TRUE(shows({180.7, -57.3}, clusterColour(1)));
}

TEST_F(Map, ColoursAFieldFromCmoceanLowToHigh) {
  show(gridOver({-150, -40, 20, 20}, 1), [](double, double) { return 0; }, {.overlay = Overlay::Field});
  // The ends of cmocean's "thermal".
  EXPECT_TRUE(shows({-141, -39.5}, QColor(4, 35, 51)));
  EXPECT_TRUE(shows({-141, -20.5}, QColor(232, 250, 91)));
}

TEST_F(Map, FindsTheCellUnderTheCursorAfterZooming) {
  const auto grid = gridOver({-150, -40, 20, 20}, 1);
  show(grid, [](double, double) { return 0; });
  int hovered = kNoPoint;
  pane.onHover = [&](int point) { hovered = point; };
  const QPointF cursor = pane.pixelOfPlace({-142.5, -26.5});
  turnWheel(pane, cursor, 5);
  EXPECT_LT(pane.zoom().height(), 10);
  moveMouse(pane, pane.pixelOfPlace({-142.9, -26.1}));
  EXPECT_EQ(hovered, 13 * 20 + 7);
  turnWheel(pane, cursor, -20);
  EXPECT_TRUE(pane.zoom().isNull());
}

TEST_F(Map, PansRoundTheWorldToDragARegionAcrossTheDateLine) {
  pane.setDrag(Drag::Pan);
  dragThrough(pane, {pane.pixelOfPlace({90, 0}), pane.pixelOfPlace({-90, 0})});
  EXPECT_TRUE(showsLand({305, -10}));
  QRectF region;
  pane.onRegion = [&](QRectF dragged) { region = dragged; };
  pane.setDrag(Drag::Region);
  dragThrough(pane, {pane.pixelOfPlace({220, 30}), pane.pixelOfPlace({150, -20})});
  EXPECT_NEAR(region.left(), 150, 0.01);
  EXPECT_NEAR(region.right(), 220, 0.01);
  EXPECT_NEAR(region.top(), -20, 0.01);
  EXPECT_NEAR(region.bottom(), 30, 0.01);
}

TEST_F(Map, ReportsASectionLineInDegrees) {
  show(gridOver({-10, -55, 70, 30}, 1), [](double, double) { return 0; });
  QLineF line;
  pane.onLine = [&](QLineF drawn) { line = drawn; };
  pane.setDrag(Drag::Line);
  dragThrough(pane, {pane.pixelOfPlace({0, -50}), pane.pixelOfPlace({40, -30})});
  EXPECT_LT(QLineF(line.p1(), {0, -50}).length() + QLineF(line.p2(), {40, -30}).length(), 0.01);
  EXPECT_FALSE(shows({21, -39.5}, clusterColour(0)));
  EXPECT_TRUE(shows({21, -41.5}, clusterColour(0)));
}

TEST(Degrees, NameTheirHemisphereOnAnyTurn) {
  EXPECT_EQ(latitudeText(-42.5), "42.5° S");
  EXPECT_EQ(longitudeText(378.5), "18.5° E");
  EXPECT_EQ(longitudeText(200), "160° W");
  EXPECT_EQ(longitudeText(360), "0°");
  EXPECT_EQ(longitudeText(-180), "180°");
}

}  // namespace
}  // namespace escm::test
