// Times each thing that the window does with the given inputs: xvfb-run window_speed INPUT...
// Times are CPU time: that of all threads, and the longest that the UI thread spends without answering.

#include <fmt/core.h>

#include <QApplication>
#include <QFileDialog>
#include <QSettings>
#include <QTabBar>
#include <QTemporaryDir>
#include <QThread>
#include <algorithm>
#include <ctime>

#include "ui/window/main_window.h"

namespace escm {
namespace {

double cpuMilliseconds(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return 1e3 * static_cast<double>(now.tv_sec) + 1e-6 * static_cast<double>(now.tv_nsec);
}

void timeWindow(const std::vector<std::string>& inputs, const QString& folder) {
  Session session;
  // With a folder for it, unsaved work is copied in the background throughout.
  MainWindow window(session, folder.toStdString() + "/unsaved");
  window.resize(1366, 768);
  const auto measure = [&](const std::string& name, const std::function<void()>& act,
                           double start = cpuMilliseconds(CLOCK_PROCESS_CPUTIME_ID)) {
    double stall = 0;
    const auto turn = [&](const std::function<void()>& work) {
      const double before = cpuMilliseconds(CLOCK_THREAD_CPUTIME_ID);
      work();
      stall = std::max(stall, cpuMilliseconds(CLOCK_THREAD_CPUTIME_ID) - before);
    };
    turn(act);
    for (int calm = 0; calm < 5; QThread::msleep(5)) {
      turn([&] {
        QApplication::processEvents();
        calm = !session.activity().busy() && window.settle() ? calm + 1 : 0;
      });
    }
    fmt::print("{:<24}{:>10.0f}{:>10.0f}\n", name, cpuMilliseconds(CLOCK_PROCESS_CPUTIME_ID) - start, stall);
  };
  const auto trigger = [&](const char* name) { window.findChild<QAction*>(name)->trigger(); };

  fmt::print("{:<24}{:>10}{:>10}\n", "", "CPU ms", "stall ms");
  measure("first frame", [&] { window.show(); }, 0);
  measure("open and run", [&] { window.documents().open({inputs}); });
  if (!session.workspace().dataset()) return;
  for (const auto& step : {std::pair{"later", "step: frame"},
                           {"laterSnapshot", "step: snapshot"},
                           {"nextOverlay", "step: overlay"},
                           {"dark", "theme"},
                           {"threeD", "first 3-D"},
                           {"later", "step in 3-D"},
                           {"flat", "step: to 2-D"}}) {
    measure(step.second, [&] { trigger(step.first); });
  }
  auto* tabs = window.findChild<QTabBar*>("views");
  for (int tab = tabs->count() - 1; tab >= 0; --tab) {
    measure("view: " + tabs->tabText(tab).toStdString(), [&] { tabs->setCurrentIndex(tab); });
  }
  measure("first link", [&] {
    session.workspace().setActiveView("Link");
    for (const int point : {0, 1}) session.workspace().setPicked(point);
  });
  measure("next link", [&] { session.workspace().setPicked(2); });
  for (const auto& [action, file] : {std::pair{"leftResults", "results.csv"},
                                     {"leftPicture", "pane.png"},
                                     {"leftPicture", "pane.pdf"},
                                     {"exportFigure", "figure.png"},
                                     {"exportFigure", "figure.pdf"},
                                     {"exportVideo", "playback.mp4"},
                                     {"save", "work.escm"}}) {
    trigger(action);
    auto* dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget());
    if (!dialog) continue;
    dialog->hide();
    dialog->selectFile(folder + '/' + file);
    measure(file, [dialog] { static_cast<QDialog*>(dialog)->accept(); });
  }
  measure("reopen", [&] { window.documents().open({{folder.toStdString() + "/work.escm"}}); });
}

}  // namespace
}  // namespace escm

int main(int argc, char** argv) {
  const QApplication application(argc, argv);
  const QTemporaryDir folder;
  QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, folder.path());
  escm::timeWindow({argv + 1, argv + argc}, folder.path());
  escm::Job::waitForAll();
}
