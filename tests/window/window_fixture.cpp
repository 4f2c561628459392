#include "tests/window/window_fixture.h"

#include <fmt/core.h>

#include <QComboBox>
#include <QDropEvent>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QMimeData>
#include <QSettings>
#include <QTest>
#include <QToolButton>

#include "core/base/random.h"
#include "core/io/load.h"
#include "core/io/mat/mat_writer.h"
#include "core/io/video/video_writer.h"
#include "ui/window/application.h"

namespace escm::test {
namespace {

class QtEnvironment : public testing::Environment {
 public:
  void SetUp() override {
    application_ = std::make_unique<Application>(count_, nullptr);
    QApplication::setOrganizationName("escm-tests");
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
  }
  void TearDown() override { application_.reset(); }

 private:
  int count_ = 0;
  std::unique_ptr<QApplication> application_;
};

[[maybe_unused]] const auto* const kQtEnvironment = testing::AddGlobalTestEnvironment(new QtEnvironment);

}  // namespace

void WindowTest::SetUp() {
  QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, (folder_ / "settings").c_str());
  restart();
}

void WindowTest::TearDown() {
  window_.reset();
  session_.reset();
  Job::waitForAll();
}

void WindowTest::restart() {
  window_.reset();
  session_ = std::make_unique<Session>();
  window_ = std::make_unique<MainWindow>(*session_, recoveryFolder());
  window_->resize(1366, 768);
  window_->show();
  ASSERT_TRUE(QTest::qWaitForWindowExposed(window_.get()));
}

std::string WindowTest::textOf(const char* label, const char* within) const {
  const auto* found = find<QLabel>(label, within);
  return found->isVisible() ? found->text().toStdString() : "";
}

void WindowTest::waitUntil(const std::function<bool()>& condition) {
  if (!QTest::qWaitFor(condition, 60'000)) throw Error("What the test waits for does not happen.");
}

void WindowTest::settle() {
  int calm = 0;
  waitUntil([&] { return (calm = window_->settle() ? calm + 1 : 0) > 2; });
}

void WindowTest::press(const char* keys) {
  window_->activateWindow();
  waitUntil([&] { return window_->isActiveWindow(); });
  QTest::keySequence(window_->windowHandle(), QKeySequence(keys));
}

void WindowTest::trigger(const char* action) {
  ASSERT_TRUE(find<QAction>(action)->isEnabled()) << action;
  find<QAction>(action)->trigger();
}

void WindowTest::click(QWidget* widget) {
  ASSERT_TRUE(widget->isVisible());
  QTest::mouseClick(widget, Qt::LeftButton);
}

void WindowTest::type(const char* option, const char* text, const char* within) {
  auto* field = find<QWidget>(option, within);
  QLineEdit* line =
      qobject_cast<QLineEdit*>(field) ? static_cast<QLineEdit*>(field) : field->findChild<QLineEdit*>();
  line->selectAll();
  QTest::keyClick(field, Qt::Key_Delete);
  QTest::keyClicks(field, text);
  QTest::keyClick(field, Qt::Key_Return);
}

void WindowTest::chooseInPane(const char* pane, const QString& start) {
  QMenu* menu = find<QToolButton>("title", pane)->menu();
  menu->popup({});
  for (QAction* action : menu->actions()) {
    if (!action->text().startsWith(start)) continue;
    menu->setActiveAction(action);
    QTest::keyClick(menu, Qt::Key_Return);
    return;
  }
  FAIL() << "The pane does not offer " << start.toStdString();
}

void WindowTest::drop(const std::filesystem::path& file) {
  QMimeData files;
  files.setUrls({QUrl::fromLocalFile(file.c_str())});
  QDragEnterEvent enter({600, 300}, Qt::CopyAction, &files, Qt::LeftButton, {});
  QDropEvent release({600, 300}, Qt::CopyAction, &files, Qt::LeftButton, {});
  QApplication::sendEvent(window_.get(), &enter);
  QApplication::sendEvent(window_.get(), &release);
  settle();
}

void WindowTest::giveFile(const std::filesystem::path& file) {
  waitUntil([] { return qobject_cast<QFileDialog*>(QApplication::activeModalWidget()) != nullptr; });
  auto* name = QApplication::activeModalWidget()->findChild<QLineEdit*>("fileNameEdit");
  name->setText(file.c_str());
  QTest::keyClick(name, Qt::Key_Return);
  settle();
}

void WindowTest::answer(const QString& button) {
  waitUntil([] { return QApplication::activeModalWidget() != nullptr; });
  for (QAbstractButton* each : QApplication::activeModalWidget()->findChildren<QAbstractButton*>()) {
    if (each->text().remove('&') != button) continue;
    click(each);
    QTest::qWait(10);
    return;
  }
  FAIL() << "The dialog has no button " << button.toStdString();
}

void WindowTest::open(const std::string& input, const Options& options) {
  window_->documents().open({{input}, options});
  settle();
}

std::filesystem::path WindowTest::writeTable(const char* name, const char* header, double shift) const {
  Random random(1);
  std::string text = fmt::format("{}\n", header);
  for (int time = 1; time <= 4; ++time) {
    for (int point = 0; point < 12; ++point) {
      text += fmt::format("{},{}", point + 1, time);
      for (int feature = 0; feature < 3; ++feature) {
        text +=
            fmt::format(",{:.3f}", (point < 6 ? 1 + feature : 9 - feature) + 0.2 * random.normal() + shift);
      }
      text += '\n';
    }
  }
  writeBytes(folder_ / name, text);
  return folder_ / name;
}

Frame WindowTest::slidingFrame(int time) {
  Frame frame{160, 120, {}};
  for (int pixel = 0; pixel < 3 * 160 * 120; ++pixel) {
    const int row = pixel / 480;
    const int column = pixel / 3 % 160 + (row < 60 ? time : 20 - time);
    frame.rgb.push_back(Random(column / 8, row / 8).below(256));
  }
  return frame;
}

std::filesystem::path WindowTest::writeClip(const char* name, int frames) const {
  writeVideo(folder_ / name, frames, 10, slidingFrame);
  return folder_ / name;
}

std::filesystem::path WindowTest::writeCollection(const char* name) const {
  std::filesystem::create_directory(folder_ / name);
  for (int noise = 0; noise < 3; ++noise) {
    const Dataset scene = loadDataset({fmt::format("{}&noise={}", kSmallScene, 3 * noise)});
    constexpr std::size_t kFrames = 12;
    std::vector<double> positions;
    for (const Matrix& step : std::span(scene.steps).first(kFrames)) {
      for (const auto pixel : step.colwise()) positions.insert(positions.end(), {pixel.x(), pixel.y(), 1});
    }
    const Labels& truth = scene.truth.front();
    const Eigen::VectorXi labels = Eigen::VectorXi::Map(truth.data(), std::ssize(truth)).array() + 1;
    writeMatFile(folder_ / name / fmt::format("noise{}.mat", noise), MatStorage::Plain,
                 [&](MatWriter& writer) {
                   writer.array("y", {3, truth.size(), kFrames}, positions.data());
                   writer.matrix("s", labels.cast<double>());
                 });
  }
  return folder_ / name;
}

std::filesystem::path WindowTest::saveAs(const char* name) {
  trigger("saveAs");
  giveFile(folder_ / name);
  return folder_ / name;
}

}  // namespace escm::test
