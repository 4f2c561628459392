#include "tests/drawing/pictures.h"
#include "ui/scene/scene_plot.h"
#include "ui/views/kind_interface.h"

namespace escm::test {
namespace {

class Scene : public DrawingTest {
 protected:
  void SetUp() override {
    DrawingTest::SetUp();
    ASSERT_TRUE(canDraw3d());
    scene.resize(500, 400);
  }
  /// Light changes a colour's value, but not its hue.
  bool showsAsCluster(int point, int label) {
    const QImage picture = screenshotOf(scene);
    const QColor colour = picture.pixelColor(scene.pixelOf(point).toPoint());
    return colour.hsvSaturation() > 100 && std::abs(colour.hsvHue() - clusterColour(label).hsvHue()) < 8;
  }

  ScenePlot scene{ownSceneOf};
};

TEST_F(Scene, WrapsTheMapRoundTheGlobeWithNorthUpAndEastRight) {
  const auto sea = gridOver({200, -50, 60, 40}, 10);
  const Labels labels = labelsByPlace(*sea, [](double x, double y) { return y > -30 ? 0 : x < 230 ? 1 : 2; });
  scene.setContent({.dataset = sea, .result = resultWith({labels})});
  for (int point = 0; point < sea->pointCount(); ++point)
    EXPECT_TRUE(showsAsCluster(point, labels[point])) << point;
  EXPECT_LT(scene.pixelOf(0).x(), scene.pixelOf(5).x());
  EXPECT_GT(scene.pixelOf(2).y(), scene.pixelOf(20).y());

  scene.setCamera(Camera{50, 30, 1});
  EXPECT_EQ(pixelsLike(screenshotOf(scene), clusterColour(0)), 0);
  EXPECT_FALSE(isShown(scene.pixelOf(14)));
}

TEST_F(Scene, ShowsTracksWhereTheyCanBePickedAfterATurn) {
  scene.setContent({.dataset = fourTracks(), .result = resultWith({{0, 0, 2, 2}}, 4), .step = 3});
  std::optional<Camera> reported;
  int picked = kNoPoint;
  scene.onCamera = [&](std::optional<Camera> camera) { reported = camera; };
  scene.onPick = [&](int point) { picked = point; };
  screenshotOf(scene);
  const Camera before = scene.camera();
  dragThrough(scene, {{250, 200}, {190, 210}});
  EXPECT_EQ(reported, scene.camera());
  EXPECT_GT(scene.camera().azimuth, before.azimuth);
  EXPECT_TRUE(showsAsCluster(0, 0));
  EXPECT_TRUE(showsAsCluster(3, 2));
  dragThrough(scene, {scene.pixelOf(3)});
  EXPECT_EQ(picked, 3);
}

TEST_F(Scene, FadesWhatIsNotSelectedAndExportsAtAnyScale) {
  auto table = fourTracks();
  table->geometry = TableGeometry{};
  const auto result = resultWith({{0, 0, 2, kNoLabel}}, 4);
  result->snapshots[0].embedding = Matrix{{1, 0, 0, NAN}, {0, 1, 0, NAN}, {0, 0, 1, NAN}};
  scene.setContent({.dataset = table, .result = result});
  EXPECT_TRUE(showsAsCluster(2, 2));
  EXPECT_FALSE(isShown(scene.pixelOf(3)));
  scene.setHighlight({.selected = {0}});
  scene.refresh();
  EXPECT_TRUE(showsAsCluster(0, 0));
  EXPECT_FALSE(showsAsCluster(2, 2));
  const auto picture = std::get<QImage>(scene.picture(PictureFormat::Png, 3));
  EXPECT_EQ(picture.size(), QSize(1500, 1200));
  EXPECT_NEAR(picture.pixelColor((3 * scene.pixelOf(0)).toPoint()).hsvHue(), clusterColour(0).hsvHue(), 8);
}

}  // namespace
}  // namespace escm::test
