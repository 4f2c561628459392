#include "ui/kinds/tracks/backdrop.h"

#include <algorithm>

#include "core/io/video/alignment.h"

namespace escm::ui {
namespace {

struct FoundPictures {
  io::Alignment alignment;
  std::shared_ptr<io::FrameSource> video;
  QImage preview;
};

FoundPictures findPictures(const Dataset& dataset) {
  FoundPictures found{io::alignPictures(dataset), nullptr, {}};
  if (found.alignment.videoMatches) {
    found.video = std::make_shared<io::FrameSource>(dataset.as<TrackGeometry>().video);
  } else if (found.alignment.previewStep) {
    found.preview = imageOf(io::FrameSource(dataset.as<TrackGeometry>().preview).frame(0));
  }
  return found;
}

}  // namespace

QImage imageOf(const io::Frame& frame) {
  return QImage(frame.rgb.data(), frame.width, frame.height, frame.width * 3, QImage::Format_RGB888)
      .convertToFormat(QImage::Format_RGB32);
}

std::function<QImage(int)> videoUnder(const Dataset& dataset, const Monitor& monitor) {
  const auto* tracks = std::get_if<TrackGeometry>(&dataset.geometry);
  if (!tracks || !io::alignPictures(dataset).videoMatches) return [](int) { return QImage(); };
  return [video = std::make_shared<io::FrameSource>(tracks->video, monitor),
          first = tracks->firstFrame](int step) { return imageOf(video->frame(first + step)); };
}

Backdrop::Backdrop(Session& session) : session_(session) {
  session.workspace().onChange(this, Change::Step, [this](Changes changes) {
    if (changes & Change::Data) align();
    follow();
  });
}

bool Backdrop::busy() const {
  return aligning_ || (job_.running() && !frames_.contains(session_.workspace().step()));
}

void Backdrop::align() {
  job_.stop();
  video_ = nullptr;
  frames_.clear();
  const std::shared_ptr<const Dataset> dataset = session_.workspace().dataset();
  const TrackGeometry* tracks = dataset ? std::get_if<TrackGeometry>(&dataset->geometry) : nullptr;
  if (!tracks || (tracks->video.empty() && tracks->preview.empty())) return;
  aligning_ = true;
  job_.start([dataset](const Monitor&) { return findPictures(*dataset); },
             [this](const Outcome<FoundPictures>& outcome) {
               aligning_ = false;
               if (!outcome.value) return;
               Workspace& workspace = session_.workspace();
               const io::Alignment& alignment = outcome.value->alignment;
               workspace.setYUp(session_.log().current().yUp.value_or(alignment.yUp));
               workspace.setBackdrop(outcome.value->preview);
               // Points sit on a still picture at one step only.
               if (alignment.previewStep && workspace.step() == 0) workspace.setStep(*alignment.previewStep);
               video_ = outcome.value->video;
               follow();
             });
}

void Backdrop::follow() {
  if (!video_) return;
  Workspace& workspace = session_.workspace();
  int wanted = workspace.step();
  if (const QImage* frame = frames_.object(wanted)) {
    workspace.setBackdrop(*frame);
    wanted = (wanted + 1) % workspace.dataset()->stepCount();
  }
  if (job_.running() || frames_.contains(wanted)) return;
  const int index = workspace.dataset()->as<TrackGeometry>().firstFrame + wanted;
  job_.start([video = video_, index](const Monitor&) { return imageOf(video->frame(index)); },
             [this, wanted](const Outcome<QImage>& outcome) {
               if (outcome.stopped()) return;
               const QImage frame = outcome.value.value_or(QImage());
               // However large the frames, the present one and the next fit together.
               frames_.insert(wanted, new QImage(frame),
                              std::min(frame.sizeInBytes() / 1024, frames_.maxCost() / 4));
               follow();
             });
}

}  // namespace escm::ui
