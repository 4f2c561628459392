#include <gmock/gmock.h>

#include <QCheckBox>
#include <QPushButton>
#include <QSlider>
#include <set>

#include "core/io/demo/motion_demo.h"
#include "tests/drawing/pictures.h"
#include "ui/kinds/images/filters_view.h"
#include "ui/plot/pane_plot.h"
#include "ui/teaching/teaching.h"
#include "ui/views/general/affinity_matrix.h"
#include "ui/views/general/general_views.h"

namespace escm::test {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;

class Views : public DrawingTest {
 protected:
  void SetUp() override {
    DrawingTest::SetUp();
    workspace.setDataset(fourTracks());
    for (SnapshotResult& snapshot : left->snapshots) {
      snapshot.coefficients = Matrix{{0, 0, 3, 0}, {0, 0, 0, -3}, {1, 0, 0, 0}, {1, 2, 0, 0}}.sparseView();
      snapshot.spectrum = Eigen::Vector4f(1, 0.95F, 0.4F, 0.3F);
      snapshot.score = Score{0.25, 0.5};
    }
    left->score = Score{0.25, 0.5};
    workspace.setShown(Side::Left, {left, "Ours"});
  }

  /// The view's first plot, up to date.
  PlotWidget& open(View* made) {
    View& view = *views.emplace_back(made);
    view.resize(900, 300);
    view.catchUp();
    screenshotOf(view);
    return *static_cast<PlotWidget*>(view.findChild<QCustomPlot*>());
  }

  static std::vector<double> valuesOf(const QCPGraph* graph) {
    std::vector<double> values;
    for (const QCPGraphData& point : *graph->data()) values.push_back(point.value);
    return values;
  }

  Workspace workspace;
  const std::shared_ptr<Result> left = resultWith({{0, 1, 0, 1}, {0, 1, 1, 1}}, 2);
  std::vector<std::unique_ptr<View>> views;
};

TEST_F(Views, EachSaysWhatToDoBeforeARun) {
  workspace.setShown(Side::Left, {});
  for (const ViewSpec& spec : generalViews()) {
    EXPECT_THAT(open(spec.make(workspace)).message().toStdString(), testing::HasSubstr("Run")) << spec.title;
  }
}

TEST_F(Views, PanesShareZoomAndSelection) {
  workspace.setShown(Side::Right, {left, "Again"});
  auto& first = static_cast<PanePlot&>(open(makePane(workspace, Side::Left)));
  auto& second = static_cast<PanePlot&>(open(makePane(workspace, Side::Right)));
  dragThrough(first, loopAround({first.pixelOfPlace({20, 20}), first.pixelOfPlace({80, 150})}),
              Qt::ShiftModifier);
  turnWheel(first, first.pixelOfPoint(2), 3);
  views.back()->catchUp();
  EXPECT_THAT(second.highlight().selected, ElementsAre(0, 2));
  EXPECT_FALSE(second.zoom().isNull());
  EXPECT_EQ(second.pixelOfPoint(2), first.pixelOfPoint(2));
}

TEST_F(Views, TrainingFollowsTheLiveLossAndShowsAlpha) {
  left->snapshots[1].alpha = 0.75;
  workspace.addLiveLoss(Side::Right, {8, 2});
  PlotWidget& plot = open(makeTrainingView(workspace));
  workspace.addLiveLoss(Side::Right, {5, 3});
  views.back()->catchUp();
  plot.ensureDrawn();
  ASSERT_EQ(plot.graphCount(), 3);
  EXPECT_THAT(valuesOf(plot.graph(0)), ElementsAre(8, 5));
  EXPECT_THAT(valuesOf(plot.graph(1)), ElementsAre(2, 3));
  EXPECT_THAT(valuesOf(plot.graph(2)), ElementsAre(0.75));
}

TEST_F(Views, ScoresCompareSidesAndGoToASnapshot) {
  workspace.setShown(Side::Right, {resultWith({{1, 0, 1, 0}}, 4), "Theirs"});
  PlotWidget& plot = open(makeScoresView(workspace));
  EXPECT_THAT(valuesOf(plot.graph(0)), ElementsAre(25, 25));
  EXPECT_THAT(valuesOf(plot.graph(4)), ElementsAre(DoubleNear(100, 1e-9), DoubleNear(75, 1e-9)));
  dragThrough(plot, {toPixel(plot.axisRect(0), {2, 10})});
  EXPECT_EQ(workspace.snapshotIndex(Side::Left), 1);
}

TEST_F(Views, AClickOnAFlowBandSelectsWhoMoved) {
  PlotWidget& plot = open(makeFlowView(workspace));
  const QPointF onBand = toPixel(plot.axisRect(), {1.15, 1.5});
  EXPECT_EQ(plot.describeAt(onBand), "Cluster 1 → Cluster 2: 1 point");
  dragThrough(plot, {onBand});
  EXPECT_THAT(workspace.brushed(), ElementsAre(2));
}

TEST_F(Views, AffinityIsSymmetricAndSortedByCluster) {
  const SortedAffinity affinity(left->snapshots[0]);
  EXPECT_THAT(affinity.order, ElementsAre(0, 2, 1, 3));
  const QImage image = affinity.image({100, 100}, lightTheme());
  for (int i = 0; i < 16; ++i) EXPECT_EQ(image.pixel(i / 4, i % 4), image.pixel(i % 4, i / 4));
  EXPECT_GT(qAlpha(image.pixel(0, 1)), qAlpha(image.pixel(0, 3)));
  EXPECT_GT(qAlpha(image.pixel(0, 3)), 0);
  EXPECT_EQ(qAlpha(image.pixel(0, 2)), 0);

  PlotWidget& plot = open(makeAffinityView(workspace));
  dragThrough(plot, {toPixel(plot.axisRect(), {1.5, 3.5})});
  EXPECT_EQ(workspace.picked(), 2);
  dragThrough(plot, {toPixel(plot.axisRect(), {2, 2}), toPixel(plot.axisRect(), {4, 4})});
  EXPECT_THAT(workspace.brushed(), ElementsAre(1, 3));
}

TEST_F(Views, AffinityIsTheGraphThatWasCutWhereThatWasKept) {
  SnapshotResult& snapshot = left->snapshots[0];
  snapshot.graph = Matrix{{0, 5, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0}}.sparseView();
  const QImage image = SortedAffinity(snapshot).image({100, 100}, lightTheme());
  for (int i = 0; i < 16; ++i) EXPECT_EQ(qAlpha(image.pixel(i / 4, i % 4)) > 0, i == 2 || i == 8) << i;
}

TEST_F(Views, SpectrumShadesTheGapAfterTheLastCluster) {
  PlotWidget& plot = open(makeSpectrumView(workspace));
  const QImage picture = screenshotOf(plot);
  const auto at = [&](double value) {
    return picture.pixelColor(toPixel(plot.axisRect(), {1.7, value}).toPoint());
  };
  EXPECT_NE(at(0.35), lightTheme().background);
  EXPECT_EQ(at(0.65), lightTheme().background);
}

TEST_F(Views, FiltersAreDrawnColumnByColumn) {
  left->filters = Eigen::Vector4f(1, 1, -1, -1);
  const QImage picture = screenshotOf(open(makeFiltersView(workspace))).copy(0, 0, 900, 240);
  const QRect positive = boundsOf(picture, colourTable(ColourMap::Balance).back());
  const QRect negative = boundsOf(picture, colourTable(ColourMap::Balance).front());
  EXPECT_EQ(positive.right() + 1, negative.left());
  EXPECT_EQ(positive.top(), negative.top());
}

TEST_F(Views, TheTourOpensOnlyViewsThatExistAndEndsAtRest) {
  std::set<std::string> titles;
  for (const ViewSpec& spec : generalViews()) titles.insert(spec.title);
  bool finished = false;
  bool picked = false;
  const std::unique_ptr<QWidget> tour(makeTour(workspace, [](TourStage) {}, [&] { finished = true; }));
  for (int step = 0; step < 20 && !finished; ++step) {
    EXPECT_THAT(titles, testing::Contains(workspace.activeView()));
    picked |= workspace.picked() != kNoPoint;
    tour->findChildren<QPushButton*>().last()->click();
  }
  EXPECT_TRUE(finished);
  EXPECT_TRUE(picked);
  EXPECT_FALSE(workspace.playing());
}

TEST_F(Views, SceneControlsNameTheSceneAsTheyMove) {
  Dataset current;
  current.inputs = {motionSceneName({.objects = 3, .seed = 7})};
  std::string input;
  const std::unique_ptr<QWidget> controls(
      makeSceneControls(current, [&](std::string name) { input = std::move(name); }));
  const QList<QSlider*> sliders = controls->findChildren<QSlider*>();
  sliders[0]->triggerAction(QSlider::SliderSingleStepAdd);
  sliders[1]->triggerAction(QSlider::SliderToMaximum);
  controls->findChild<QCheckBox*>()->click();
  EXPECT_EQ(motionSceneNamed(input), (MotionScene{.objects = 4, .noise = 10, .change = true, .seed = 7}));
}

}  // namespace
}  // namespace escm::test
