#include "core/io/table/table_reader.h"
#include "ui/kinds/table/column_dialog.h"
#include "ui/views/kind_interface.h"

namespace escm::ui {
namespace {

void chooseColumns(const std::vector<std::string>& inputs, const Options& options, const QString& reason,
                   QWidget* window, const std::function<void(const Options&)>& chosen) {
  openChooser(new ColumnDialog(io::tableColumns(inputs.front()), options, reason, window), chosen);
}

}  // namespace

KindInterface interfaceFor(const TableGeometry& /*geometry*/) {
  return {.views = {},
          .firstView = "Training",
          .makeScene = nullptr,
          .chooser = {"Choose columns…", chooseColumns},
          .drawsSections = false,
          .choosesAxes = true,
          .pointTitle = nullptr,
          .secondChannel = [](const Dataset&) { return 1; },
          .resultFormats = {kCsvFormat, kMatFormat, kJsonFormat}};
}

}  // namespace escm::ui
