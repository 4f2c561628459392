#pragma once

#include <QCache>
#include <QImage>
#include <memory>

#include "core/io/video/frame_source.h"
#include "ui/model/session.h"

namespace escm::ui {

QImage imageOf(const io::Frame& frame);

/// Gives the frame of the tracks' video at each step; a null image if the data has no video that matches.
std::function<QImage(int step)> videoUnder(const Dataset& dataset, const Monitor& monitor);

/// Keeps the workspace's backdrop in step with time: the video's frame, else a preview that matches. It
/// decodes off the UI thread, one frame ahead.
class Backdrop : public QObject {
 public:
  explicit Backdrop(Session& session);

  /// Whether the present step's picture is still on its way.
  bool busy() const;

 private:
  void align();
  void follow();

  Session& session_;
  Job job_;
  bool aligning_ = false;
  std::shared_ptr<io::FrameSource> video_;
  /// Costs are in kilobytes.
  QCache<int, QImage> frames_{256 * 1024};
};

}  // namespace escm::ui
