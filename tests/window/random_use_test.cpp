#include <fmt/core.h>

#include <QTabBar>
#include <QTest>

#include "core/base/stopwatch.h"
#include "tests/window/random_user.h"
#include "tests/window/window_fixture.h"
#include "ui/views/general/general_views.h"
#include "ui/window/application.h"
#include "ui/window/view_tabs.h"

// These mean most with freed memory scrambled, as ctest runs them, and under the sanitizers. ESCM_SEED
// chooses other gestures, and ESCM_SECONDS goes on with each kind of data for that long.
namespace escm::test {
namespace {

class RandomUseTest : public WindowTest, public testing::WithParamInterface<const char*> {
 protected:
  std::filesystem::path recoveryFolder() const override { return folder_ / "unsaved"; }

  void SetUp() override {
    WindowTest::SetUp();
    QObject::connect(qobject_cast<Application*>(qApp), &Application::failed, session_.get(),
                     [](const Failure& failure) { ADD_FAILURE() << failure.message; });
    // A library's own words in a message mean that something was not checked.
    QObject::connect(session_.get(), &Session::noticed, [](const Notice& notice) {
      EXPECT_THAT(notice.text,
                  testing::Not(testing::ContainsRegex("::|_M_|bad[_ ](optional|variant|function)")));
    });
  }

  std::string input() {
    const std::string_view kind = GetParam();
    if (kind == "Tracks") return kSmallScene;
    if (kind == "Grid") return "demo:ocean";
    if (kind == "Video") return writeClip("clip.avi", 12);
    if (kind == "Collection") return writeCollection("scenes");
    if (kind == "Images") return writeImages();
    const std::filesystem::path table = writeTable("groups.csv");
    if (kind == "Table") return table;
    open(table);
    const std::filesystem::path work = saveAs("gone.escm");
    workspaceBytes_ = readBytes(work);
    std::filesystem::remove(table);
    return work;
  }

  void openAfresh(const std::string& input) {
    Options small;
    if (input == "demo:ocean") {
      small.selection.to = {2007, 12};
      small.selection.longitude = {0, 20};
    }
    session_->activity().stopAll();
    workspace().setPlaying(false);
    // A gesture may have saved over it.
    if (!workspaceBytes_.empty()) writeBytes(input, workspaceBytes_);
    open(input, small);
    if (QApplication::activeModalWidget()) answer("Discard");
    settle();
  }

  std::filesystem::path writeImages() const {
    Random random(1);
    for (int index = 0; index < 12; ++index) {
      QImage image(16, 16, QImage::Format_Grayscale8);
      for (int pixel = 0; pixel < 16 * 16; ++pixel)
        image.bits()[pixel] = 100 * ((index % 2 == 0 ? pixel / 32 : pixel / 2) % 2) + random.below(100);
      const std::filesystem::path group = folder_ / "pictures" / (index % 2 == 0 ? "rows" : "columns");
      std::filesystem::create_directories(group);
      image.save((group / fmt::format("{}.png", index)).c_str());
    }
    return folder_ / "pictures";
  }

  std::string workspaceBytes_;
  const int seed_ = qEnvironmentVariableIntValue("ESCM_SEED");
};

TEST_P(RandomUseTest, EveryViewAndPaneTakesEveryGesture) {
  openAfresh(input());
  RandomUser user(*window_, folder_.path(), seed_);
  const auto exerciseAllIn = [&](QWidget* part) {
    settle();
    const QList<QWidget*> found = RandomUser::controlsIn(*part);
    EXPECT_FALSE(found.isEmpty());
    for (const QPointer<QWidget>& control : QList<QPointer<QWidget>>(found.begin(), found.end())) {
      if (control) user.exercise(*control);
    }
  };
  for (const char* look : {"threeD", "brush", "flat", "section", "pan"}) {
    find<QAction>(look)->trigger();
    for (const char* pane : {"leftPane", "rightPane"})
      exerciseAllIn(find<QWidget>(pane)->findChild<QStackedWidget*>());
  }
  auto* tabs = static_cast<ViewTabs*>(find<QTabBar>("views")->parentWidget()->parentWidget());
  for (int tab = 0; tab < find<QTabBar>("views")->count(); ++tab) {
    find<QTabBar>("views")->setCurrentIndex(tab);
    SCOPED_TRACE(workspace().activeView());
    exerciseAllIn(tabs->current());
  }
}

TEST_P(RandomUseTest, ThreeDPanesTurnAndZoomTogether) {
  if (!sceneAvailable()) GTEST_SKIP() << "There is no OpenGL";
  openAfresh(input());
  trigger("threeD");
  settle();
  const auto sceneIn = [&](const char* pane) -> QWidget& {
    return *RandomUser::controlsIn(*find<QWidget>(pane)->findChild<QStackedWidget*>()).front();
  };
  RandomUser user(*window_, folder_.path(), seed_);
  for (const bool zooming : {false, true}) {
    workspace().setHover(kNoPoint);
    const QImage before = sceneIn("rightPane").grab().toImage();
    zooming ? user.turnWheel(sceneIn("leftPane")) : user.drag(sceneIn("leftPane"));
    workspace().setHover(kNoPoint);
    settle();
    EXPECT_NE(sceneIn("rightPane").grab().toImage(), before);
  }
}

TEST_P(RandomUseTest, RandomGesturesLeaveAWindowThatWorks) {
  constexpr int kGestures = 250;
  const std::string data = input();
  RandomUser user(*window_, folder_.path(),
                  1000 * seed_ + static_cast<int>(std::string_view(GetParam()).size()));
  const Stopwatch stopwatch;
  openAfresh(data);
  do {
    for (int gesture = 0; gesture < kGestures; ++gesture) {
      user.act();
      QTest::qWait(1);
    }
    user.returnToWindow();
    openAfresh(data);
    for (const Side side : kSides) ASSERT_TRUE(workspace().result(side)) << textOf("message");
  } while (stopwatch.seconds() < qEnvironmentVariableIntValue("ESCM_SECONDS"));
}

INSTANTIATE_TEST_SUITE_P(, RandomUseTest,
                         testing::Values("Tracks", "Grid", "Table", "Images", "Video", "Collection",
                                         "InputGone"),
                         [](const auto& kind) { return std::string(kind.param); });

}  // namespace
}  // namespace escm::test
