#pragma once

#include <QImage>
#include <QPainter>
#include <QPicture>
#include <filesystem>
#include <functional>
#include <variant>

namespace escm::ui {

enum class PictureFormat { Png, Pdf };

/// Pixels, or the recorded drawing of a PDF. Pictures are drawn on the UI thread, and saved on any.
using Picture = std::variant<QImage, QPicture>;

/// By the extension; throws UsageError for any but .png and .pdf.
PictureFormat pictureFormatOf(const std::filesystem::path& file);

/// Has `paint` fill a page of this size, in units of 1/96 inch.
Picture paintPicture(PictureFormat format, QSize size, double scale,
                     const std::function<void(QPaintDevice&)>& paint);

/// The file appears whole or not at all. Throws Error.
void savePicture(const Picture& picture, const std::filesystem::path& file);

bool paintsVectors(const QPainter& painter);

/// Pixels of the device to each unit that the painter draws in.
double deviceScale(const QPainter& painter);

/// A transparent image of this size in a painter's units.
QImage clearImage(QSizeF size, double scale);

}  // namespace escm::ui
