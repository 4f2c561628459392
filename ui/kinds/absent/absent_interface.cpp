#include "ui/views/kind_interface.h"

namespace escm::ui {

KindInterface interfaceFor(const AbsentGeometry& /*geometry*/) {
  return {.views = {},
          .firstView = "Training",
          .makeScene = nullptr,
          .chooser = {},
          .drawsSections = false,
          .choosesAxes = false,
          .pointTitle = nullptr,
          .secondChannel = nullptr,
          .resultFormats = {kCsvFormat, kMatFormat}};
}

}  // namespace escm::ui
