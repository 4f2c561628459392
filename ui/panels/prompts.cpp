#include "ui/panels/prompts.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>
#include <QRegularExpression>
#include <QSettings>

namespace escm::ui {
namespace {

QFileDialog* fileDialog(QWidget* parent, const QString& title, const QStringList& filters,
                        PathsChosen chosen) {
  auto* dialog = new QFileDialog(parent->window(), title, QSettings().value("folder").toString());
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setNameFilters(filters);
  QObject::connect(dialog, &QDialog::accepted, parent, [dialog, chosen = std::move(chosen)] {
    QSettings().setValue("folder", dialog->directory().absolutePath());
    std::vector<std::string> paths;
    for (const QString& path : dialog->selectedFiles()) paths.push_back(path.toStdString());
    if (!paths.empty()) chosen(std::move(paths));
  });
  return dialog;
}

}  // namespace

void askToOpen(QWidget* parent, const QString& title, Pick pick, const QStringList& filters,
               PathsChosen chosen) {
  QFileDialog* dialog = fileDialog(parent, title, filters, std::move(chosen));
  dialog->setFileMode(pick == Pick::Folder  ? QFileDialog::Directory
                      : pick == Pick::Files ? QFileDialog::ExistingFiles
                                            : QFileDialog::ExistingFile);
  dialog->open();
}

void askToSave(QWidget* parent, const QString& title, const QString& suggestedName,
               const QStringList& filters, std::function<void(std::string)> chosen) {
  QFileDialog* dialog = fileDialog(
      parent, title, filters, [chosen = std::move(chosen)](const auto& paths) { chosen(paths.front()); });
  dialog->setAcceptMode(QFileDialog::AcceptSave);
  const auto takeSuffix = [dialog](const QString& filter) {
    dialog->setDefaultSuffix(filter.section("*.", 1).chopped(1));
  };
  takeSuffix(filters.front());
  QObject::connect(dialog, &QFileDialog::filterSelected, takeSuffix);
  dialog->selectFile(suggestedName.simplified()
                         .toLower()
                         .replace(QRegularExpression(R"([\s/\\:*?"<>|.,()+]+)"), "-")
                         .remove(QRegularExpression("-$")) +
                     '.' + dialog->defaultSuffix());
  dialog->open();
}

void askToConfirm(QWidget* parent, const QString& question, const QString& verb,
                  std::function<void()> agreed) {
  auto* box = new QMessageBox(QMessageBox::NoIcon, verb, question, QMessageBox::Cancel, parent->window());
  box->setAttribute(Qt::WA_DeleteOnClose);
  QObject::connect(box->addButton(verb, QMessageBox::AcceptRole), &QPushButton::clicked, parent,
                   std::move(agreed));
  box->open();
}

}  // namespace escm::ui
