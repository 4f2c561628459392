#include "ui/model/jobs/job.h"

#include <QCoreApplication>
#include <QThread>
#include <new>
#include <utility>

#include "ui/model/jobs/job_link.h"

namespace escm::ui {
namespace {

constexpr const char* kJobThreadName = "escm job";

}  // namespace

Failure currentFailure() {
  try {
    throw;
  } catch (const Stopped&) {
    return {};
  } catch (const Error& failure) {
    return {failure.what(), failure.option()};
  } catch (const std::bad_alloc&) {
    return {"There is not enough memory. Close other programs, or choose less data."};
  } catch (const std::exception& failure) {
    return {failure.what()};
  }
}

Job::Job() {
  pause_.setSingleShot(true);
  pause_.callOnTimeout([this] { deliver(); });
}

Job::~Job() {
  if (link_) link_->requestStop();
}

void Job::stop() {
  if (link_) finish(false, {});
}

void Job::finish(bool done, Failure failure) {
  pause_.stop();
  std::exchange(link_, nullptr)->requestStop();
  std::exchange(end_, nullptr)(done, std::move(failure));
}

void Job::launch(std::function<void(const Monitor&)> work, Ending end) {
  while (link_) stop();  // The earlier ending may itself start work.
  const auto link = std::make_shared<JobLink>();
  QObject::connect(link.get(), &JobLink::updated, &pause_, [this] { deliver(); }, Qt::QueuedConnection);
  QThread* thread = QThread::create([link, work = std::move(work), previews = bool(onPreview)]() mutable {
    link->run(std::exchange(work, nullptr), previews);
  });
  thread->setParent(QCoreApplication::instance());
  thread->setObjectName(kJobThreadName);
  // The connection shares the link, so that this QObject is never destroyed on the worker's thread.
  QObject::connect(thread, &QThread::finished, thread, [thread, link] { thread->deleteLater(); });
  thread->start();
  if (!thread->isRunning() && !thread->isFinished()) {
    delete thread;
    link->run([](const Monitor&) { throw std::bad_alloc(); }, false);
  }
  link_ = link;
  end_ = std::move(end);
}

void Job::deliver() {
  const std::shared_ptr<JobLink> link = link_;
  std::optional<JobLink::Updates> updates = link && !pause_.isActive() ? link->take() : std::nullopt;
  if (!updates) return;
  pause_.start(30);
  // Any callback may stop or restart this job.
  const auto current = [&] { return link_ == link; };
  for (const auto& [epoch, terms] : updates->epochs) {
    if (current() && onEpoch) onEpoch(epoch, terms);
  }
  if (current() && updates->progress && onProgress) onProgress(*updates->progress);
  if (current() && updates->preview && !updates->done) onPreview(std::move(*updates->preview));
  if (current() && updates->ended) finish(updates->done, std::move(updates->failure));
}

void Job::waitForAll() {
  for (QThread* thread : QCoreApplication::instance()->findChildren<QThread*>(kJobThreadName)) thread->wait();
}

}  // namespace escm::ui
