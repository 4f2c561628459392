#include "ui/kinds/images/filters_view.h"
#include "ui/views/kind_interface.h"

namespace escm::ui {

KindInterface interfaceFor(const ImageGeometry& /*geometry*/) {
  return {.views = {{"Filters", "What has the network learned to look for?", {}, makeFiltersView}},
          .firstView = "Training",
          .makeScene = nullptr,
          .chooser = {},
          .drawsSections = false,
          .choosesAxes = false,
          .pointTitle = nullptr,
          .secondChannel = nullptr,
          .resultFormats = {kCsvFormat, kMatFormat, kJsonFormat}};
}

}  // namespace escm::ui
