#include "ui/plot/figure.h"

#include <QApplication>
#include <QLoggingCategory>
#include <array>
#include <clocale>
#include <optional>
#include <string>

#include "ui/plot/figure_picture.h"

namespace escm::ui {

void writeFigure(const std::filesystem::path& file, const Dataset& dataset,
                 const std::vector<const Result*>& results, const Look& look) {
  const PictureFormat format = pictureFormatOf(file);
  std::array<std::string, 3> words{"escm", "-platform", "offscreen"};
  std::array arguments{words[0].data(), words[1].data(), words[2].data()};
  auto count = static_cast<int>(arguments.size());
  std::optional<QApplication> application;
  if (!QCoreApplication::instance()) {
    // A desktop's theme plug-in would look for a display, and Qt takes on the user's way of writing numbers.
    const std::string locale = std::setlocale(LC_ALL, nullptr);
    QApplication::setDesktopSettingsAware(false);
    qunsetenv("QT_QPA_PLATFORMTHEME");
    // Qt's remarks on a missing desktop session mean nothing here.
    QLoggingCategory::setFilterRules("default.warning=false");
    application.emplace(count, arguments.data());
    std::setlocale(LC_ALL, locale.c_str());
  }
  savePicture(figurePicture(format, dataset, results, look), file);
}

}  // namespace escm::ui
