#include <QSettings>
#include <QStandardPaths>
#include <QTemporaryDir>
#include <QTimer>
#include <clocale>

#include "app/program/program.h"
#include "core/base/atomic_file.h"
#include "ui/plot/picture.h"
#include "ui/window/application.h"
#include "ui/window/main_window.h"

namespace escm::app {
namespace {

void choosePlatform(bool needsDisplay) {
  if (!qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) return;
  if (!qEnvironmentVariableIsEmpty("DISPLAY")) {
    // VTK draws through X11, so that comes before Wayland.
    qputenv("QT_QPA_PLATFORM", needsDisplay ? "xcb;wayland" : "xcb;offscreen");
  } else if (!needsDisplay) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
  } else if (qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY")) {
    throw Error("There is no display to open a window on. Use --screenshot FILE.png, or the escm program.");
  }
}

/// Checks the flags on the look of the window, and gives what applies them.
std::function<void(ui::MainWindow&, ui::Workspace&)> windowLookOf(const Arguments& arguments) {
  const std::optional<std::string> theme = arguments.value("theme");
  if (theme && theme != "light" && theme != "dark")
    throw UsageError("--theme takes light or dark, not '{}'.", *theme);
  const QString sizeText = QString::fromStdString(arguments.value("size").value_or("1366x768"));
  const QSize size(sizeText.section('x', 0, 0).toInt(), sizeText.section('x', 1).toInt());
  if (size != size.expandedTo({900, 600}).boundedTo({7680, 4320})) {
    throw UsageError("--size takes WIDTHxHEIGHT, from 900x600 to 7680x4320, not '{}'.",
                     sizeText.toStdString());
  }
  return [=](ui::MainWindow& window, ui::Workspace& workspace) {
    if (theme) workspace.setDark(theme == "dark");
    if (arguments.has("size") || arguments.has("screenshot")) window.resize(size);
    if (const auto view = arguments.value("view")) workspace.setActiveView(*view);
    if (arguments.has("3d")) workspace.setThreeD(true);
  };
}

/// Lets all work end, and saves the window. The first error ends it, since nobody is there to read it.
void saveScreenshot(ui::MainWindow& window, ui::Session& session, const ui::Request& request,
                    const std::string& file) {
  std::string failure;
  QObject listener;
  QObject::connect(&session, &ui::Session::noticed, &listener, [&](const ui::Notice& notice) {
    if (notice.kind == ui::Notice::Kind::Error && failure.empty()) failure = notice.text;
  });
  window.documents().open(request);
  QTimer poll;
  int calmPolls = 0;
  poll.callOnTimeout([&] {
    calmPolls = window.settle() ? calmPolls + 1 : 0;
    if (!failure.empty() || calmPolls > 2) QApplication::exit();
  });
  poll.start(15);
  QApplication::exec();
  session.activity().stopAll();
  if (!failure.empty()) throw Error("{}", failure);
  ui::savePicture(window.grab().toImage(), file);
}

void openWindow(const Arguments& arguments, char* programName) {
  const std::optional<std::string> screenshot = arguments.value("screenshot");
  if (screenshot) {
    if (!QString::fromStdString(*screenshot).endsWith(".png", Qt::CaseInsensitive)) {
      throw UsageError("--screenshot takes a .png file, not '{}'.", *screenshot);
    }
    requireWritable(*screenshot, arguments.inputs);
  }
  const ui::Request request{arguments.inputs, arguments.options, arguments.value(kVersusFlag.name)};
  for (const Options& side : core::optionsOfSides(request.options, request.versus))
    core::requireModelUsable(side);
  const auto applyLook = windowLookOf(arguments);
  choosePlatform(!screenshot);
  int count = 1;
  const ui::Application application(count, &programName);
  // Qt has just taken the user's locale, under which C libraries would read and write 1.5 as 1,5.
  std::setlocale(LC_NUMERIC, "C");
  QApplication::setOrganizationName("escm-studio");
  QApplication::setApplicationName("escm-studio");
  QApplication::setDesktopFileName("escm-studio");
  // A screenshot neither depends on the user's layout nor changes it.
  std::optional<QTemporaryDir> noSettings;
  if (screenshot)
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, noSettings.emplace().path());
  const auto waitForJobs = qScopeGuard(ui::Job::waitForAll);

  ui::Session session;
  const QString userData = QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation);
  ui::MainWindow window(session, screenshot ? "" : userData.toStdString() + "/escm-studio/unsaved");
  applyLook(window, session.workspace());
  window.show();
  if (screenshot) {
    saveScreenshot(window, session, request, *screenshot);
  } else {
    window.documents().open(request);
    QApplication::exec();
  }
}

}  // namespace
}  // namespace escm::app

int main(int argc, char** argv) {
  using namespace escm;
  using namespace escm::app;
  return runProgram(
      argc, argv,
      {.name = "escm-studio",
       .summary = "See how clusters change over time, two methods side by side.",
       .inputHelp = "Files, a folder, a video, a workspace, demo:motion or demo:ocean.",
       .fewestInputs = 0,
       .flags = {kVersusFlag,
                 {"screenshot", "FILE.png", "Run both sides to the end, save the window and exit."},
                 {"theme", "light|dark", "The window's colours."},
                 {"size", "WxH", "The window's size; 1366x768 for a screenshot."},
                 {"view", "TITLE", "The tab to open under the panes, as Scores."},
                 {"3d", "", "Start with the 3-D panes."}},
       .action = [&](const Arguments& arguments) { openWindow(arguments, argv[0]); }});
}
