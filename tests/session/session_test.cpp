#include "ui/model/session.h"

#include <gmock/gmock.h>

#include <QCoreApplication>

namespace escm {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::IsEmpty;

constexpr const char* kScene = "demo:motion?objects=2&density=0.5";

/// No window, and no display.
class SessionTest : public testing::Test {
 protected:
  SessionTest() {
    QObject::connect(&session, &Session::noticed,
                     [this](const Notice& notice) { notices.push_back(notice); });
    QObject::connect(&session, &Session::runStarted, [this] { ++runsStarted; });
  }
  void TearDown() override {
    session.activity().stopAll();
    Job::waitForAll();
  }

  void settle() {
    while (session.activity().busy()) QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
  }
  void open(Request request) {
    session.open(std::move(request));
    settle();
  }
  void set(Side side, const char* option, const char* text) {
    session.setOption(side, optionNamed(option), text);
  }
  std::string title(Side side) { return session.workspace().shown(side).title; }

  int count = 0;
  QCoreApplication application{count, nullptr};
  std::vector<Notice> notices;
  int runsStarted = 0;
  Session session;
};

TEST_F(SessionTest, OpeningRunsTheKindsTwoMethods) {
  open({{kScene}});
  EXPECT_EQ(title(Side::Left), "LSTM-ESCM");
  EXPECT_EQ(title(Side::Right), "CESM, AOLS-3");
  EXPECT_EQ(runsStarted, 2);
  EXPECT_THAT(notices, IsEmpty());
  EXPECT_GT(session.workspace().snapshot(Side::Left)->graph.nonZeros(), 0);
}

TEST_F(SessionTest, AMethodsSettingStalesOneSideAndADataSettingBoth) {
  open({{kScene}});
  set(Side::Right, "solver", "omp");
  EXPECT_FALSE(session.stale(Side::Left));
  EXPECT_TRUE(session.stale(Side::Right));
  session.run();
  settle();
  EXPECT_EQ(runsStarted, 3);
  set(Side::Right, "window", "8");
  EXPECT_TRUE(session.stale(Side::Left) && session.stale(Side::Right));
}

TEST_F(SessionTest, AKnownRunIsShownRatherThanMadeAgain) {
  open({{kScene}});
  const auto first = session.workspace().result(Side::Right);
  for (const Method* method : {&kKmeans, &kCesm}) {
    session.showMethod(Side::Right, *method);
    settle();
  }
  EXPECT_EQ(session.workspace().result(Side::Right), first);
  EXPECT_EQ(runsStarted, 3);
}

TEST_F(SessionTest, AFailureNamesItsOptionAndSideAndKeepsTheResult) {
  open({{kScene}});
  const auto before = session.workspace().result(Side::Left);
  set(Side::Left, "preset", "paper");
  set(Side::Left, "epochs", "0");
  session.run();
  settle();
  EXPECT_THAT(notices, ElementsAre(testing::AllOf(Field(&Notice::option, "epochs"),
                                                  Field(&Notice::side, Side::Left))));
  EXPECT_EQ(session.workspace().result(Side::Left), before);
}

TEST_F(SessionTest, OtherDataKeepsWhatItIsAskedToAndEveryRun) {
  open({{kScene}, {}, "kmeans"});
  session.workspace().setStep(5);
  open({.inputs = {std::string(kScene) + "&seed=1"}, .keep = Keep::SettingsAndView});
  EXPECT_EQ(std::pair(title(Side::Right), session.workspace().step()), std::pair(std::string("k-means"), 5));
  // The scene before was only passed through.
  open({.inputs = {std::string(kScene) + "&seed=2"}, .keep = Keep::SettingsAndView});
  EXPECT_EQ(session.log().sources().size(), 2);
  open({.inputs = {std::string(kScene) + "&seed=3"}, .keep = Keep::Settings});
  EXPECT_EQ(std::pair(title(Side::Right), session.workspace().step()), std::pair(std::string("k-means"), 0));
  open({{kScene}});
  EXPECT_EQ(title(Side::Right), "CESM, AOLS-3");
  EXPECT_EQ(session.log().current().runs.size(), 3);
}

TEST_F(SessionTest, ALateResultNeverLandsOnOtherData) {
  Options slow;
  slow.epochs = 1'000'000;
  session.open({{kScene}, slow});
  while (!session.running(Side::Left)) QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
  open({{"demo:motion?objects=3&density=0.5"}});
  for (const Side side : kSides) EXPECT_EQ(session.workspace().result(side)->clusters, 3);
}

TEST_F(SessionTest, WorkIsRestoredWithNoRunEvenIfItsInputIsGone) {
  open({{kScene}});
  SavedWork work = session.work();
  work.sources.back().inputs = {"/no such folder/tracks.mat"};
  const auto result = session.workspace().result(Side::Left);
  session.restore(work, [](const auto& replace) { replace(); }, [] {});
  settle();
  EXPECT_FALSE(kindOf(*session.workspace().dataset()).hasValues);
  EXPECT_EQ(session.workspace().result(Side::Left), result);
  EXPECT_EQ(runsStarted, 2);

  ASSERT_EQ(notices.size(), 1);
  Notice(notices.front()).retry({kScene});
  settle();
  EXPECT_EQ(kindOf(*session.workspace().dataset()).name, "tracks");
  EXPECT_FALSE(session.stale(Side::Left));
}

}  // namespace
}  // namespace escm
