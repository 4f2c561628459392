#include "ui/plot/picture.h"

#include <QBuffer>
#include <QPaintEngine>
#include <QPdfWriter>

#include "core/base/atomic_file.h"
#include "core/base/errors.h"
#include "core/base/text.h"

namespace escm::ui {
namespace {

constexpr int kPageUnitsPerInch = 96;

void writePdf(QPicture drawing, QIODevice& file) {
  file.open(QIODevice::WriteOnly);
  QPdfWriter writer(&file);
  writer.setCreator("ESCM Studio " ESCM_VERSION);
  writer.setResolution(kPageUnitsPerInch);
  const QSizeF inches = QSizeF(drawing.boundingRect().size()) / kPageUnitsPerInch;
  writer.setPageSize(QPageSize(inches, QPageSize::Inch, {}, QPageSize::ExactMatch));
  writer.setPageMargins({});
  QPainter painter(&writer);
  // Playing a recording scales it from the screen's resolution to the page's, which is undone here.
  painter.scale(1.0 * drawing.logicalDpiX() / kPageUnitsPerInch,
                1.0 * drawing.logicalDpiY() / kPageUnitsPerInch);
  drawing.play(&painter);
}

}  // namespace

PictureFormat pictureFormatOf(const std::filesystem::path& file) {
  const std::string extension = lowerCase(file.extension().string());
  if (extension == ".png") return PictureFormat::Png;
  if (extension == ".pdf") return PictureFormat::Pdf;
  throw UsageError("{}: a picture's name must end in .png or .pdf.", file.string());
}

Picture paintPicture(PictureFormat format, QSize size, double scale,
                     const std::function<void(QPaintDevice&)>& paint) {
  if (format == PictureFormat::Png) {
    QImage image = clearImage(size, scale);
    paint(image);
    image.setDotsPerMeterX(qRound(scale * kPageUnitsPerInch / 0.0254));
    image.setDotsPerMeterY(image.dotsPerMeterX());
    return image;
  }
  QPicture drawing;
  paint(drawing);
  drawing.setBoundingRect({QPoint(), size});
  return drawing;
}

void savePicture(const Picture& picture, const std::filesystem::path& file) {
  QBuffer bytes;
  if (const auto* image = std::get_if<QImage>(&picture)) {
    // Qt's quality 80 is zlib's level 1, which is several times quicker and hardly larger on flat colours.
    if (!image->convertToFormat(QImage::Format_RGB32).save(&bytes, "PNG", 80)) {
      throw Error("{}: the picture is too large to encode.", file.string());
    }
  } else {
    writePdf(std::get<QPicture>(picture), bytes);
  }
  saveBytes(file, {bytes.data().constData(), static_cast<std::size_t>(bytes.size())});
}

bool paintsVectors(const QPainter& painter) {
  return painter.paintEngine()->type() == QPaintEngine::Picture;
}

double deviceScale(const QPainter& painter) {
  return painter.deviceTransform().m11();
}

QImage clearImage(QSizeF size, double scale) {
  QImage image((size * scale).toSize(), QImage::Format_ARGB32_Premultiplied);
  image.setDevicePixelRatio(scale);
  image.fill(Qt::transparent);
  return image;
}

}  // namespace escm::ui
