#include <QDialog>
#include <QPushButton>

#include "core/methods/model.h"
#include "core/methods/model_file.h"
#include "tests/window/window_fixture.h"
#include "ui/plot/plot_widget.h"

namespace escm::test {
namespace {

class LinkWindowTest : public WindowTest {
 protected:
  void goToTourStep(const QString& title) {
    const QWidget* tour = find<QWidget>("tour");
    const auto shown = [&] {
      return std::ranges::any_of(tour->findChildren<QLabel*>(), [&](const QLabel* page) {
        return page->isVisible() && page->text().contains(title);
      });
    };
    for (int step = 0; step < 20 && !shown(); ++step) {
      click(tour->findChildren<QPushButton*>().last());
      settle();
    }
    ASSERT_TRUE(shown());
  }

  std::vector<double> curve(const QString& name) const {
    for (PlotWidget* plot : window_->findChildren<PlotWidget*>()) {
      plot->ensureDrawn();
      for (int index = 0; index < plot->graphCount(); ++index) {
        if (plot->graph(index)->name() != name) continue;
        std::vector<double> values;
        for (const QCPGraphData& point : *plot->graph(index)->data()) values.push_back(point.value);
        return values;
      }
    }
    return {};
  }
};

TEST_F(LinkWindowTest, WhatTheTourSaysOfTheNetworkIsOnScreen) {
  using testing::Each;
  trigger("tour");
  settle();
  goToTourStep("A link forgets");
  const std::vector<double> written = curve("Chance of one cluster");
  ASSERT_EQ(written.size(), 8U);
  EXPECT_THAT(std::span(written).first(4), Each(testing::Gt(0.8)));
  EXPECT_THAT(std::span(written).last(4), Each(testing::Lt(0.1)));
  EXPECT_GT(curve("Coefficient ÷ greatest").at(3), 0.5);
  EXPECT_GT(curve("Votes alike").at(3), 2 * curve("Votes alike").at(4));
  EXPECT_GT(curve("Forgets").at(4), curve("Forgets").at(3) + 0.3);
  const std::vector<double> alpha = curve("CESM: α");
  const auto [least, most] = std::ranges::minmax(std::span(alpha).subspan(1));
  EXPECT_LT(most - least, 0.1);

  goToTourStep("What memory adds");
  EXPECT_EQ(workspace().shown(Side::Right).title, "LSTM-ESCM, memory off");
  EXPECT_GT(workspace().result(Side::Right)->score->error,
            0.02 + 2 * workspace().result(Side::Left)->score->error);
}

TEST_F(LinkWindowTest, TeachingTakesTheWholeCollection) {
  drop(writeCollection("sequences"));
  trigger("teach");
  auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
  ASSERT_NE(dialog, nullptr);
  EXPECT_THAT(dialog->windowTitle().toStdString(), testing::HasSubstr("all 3 sequences"));
  dialog->reject();
}

TEST_F(LinkWindowTest, ANetworkIsTaughtFromTheOpenLabels) {
  std::string table = "id,time,label,a,b\n";
  for (int row = 0; row < 40; ++row)
    table += fmt::format("{},{},{},{},{}\n", row % 20, row / 20, row % 2, row % 2 * 30 + row % 7, row % 5);
  writeBytes(folder_ / "labelled.csv", table);
  open(folder_ / "labelled.csv");
  trigger("teach");
  giveFile(folder_ / "net");
  EXPECT_EQ(loadModel(folder_ / "net.escm-model")->takes(), "any grid or table");
}

}  // namespace
}  // namespace escm::test
