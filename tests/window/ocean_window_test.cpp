#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QPushButton>
#include <QTabBar>
#include <QTableWidget>
#include <QTest>
#include <QToolButton>

#include "core/kinds/ocean/water.h"
#include "tests/window/window_fixture.h"
#include "ui/kinds/ocean/open_dialog.h"
#include "ui/plot/pane_plot.h"
#include "ui/views/general/plot_view.h"
#include "ui/views/view.h"

namespace escm::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class OceanWindowTest : public WindowTest {
 protected:
  void openSmallDemo() {
    Options options;
    options.selection.longitude = {0, 30};
    options.selection.to = {2009, 12};
    open("demo:ocean", options);
  }

  /// The one visible part of its kind in the tab.
  template <typename Part>
  Part& inView(const char* title) {
    workspace().setActiveView(title);
    settle();
    for (Part* part : window_->findChildren<Part*>()) {
      const bool inTab = dynamic_cast<View*>(part->parentWidget()) && !dynamic_cast<PanePlot*>(part);
      if (inTab && part->isVisible()) return *part;
    }
    throw Error("{} has no such part.", title);
  }

  PlotWidget& plotOf(const char* title) {
    auto& plot = static_cast<PlotWidget&>(inView<QCustomPlot>(title));
    plot.ensureDrawn();
    return plot;
  }

  static PanePlot& mapIn(const QObject* parent) {
    return dynamic_cast<PanePlot&>(*parent->findChild<QCustomPlot*>());
  }

  static void dragThrough(QWidget& widget, const std::vector<QPointF>& path) {
    QTest::mousePress(&widget, Qt::LeftButton, {}, path.front().toPoint());
    for (const QPointF place : path) QTest::mouseMove(&widget, place.toPoint());
    QTest::mouseRelease(&widget, Qt::LeftButton, {}, path.back().toPoint());
  }

  OceanDialog& dialogFor(const std::string& input) {
    window_->documents().open({{input}, {}});
    settle();
    window_->documents().chooseData();
    auto& dialog = dynamic_cast<OceanDialog&>(*QApplication::activeModalWidget());
    waitUntil([&] { return !dialog.busy(); });
    return dialog;
  }
};

TEST_F(OceanWindowTest, ALassoOnTheTsDiagramSelectsThatWater) {
  openSmallDemo();
  PlotWidget& plot = plotOf("T-S");
  const QRectF area = plot.axisRect(0)->rect();
  const double edge = toPixel(plot.axisRect(0), {34.6, 0}).x();
  dragThrough(plot, {{edge, area.top()}, area.topRight(), area.bottomRight(), {edge, area.bottom()}});
  const Dataset& data = *workspace().dataset();
  const Vector salinity = waterDuring(data, waterLevels(data)[0], workspace().steps()).salinity;
  ASSERT_NEAR(workspace().brushed().size(), (salinity.array() > 34.6F).count(), 5);
  EXPECT_GT(salinity(workspace().brushed()).minCoeff(), 34.598);

  inView<QCheckBox>("T-S").click();
  EXPECT_GT(plotOf("T-S").axisRect(0)->axis(QCPAxis::atBottom)->range().lower, 34.55);
}

TEST_F(OceanWindowTest, OpensOnTheCensusAndShowsTrendsAnomaliesAndCounts) {
  openSmallDemo();
  EXPECT_EQ(window_->findChild<QTabBar*>()->tabText(window_->findChild<QTabBar*>()->currentIndex()),
            "Census");
  // Area, three properties and two boundaries.
  EXPECT_EQ(plotOf("Trends").axisRectCount(), 6);
  EXPECT_EQ(plotOf("Anomalies").graphCount(), 4);
  EXPECT_EQ(plotOf("How many").axisRectCount(), 3);
  trigger("leftTrends");
  giveFile(folder_ / "trends.csv");
  settle();
  EXPECT_THAT(readBytes(folder_ / "trends.csv"), HasSubstr("\n4,,Northern boundary,degN,decade,"));
}

TEST_F(OceanWindowTest, APaneHoldsItsDateAndColouringThroughSaving) {
  openSmallDemo();
  workspace().setSnapshot(Side::Left, 1);
  workspace().setOverlay(Overlay::Anomaly, 1);
  for (QAction* hold : find<QToolButton>("hold", "rightPane")->menu()->actions()) hold->trigger();
  workspace().setSnapshot(Side::Left, 2);
  workspace().setOverlay(Overlay::GainedAndLost, 3);
  const std::filesystem::path file = saveAs("held.escm");
  restart();
  open(file);

  const PaneContent held = contentOf(workspace(), Side::Right);
  EXPECT_EQ(held.steps().first, 24);
  EXPECT_EQ(held.look.overlay, Overlay::Anomaly);
  EXPECT_TRUE(colouringOf(held, lightTheme()).outlined);
  const Colouring change = colouringOf(contentOf(workspace(), Side::Left), lightTheme());
  EXPECT_EQ(change.remark, "Class 4, against Jan 2006 – Dec 2007");
  const std::vector<SnapshotResult>& snapshots = workspace().result(Side::Left)->snapshots;
  ASSERT_EQ(change.key.entries[1].name, "Lost");
  for (std::size_t cell = 0; cell < change.colours.size(); ++cell)
    ASSERT_EQ(change.colours[cell] == change.key.entries[1].colour,
              snapshots[1].labels[cell] == 3 && snapshots[2].labels[cell] != 3);
}

TEST_F(OceanWindowTest, ADragOverLevelsChoosesTheirRange) {
  const OceanDialog& dialog = dialogFor("demo:ocean");
  auto* levels = dialog.findChild<QListWidget*>("levels");
  levels->scrollToTop();
  const auto middleOf = [&](int row) { return QPointF(levels->visualItemRect(levels->item(row)).center()); };
  dragThrough(*levels->viewport(), {middleOf(0), middleOf(1), middleOf(2), middleOf(3)});
  const auto levelOf = [&](int row) { return levels->item(row)->data(Qt::UserRole).toDouble(); };
  EXPECT_EQ(dialog.options().selection.levelRange, (Interval{levelOf(0), levelOf(3)}));
}

TEST_F(OceanWindowTest, ProfilesReachEveryLevel) {
  openSmallDemo();
  const PlotWidget& plot = plotOf("Profiles");
  ASSERT_EQ(plot.axisRectCount(), 3);
  EXPECT_EQ(plot.axisRect(0)->axis(QCPAxis::atLeft)->range(), QCPRange(0, 2000));
  EXPECT_GT(plot.axisRect(0)->axis(QCPAxis::atBottom)->range().upper, 18) << "The surface is warm";
}

TEST_F(OceanWindowTest, TheSectionFollowsALineDrawnOnTheMap) {
  openSmallDemo();
  click(&inView<QPushButton>("Section"));
  settle();
  PanePlot& map = mapIn(find<QWidget>("leftPane"));
  dragThrough(map, {map.pixelOfPlace({5, -50}), map.pixelOfPlace({5, -40})});
  EXPECT_NEAR(plotOf("Section").axisRect(0)->axis(QCPAxis::atBottom)->range().upper, 1112, 25);
  dragThrough(map, {map.pixelOfPlace({20, -28}), map.pixelOfPlace({26, -28})});
  EXPECT_THAT(plotOf("Section").message().toStdString(), HasSubstr("no cell"));
}

TEST_F(OceanWindowTest, ADotOfTheCensusLeadsToItsClassAndSnapshot) {
  openSmallDemo();
  PlotWidget& plot = plotOf("Census");
  const QCPGraph* densest = plot.graph(plot.graphCount() - 1);
  QTest::mouseClick(&plot, Qt::LeftButton, {}, densest->dataPixelPosition(2).toPoint());
  EXPECT_EQ(workspace().snapshotIndex(Side::Left), 2);
  EXPECT_EQ(workspace().brushed().size(), std::ranges::count(workspace().snapshot(Side::Left)->labels, 3));
}

TEST_F(OceanWindowTest, AClickedCellShowsItsOwnRecord) {
  openSmallDemo();
  EXPECT_THAT(plotOf("Series").message().toStdString(), HasSubstr("Click a cell"));
  PanePlot& map = mapIn(find<QWidget>("leftPane"));
  QTest::mouseClick(&map, Qt::LeftButton, {}, map.pixelOfPoint(100).toPoint());
  const PlotWidget& plot = plotOf("Series");
  EXPECT_EQ(plot.graph(plot.graphCount() - 1)->dataMainValue(40), workspace().dataset()->steps[40](1, 100));
}

TEST_F(OceanWindowTest, SuggestionsNeverReplaceATypedName) {
  open("demo:ocean");
  auto& table = inView<QTableWidget>("Names");
  EXPECT_EQ(workspace().className(3), "Class 4");
  table.editItem(table.item(0, 0));
  auto* editor = table.findChild<QLineEdit*>();
  QTest::keyClicks(editor, "<b>Mine</b>");
  QTest::keyClick(editor, Qt::Key_Return);
  click(&inView<QPushButton>("Names"));
  EXPECT_EQ(workspace().className(0), "<b>Mine</b>");
  EXPECT_EQ(workspace().className(3), "Circumpolar Deep Water");
}

TEST_F(OceanWindowTest, TheDialogOpensWhatIsTickedAndDragged) {
  OceanDialog& dialog = dialogFor("demo:ocean");
  auto* variables = dialog.findChild<QListWidget*>("variables");
  variables->item(0)->setCheckState(Qt::Unchecked);
  variables->item(1)->setCheckState(Qt::Unchecked);
  EXPECT_EQ(dialog.findChild<QLabel*>("status")->text(), "Tick a variable.");
  variables->item(1)->setCheckState(Qt::Checked);
  dialog.findChild<QListWidget*>("levels")->item(2)->setCheckState(Qt::Checked);
  dialog.findChild<QComboBox*>("to")->setCurrentText("Dec 2007");
  PanePlot& map = mapIn(&dialog);
  dragThrough(map, {map.pixelOfPlace({-5, -52}), map.pixelOfPlace({10, -40})});
  QTest::keyClick(variables, Qt::Key_Return);
  settle();
  const Dataset& data = *workspace().dataset();
  EXPECT_THAT(data.as<GridGeometry>().selection.variables, ElementsAre("salinity"));
  EXPECT_THAT(data.as<GridGeometry>().selection.levels, ElementsAre(200, 1000));
  EXPECT_EQ(data.stepCount(), 48);
  EXPECT_EQ(data.pointCount(), 15 * 12);
}

TEST_F(OceanWindowTest, ThePapersExperimentIsOneClick) {
  dialogFor("demo:ocean");
  answer("The paper's experiment");
  settle();
  EXPECT_EQ(workspace().dataset()->stepCount(), 144);
  for (const Side side : kSides) EXPECT_EQ(workspace().result(side)->snapshots.size(), 6);
}

TEST_F(OceanWindowTest, TheDialogSaysWhyFilesCannotBeRead) {
  writeBytes(folder_ / "page.nc", "<!DOCTYPE html><html></html>");
  OceanDialog dialog({folder_ / "page.nc"}, {});
  waitUntil([&] { return !dialog.busy(); });
  EXPECT_THAT(dialog.findChild<QLabel*>("heading")->text().toStdString(), HasSubstr("page.nc is a web page"));
}

}  // namespace
}  // namespace escm::test
