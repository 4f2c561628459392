// view_benchmark INPUT [METHOD [PICTURE_FOLDER]]: the processor time that both panes, and each general view,
// take to appear and to step through time. Run it under a display, or xvfb-run.

#include <fmt/core.h>

#include <QApplication>
#include <QHBoxLayout>
#include <QWindow>
#include <cstdio>
#include <ctime>
#include <numeric>

#include "core/cluster/matching.h"
#include "core/io/load.h"
#include "core/methods/method.h"
#include "core/run/run.h"
#include "ui/views/general/general_views.h"

namespace escm {
namespace {

double millisecondsToShow(const std::vector<View*>& views, const std::function<void()>& change) {
  const std::clock_t start = std::clock();
  change();
  for (View* view : views) view->catchUp();
  views.front()->window()->repaint();
  for (int turn = 0; turn < 3; ++turn) QApplication::processEvents();
  return 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

void measure(const std::string& title, Workspace& workspace, const std::vector<View*>& views, int height,
             const QString& folder) {
  constexpr int kSteps = 12;
  QWidget window;
  auto* row = new QHBoxLayout(&window);
  row->setContentsMargins({});
  for (View* view : views) row->addWidget(view);
  window.resize(1060, height);
  const double first = millisecondsToShow(views, [&] {
    window.show();
    while (!window.windowHandle()->isExposed()) QApplication::processEvents(QEventLoop::WaitForMoreEvents);
  });
  const auto snapshots = static_cast<int>(workspace.result(Side::Left)->snapshots.size());
  double stepping = 0;
  for (int step = 1; step <= kSteps; ++step) {
    stepping += millisecondsToShow(views, [&] { workspace.setSnapshot(Side::Left, (step + 1) % snapshots); });
  }
  if (!folder.isEmpty()) window.grab().save(folder + "/" + QString::fromStdString(title) + ".png");
  std::vector<int> third(workspace.dataset()->pointCount() / 3);
  std::iota(third.begin(), third.end(), 0);
  const double brushing = millisecondsToShow(views, [&] { workspace.setBrushed(third); });
  workspace.setBrushed({});
  fmt::print("{:<12}{:>10.1f}{:>10.1f}{:>10.1f}\n", title, first, stepping / kSteps, brushing);
}

void measureAll(const QStringList& arguments) {
  Workspace workspace;
  workspace.setDataset(
      std::make_shared<Dataset>(loadDataset({arguments.value(1, "demo:motion").toStdString()})));
  const Dataset& dataset = *workspace.dataset();
  for (const Side side : kSides) {
    Options options;
    options.method = side == Side::Left ? arguments.value(2, "lstm-escm").toStdString() : "cesm";
    auto result = std::make_shared<Result>(run(dataset, options));
    if (side == Side::Right) matchResult(dataset, *result, *workspace.result(Side::Left));
    workspace.setShown(side, {result, methodTitle(result->options)});
  }
  const QString folder = arguments.value(3);
  const auto both = [&](View* (*make)(Workspace&, Side)) {
    return std::vector{make(workspace, Side::Left), make(workspace, Side::Right)};
  };
  fmt::print("{} points; milliseconds\n{:<12}{:>10}{:>10}{:>10}\n", dataset.pointCount(), "", "first", "step",
             "brush");
  measure("Panes", workspace, both(makePane), 400, folder);
  workspace.setOverlay(Overlay::Field);
  measure("Field", workspace, both(makePane), 400, folder);
  workspace.setOverlay(Overlay::Clusters);
  measure("3-D panes", workspace, both(makeScenePane), 400, folder);
  for (const ViewSpec& spec : generalViews()) {
    if (!spec.suits || spec.suits(dataset))
      measure(spec.title, workspace, {spec.make(workspace)}, 200, folder);
  }
}

}  // namespace
}  // namespace escm

int main(int argc, char** argv) try {
  const QApplication application(argc, argv);
  escm::measureAll(QApplication::arguments());
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
