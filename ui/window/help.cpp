#include "ui/window/help.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QMessageBox>

#include "ui/panels/widgets.h"

namespace escm::ui {

void showShortcuts(QWidget* window, const QList<QAction*>& actions) {
  QList<std::pair<QString, QString>> rows;
  for (const QAction* action : actions) {
    rows.append(
        {action->shortcut().toString(QKeySequence::NativeText), action->text().remove('&').remove("…")});
  }
  rows.append({{"Wheel", "Zoom both panes"},
               {"Right drag", "Pan"},
               {"Shift+drag", "Select points"},
               {"Click", "Pick a point, and see what expresses it"},
               {"Double click", "Zoom to fit; in the legend, rename"}});

  auto* dialog = new QDialog(window);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle("Keys and mouse");
  auto* grid = boxLayout<QGridLayout>(dialog, {20, 16, 20, 12}, 5);
  grid->setHorizontalSpacing(18);
  const int height = static_cast<int>(rows.size() + 1) / 2;
  for (int row = 0; row < rows.size(); ++row) {
    auto* keys = new QLabel(rows[row].first);
    setRole(keys, "faint");
    grid->addWidget(keys, row % height, row / height * 2, Qt::AlignRight);
    grid->addWidget(new QLabel(rows[row].second), row % height, row / height * 2 + 1);
  }
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
  QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
  grid->addWidget(buttons, height, 0, 1, 4);
  dialog->show();
}

void showAbout(QWidget* window) {
  auto* box = new QMessageBox(QMessageBox::NoIcon, "About", "<b>ESCM Studio " ESCM_VERSION "</b>",
                              QMessageBox::Close, window);
  box->setInformativeText(
      "Evolutionary subspace clustering with LSTM-ESCM, beside CESM and other methods.\n\n"
      "Free software under the GNU GPL, version 3 or later. Built on Qt, QCustomPlot, VTK, Eigen, GDAL, "
      "FFmpeg and OpenCV. Land is from Natural Earth, colour maps are from cmocean, and the ocean demo's "
      "mean is from the Levitus climatology.");
  box->setAttribute(Qt::WA_DeleteOnClose);
  box->open();
}

}  // namespace escm::ui
