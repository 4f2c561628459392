#include "ui/model/jobs/job.h"

#include <gmock/gmock.h>

#include <QCoreApplication>
#include <algorithm>
#include <array>
#include <future>
#include <thread>

#include "core/base/random.h"

namespace escm {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class JobTest : public testing::Test {
 protected:
  void TearDown() override { drain(); }

  static void waitFor(const Job& job) {
    while (job.running()) QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
  }

  /// Delivers anything that threads might still send.
  static void drain() {
    Job::waitForAll();
    QCoreApplication::processEvents();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
  }

  static int untilStopped(const Monitor& monitor) {
    for (int round = 0;; ++round) {
      monitor.report("Waiting", round);
      std::this_thread::yield();
    }
  }

 private:
  int count_ = 0;
  QCoreApplication application_{count_, nullptr};
};

TEST_F(JobTest, WorksOnAnotherThreadAndEndsOnThisOne) {
  Job job;
  int endings = 0;
  job.start([](const Monitor&) { return std::this_thread::get_id(); },
            [&, home = std::this_thread::get_id()](const Outcome<std::thread::id>& outcome) {
              ++endings;
              EXPECT_NE(outcome.value.value_or(home), home);
              EXPECT_EQ(std::this_thread::get_id(), home);
            });
  waitFor(job);
  drain();
  EXPECT_EQ(endings, 1);
}

TEST_F(JobTest, FailuresBecomeMessages) {
  Job job;
  std::vector<std::string> errors;
  const auto keep = [&](const Outcome<int>& outcome) { errors.push_back(outcome.error); };
  job.start([](const Monitor&) -> int { throw Error("{} is empty.", "a.nc"); }, keep);
  waitFor(job);
  job.start([](const Monitor&) -> int { throw std::bad_alloc(); }, keep);
  waitFor(job);
  EXPECT_THAT(errors, ElementsAre("a.nc is empty.", HasSubstr("memory")));
}

TEST_F(JobTest, EveryEpochArrivesInOrderFromSeveralThreadsOfProgress) {
  Job job;
  std::vector<int> epochs;
  int lastDone = 0;
  job.onEpoch = [&](int epoch, LossTerms) { epochs.push_back(epoch); };
  job.onProgress = [&](const Progress& progress) { lastDone = progress.done; };
  job.start(
      [](const Monitor& monitor) {
        std::jthread helper([&] {
          for (int round = 0; round < 500; ++round) monitor.report("Helping");
        });
        for (int epoch = 0; epoch < 500; ++epoch) monitor.onEpoch(epoch, {});
        helper.join();
        monitor.report("Done", 7, 7);
        return 0;
      },
      [](const Outcome<int>&) {});
  waitFor(job);
  EXPECT_EQ(epochs.size(), 500);
  EXPECT_TRUE(std::ranges::is_sorted(epochs));
  EXPECT_EQ(lastDone, 7);
}

TEST_F(JobTest, PreviewsAreMadeOnlyIfWanted) {
  Job job;
  std::vector<bool> offered;
  for (int round = 0; round < 2; ++round) {
    job.start([](const Monitor& monitor) { return monitor.onPreview != nullptr; },
              [&](const Outcome<bool>& outcome) { offered.push_back(outcome.value.value_or(false)); });
    waitFor(job);
    job.onPreview = [](const Result&) {};
  }
  EXPECT_THAT(offered, ElementsAre(false, true));
}

TEST_F(JobTest, StopAnswersAtOnceAndALateValueIsDropped) {
  std::promise<void> release;
  std::vector<int> seen;
  const auto keep = [&](const Outcome<int>& outcome) { seen.push_back(outcome.value.value_or(-1)); };
  Job job;
  job.start(
      [gate = release.get_future().share()](const Monitor&) {
        gate.wait();
        return 1;
      },
      keep);
  job.start([](const Monitor&) { return 2; }, keep);
  EXPECT_THAT(seen, ElementsAre(-1));
  waitFor(job);
  release.set_value();
  drain();
  EXPECT_THAT(seen, ElementsAre(-1, 2));
}

TEST_F(JobTest, DestroyingAJobStopsItsWorkAndFreesItsInput) {
  const auto input = std::make_shared<int>();
  bool called = false;
  Job().start([input](const Monitor& monitor) { return untilStopped(monitor); },
              [&](const Outcome<int>&) { called = true; });
  drain();
  EXPECT_FALSE(called);
  EXPECT_EQ(input.use_count(), 1);
}

TEST_F(JobTest, AnEndingMayDestroyItsJob) {
  auto job = std::make_unique<Job>();
  job->start([](const Monitor&) { return 0; }, [&](const Outcome<int>&) { job.reset(); });
  while (job) QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
  EXPECT_EQ(job, nullptr);
}

TEST_F(JobTest, EveryStartEndsExactlyOnceInAnyOrder) {
  Random random(7);
  std::array<Job, 3> jobs;
  std::vector<int> endings;
  for (Job& job : jobs) {
    job.onPreview = [](const Result&) {};
    job.onProgress = [&](const Progress&) {
      if (random.below(4) == 0) job.stop();
    };
  }
  for (int move = 0; move < 2000; ++move) {
    Job& job = jobs.at(random.below(3));
    const int choice = random.below(6);
    if (choice == 0) job.stop();
    if (choice <= 2) {
      QCoreApplication::processEvents();
      QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
      continue;
    }
    const int ticket = static_cast<int>(endings.size());
    endings.push_back(0);
    job.start(
        [choice, ticket](const Monitor& monitor) {
          monitor.onPreview({});
          if (choice == 3) throw Error("Failed.");
          return choice == 4 ? untilStopped(monitor) : ticket;
        },
        [&, ticket](const Outcome<int>& outcome) {
          ++endings[ticket];
          EXPECT_EQ(outcome.value.value_or(ticket), ticket);
        });
  }
  for (Job& job : jobs) job.stop();
  drain();
  EXPECT_THAT(endings, testing::Each(1));
}

}  // namespace
}  // namespace escm
