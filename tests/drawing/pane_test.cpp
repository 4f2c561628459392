#include <gmock/gmock.h>

#include <QApplication>
#include <cmath>
#include <set>

#include "tests/drawing/pictures.h"
#include "ui/kinds/table/drawing/table_plane.h"
#include "ui/plot/pane_plot.h"

namespace escm::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class Pane : public DrawingTest {
 protected:
  void SetUp() override {
    DrawingTest::SetUp();
    pane.resize(600, 400);
    pane.setContent(content);
  }
  QRgb colourOfPoint(int point) { return screenshotOf(pane).pixel(pane.pixelOfPoint(point).toPoint()); }
  Colouring colouringFor(Overlay show) {
    content.look.overlay = show;
    return colouringOf(content, lightTheme());
  }

  const std::shared_ptr<Dataset> tracks = fourTracks();
  const std::shared_ptr<Result> result = resultWith({{1, 1, 0, 0}, {1, 0, 0, 0}}, 2);
  PaneContent content{.dataset = tracks, .result = result};
  PanePlot pane;
};

TEST_F(Pane, ColoursEachFrameByItsSnapshot) {
  EXPECT_EQ(colourOfPoint(1), clusterColour(1).rgb());
  content.step = 2;
  pane.setContent(content);
  EXPECT_EQ(colourOfPoint(1), clusterColour(0).rgb());
  EXPECT_EQ(pane.pixelOfPoint(1), pane.pixelOfPlace({290, 50}));
}

TEST_F(Pane, FlipsPointsButNotTheBackdrop) {
  content.backdrop = QImage(40, 20, QImage::Format_RGB32);
  content.backdrop.fill(Qt::white);
  QPainter(&content.backdrop).fillRect(0, 0, 40, 10, Qt::black);
  content.look.flipY = true;
  pane.setContent(content);
  EXPECT_EQ(pane.pixelOfPoint(0), pane.pixelOfPlace({50, 150}));
  const QImage picture = screenshotOf(pane);
  EXPECT_LT(qGray(picture.pixel(pane.pixelOfPlace({200, 20}).toPoint())), 100);
  EXPECT_GT(qGray(picture.pixel(pane.pixelOfPlace({200, 180}).toPoint())), 200);
  EXPECT_LT(pane.pixelOfPlace({0, 20}).y(), pane.pixelOfPlace({0, 180}).y());
}

TEST_F(Pane, LeavesOutATrackThatIsNotSeen) {
  const QPointF place = pane.pixelOfPoint(3);
  tracks->steps[0].col(3).setConstant(NAN);
  pane.refresh();
  EXPECT_FALSE(isShown(pane.pixelOfPoint(3)));
  EXPECT_EQ(screenshotOf(pane).pixelColor(place.toPoint()), lightTheme().blank);
}

TEST_F(Pane, MarksErrorsWhateverTheClustersAreCalled) {
  EXPECT_THAT(colouringFor(Overlay::Errors).marked, IsEmpty());
  content.step = 3;
  const Colouring colouring = colouringFor(Overlay::Errors);
  EXPECT_THAT(colouring.marked, ElementsAre(1));
  EXPECT_EQ(colouring.remark, "1 of 4 wrong");
  pane.setContent(content);
  EXPECT_EQ(colourOfPoint(1), lightTheme().alarm.rgb());
  EXPECT_EQ(colourOfPoint(0), lightTheme().muted.rgb());
}

TEST_F(Pane, MarksChangeAndDisagreement) {
  EXPECT_EQ(colouringFor(Overlay::Changed).remark, "Nothing comes before the first snapshot");
  EXPECT_EQ(colouringFor(Overlay::Disagreement).remark, "Disagreement needs a result in both panes");
  content.step = 2;
  EXPECT_THAT(colouringFor(Overlay::Changed).marked, ElementsAre(1));
  content.other = resultWith({{0, 1, 0, 1}}, 4);
  EXPECT_THAT(colouringFor(Overlay::Disagreement).marked, ElementsAre(2));
}

TEST_F(Pane, BrushesAddsAndClears) {
  Highlight highlight;
  pane.onBrush = [&](std::vector<int> points) {
    highlight.selected = std::move(points);
    pane.setHighlight(highlight);
  };
  dragThrough(pane, loopAround({pane.pixelOfPlace({20, 20}), pane.pixelOfPlace({300, 80})}));
  EXPECT_THAT(highlight.selected, ElementsAre(0, 1));
  EXPECT_EQ(colourOfPoint(0), clusterColour(1).rgb());
  EXPECT_FALSE(looksLike(colourOfPoint(2), clusterColour(0)));
  dragThrough(pane, loopAround({pane.pixelOfPlace({200, 100}), pane.pixelOfPlace({300, 150})}),
              Qt::ShiftModifier);
  EXPECT_THAT(highlight.selected, ElementsAre(0, 1, 3));
  dragThrough(pane, {pane.pixelOfPlace({150, 180})});
  EXPECT_THAT(highlight.selected, IsEmpty());
}

TEST_F(Pane, JoinsAPickedPointToThoseThatExpressIt) {
  SparseMatrix& coefficients = result->snapshots[0].coefficients;
  coefficients.resize(4, 4);
  coefficients.insert(1, 0) = -0.5;
  coefficients.insert(0, 2) = 1;
  pane.onPick = [&](int point) { pane.setHighlight({.picked = point}); };
  dragThrough(pane, {pane.pixelOfPoint(0) + QPointF(3, 2)});
  const QImage picture = screenshotOf(pane);
  EXPECT_LT(qGray(picture.pixel(pane.pixelOfPlace({150, 50}).toPoint())), 128);
  EXPECT_EQ(picture.pixelColor(pane.pixelOfPlace({50, 85}).toPoint()), lightTheme().blank);
}

TEST_F(Pane, ExportsWithItsKeyAndLabelAndThenLooksAsBefore) {
  tracks->simulated = true;
  const QImage before = screenshotOf(pane);
  const auto exported = std::get<QImage>(pane.picture(PictureFormat::Png));
  EXPECT_EQ(exported.size(), 2 * pane.size());
  EXPECT_EQ(pixelsLike(before, lightTheme().caution), 0);
  EXPECT_GT(pixelsLike(exported, lightTheme().caution), 200);
  EXPECT_GT(boundsOf(exported, clusterColour(1)).bottom(), boundsOf(exported, lightTheme().blank).bottom());
  EXPECT_EQ(screenshotOf(pane), before);
}

TEST_F(Pane, FollowsTheApplicationsTheme) {
  EXPECT_EQ(screenshotOf(pane).pixelColor(1, 1), lightTheme().background);
  QApplication::setPalette(paletteOf(darkTheme()));
  EXPECT_EQ(screenshotOf(pane).pixelColor(1, 1), darkTheme().background);
}

TEST_F(Pane, GroupsImagesByClusterAndFlagsMistakes) {
  auto images = std::make_shared<Dataset>();
  images->geometry = ImageGeometry{8, 12};
  images->steps = {Matrix::Zero(96, 6)};
  // The left half of the first image, whose pixels run column by column.
  images->steps[0].col(0).head(48).setOnes();
  images->truth = {{0, 1, 0, 1, 0, 0}};
  pane.setContent({.dataset = images, .result = resultWith({{0, 1, 0, 1, 0, 1}})});
  const QImage picture = screenshotOf(pane);
  for (int point = 0; point < 6; ++point) {
    const QPoint centre = pane.pixelOfPoint(point).toPoint();
    EXPECT_TRUE(boundsOf(picture, clusterColour(point % 2)).contains(centre));
    EXPECT_FALSE(boundsOf(picture, clusterColour(1 - point % 2)).contains(centre));
    EXPECT_EQ(boundsOf(picture, lightTheme().alarm).contains(centre), point == 5);
  }
  EXPECT_EQ(qGray(picture.pixel(pane.pixelOfPoint(0).toPoint() - QPoint(20, 0))), 255);
  EXPECT_EQ(qGray(picture.pixel(pane.pixelOfPoint(0).toPoint() + QPoint(20, 0))), 0);
}

TEST_F(Pane, DrawsATableOnItsComponentsOrOnChosenChannels) {
  auto table = std::make_shared<Dataset>();
  table->channels = {{"a"}, {"b"}, {"c", "kg"}, {"constant"}};
  table->steps = {Matrix{{-1, -1, 1, 1}, {-900, -900, 900, 900}, {5, 7, 5, 7}, {3, 3, 3, 3}}};
  const TablePlane plane = tablePlane(*table, {});
  EXPECT_THAT(plane.titles, ElementsAre("Component 1 (67 %)", "Component 2 (33 %)"));
  EXPECT_TRUE((plane.weights * table->steps[0].col(3) + plane.offset)
                  .isApprox(Eigen::Vector2f(std::sqrt(2.0F), 1), 1e-3F));

  pane.setContent(
      {.dataset = table, .result = resultWith({{0, 0, 1, 2}}), .look = {.xChannel = 2, .yChannel = 3}});
  EXPECT_EQ(pane.pixelOfPoint(3), pane.pixelOfPlace({7, 3}));
  EXPECT_EQ(colourOfPoint(3), clusterColour(2).rgb());
  EXPECT_EQ(pane.axisRect()->axis(QCPAxis::atBottom)->label(), "c (kg)");
}

TEST(ClusterColours, StayDistinctForManyClusters) {
  std::set<QRgb> colours;
  for (int label = 0; label < 200; ++label) {
    colours.insert(clusterColour(label).rgb());
    EXPECT_FALSE(looksLike(clusterColour(label).rgb(), clusterColour(label + 1)));
  }
  EXPECT_EQ(colours.size(), 200U);
}

}  // namespace
}  // namespace escm::test
