#include "ui/model/jobs/job.h"

#include <QSocketNotifier>
#include <QTimer>
#include <condition_variable>
#include <mutex>
#include <new>
#include <thread>
#include <utility>
#include <vector>

#include <sys/eventfd.h>
#include <unistd.h>

namespace escm {
namespace {

struct JobThreads {
  std::mutex mutex;
  std::condition_variable ended;
  int count = 0;
};

JobThreads& jobThreads() {
  // Never destroyed: a thread may still be leaving it while the program exits.
  static auto* const kThreads = new JobThreads;
  return *kThreads;
}

}  // namespace

/// The mailbox between one piece of work and its Job. The worker touches no Qt object: it rings a file
/// descriptor that the Job's event loop watches.
class Job::Flight {
 public:
  struct Mail {
    std::optional<Progress> progress;
    std::vector<std::pair<int, LossTerms>> epochs;
    std::optional<Result> preview;
    bool ended = false;
    bool done = false;
    std::string error;
  };

  Flight() : bell_(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {
    if (bell_ < 0) throw Error("Too many files are open to start more work. Close some, and try again.");
  }
  ~Flight() { close(bell_); }
  Flight(const Flight&) = delete;
  Flight& operator=(const Flight&) = delete;

  void listen(const std::function<void()>& deliver) {
    notifier_ = new QSocketNotifier(bell_, QSocketNotifier::Read);
    QObject::connect(notifier_, &QSocketNotifier::activated, deliver);
    pause_ = new QTimer(notifier_);
    pause_->setSingleShot(true);
    pause_->callOnTimeout([this] { notifier_->setEnabled(true); });
  }

  /// Lets mail pile up for a moment, so that drawing progress takes little from the work.
  void pause() {
    notifier_->setEnabled(false);
    pause_->start(30);
  }

  void abandon() {
    stop_.request_stop();
    pause_->stop();
    notifier_->setEnabled(false);
    notifier_->deleteLater();
  }

  Mail collect() {
    const std::scoped_lock lock(mutex_);
    eventfd_t rings = 0;
    eventfd_read(bell_, &rings);
    rung_ = false;
    return std::exchange(mail_, {});
  }

  void fly(const std::function<void(const Monitor&)>& work, bool previews) {
    Monitor monitor{.stop = stop_.get_token()};
    monitor.onProgress = [this](const Progress& now) { post([&](Mail& mail) { mail.progress = now; }); };
    monitor.onEpoch = [this](int epoch, LossTerms terms) {
      post([&](Mail& mail) { mail.epochs.emplace_back(epoch, terms); });
    };
    if (previews) {
      monitor.onPreview = [this](Result now) { post([&](Mail& mail) { mail.preview = std::move(now); }); };
    }
    bool done = false;
    std::string error;
    try {
      work(monitor);
      done = true;
    } catch (const Stopped&) {
      done = false;
    } catch (const std::bad_alloc&) {
      error = "There is not enough memory. Close other programs, or choose less data.";
    } catch (const std::exception& failure) {
      error = failure.what();
    }
    post([&](Mail& mail) {
      mail.ended = true;
      mail.done = done;
      mail.error = std::move(error);
    });
  }

 private:
  void post(const auto& write) {
    const std::scoped_lock lock(mutex_);
    write(mail_);
    if (!std::exchange(rung_, true)) eventfd_write(bell_, 1);
  }

  int bell_;
  QSocketNotifier* notifier_ = nullptr;
  QTimer* pause_ = nullptr;
  std::stop_source stop_;
  std::mutex mutex_;
  Mail mail_;
  bool rung_ = false;
};

Job::Job() = default;

Job::~Job() {
  if (flight_) flight_->abandon();
}

void Job::stop() {
  if (flight_) finish(false, {});
}

void Job::finish(bool done, std::string error) {
  std::exchange(flight_, nullptr)->abandon();
  std::exchange(end_, nullptr)(done, std::move(error));
}

void Job::launch(std::function<void(const Monitor&)> work, Ending end) {
  while (flight_) stop();  // The earlier ending may itself start work.
  flight_ = std::make_shared<Flight>();
  end_ = std::move(end);
  flight_->listen([this] {
    const std::shared_ptr<Flight> flight = flight_;
    Flight::Mail mail = flight->collect();
    // Any callback may stop or restart this job.
    const auto current = [&] { return flight_ == flight; };
    for (const auto& [epoch, terms] : mail.epochs) {
      if (current() && onEpoch) onEpoch(epoch, terms);
    }
    if (current() && mail.progress && onProgress) onProgress(*mail.progress);
    if (current() && mail.preview && !mail.done) onPreview(std::move(*mail.preview));
    if (current()) mail.ended ? finish(mail.done, std::move(mail.error)) : flight->pause();
  });

  JobThreads& threads = jobThreads();
  const std::scoped_lock starting(threads.mutex);
  std::thread([flight = flight_, work = std::move(work), previews = bool(onPreview), &threads]() mutable {
    flight->fly(work, previews);
    work = nullptr;
    flight = nullptr;
    const std::scoped_lock ending(threads.mutex);
    --threads.count;
    threads.ended.notify_all();
  }).detach();
  ++threads.count;
}

void Job::waitForAll() {
  JobThreads& threads = jobThreads();
  std::unique_lock lock(threads.mutex);
  threads.ended.wait(lock, [&] { return threads.count == 0; });
}

}  // namespace escm
