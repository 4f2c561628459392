#include "ui/window/playback_video.h"

#include <QCoreApplication>
#include <algorithm>
#include <future>

#include "core/io/video/video_writer.h"
#include "ui/kinds/tracks/backdrop.h"
#include "ui/model/playback.h"
#include "ui/plot/pane_plot.h"
#include "ui/views/general/plot_view.h"

namespace escm::ui {
namespace {

constexpr QSize kRecordedPane{720, 600};

/// Panes of the recording's own. They are widgets, so they live and draw on the UI thread.
class RecordedPanes {
 public:
  explicit RecordedPanes(const Workspace& workspace) {
    for (const Side side : kSides) {
      PanePlot& plot = plots_.at(static_cast<std::size_t>(side));
      plot.resize(kRecordedPane);
      plot.setContent(contentOf(workspace, side));
      plot.setZoom(workspace.viewport().value_or(QRectF()));
    }
  }

  QImage draw(int step, const QImage& videoFrame) {
    QImage image(2 * kRecordedPane.width(), kRecordedPane.height(), QImage::Format_RGB32);
    QPainter painter(&image);
    for (PanePlot& plot : plots_) {
      PaneContent content = plot.content();
      content.step = step;
      if (!videoFrame.isNull()) content.backdrop = videoFrame;
      plot.setContent(std::move(content));
      painter.drawImage(QRect({}, kRecordedPane), std::get<QImage>(plot.picture(PictureFormat::Png, 1)));
      painter.translate(kRecordedPane.width(), 0);
    }
    return image;
  }

 private:
  std::array<PanePlot, 2> plots_;
};

io::Frame recordedFrame(const std::weak_ptr<RecordedPanes>& panes, int step, const QImage& videoFrame,
                        const Monitor& monitor) {
  const auto promise = std::make_shared<std::promise<QImage>>();
  std::future<QImage> drawn = promise->get_future();
  QMetaObject::invokeMethod(
      qApp,
      [=] {
        if (const auto alive = panes.lock()) promise->set_value(alive->draw(step, videoFrame));
      },
      Qt::QueuedConnection);
  while (drawn.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) monitor.checkStop();
  const QImage image = drawn.get().convertToFormat(QImage::Format_RGB888);
  static_assert(2 * kRecordedPane.width() % 4 == 0, "A QImage pads other rows.");
  return {image.width(), image.height(), {image.constBits(), image.constBits() + image.sizeInBytes()}};
}

}  // namespace

void writePlayback(Writer& writer, const Workspace& workspace, const std::string& file) {
  const auto panes = std::make_shared<RecordedPanes>(workspace);
  writer.write(
      file,
      [file, dataset = workspace.dataset(), stops = playbackStops(workspace),
       pace = stopsPerSecond(workspace), weakPanes = std::weak_ptr(panes)](const Monitor& monitor) {
        const auto backdropAt = videoUnder(*dataset, monitor);
        const auto frameAt = [&](int stop) {
          return recordedFrame(weakPanes, stops[stop], backdropAt(stops[stop]), monitor);
        };
        io::writeVideo(file, static_cast<int>(stops.size()), pace, frameAt, monitor);
      },
      [panes] { /* Holds the panes on the UI thread until the file is written. */ });
}

}  // namespace escm::ui
