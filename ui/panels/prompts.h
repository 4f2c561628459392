#pragma once

#include <QStringList>
#include <QWidget>
#include <functional>
#include <string>
#include <vector>

// Each of these returns at once, so no event loop nests, and calls back only if the user agrees.
namespace escm::ui {

using PathsChosen = std::function<void(std::vector<std::string>)>;

enum class Pick { File, Files, Folder };

void askToOpen(QWidget* parent, const QString& title, Pick pick, const QStringList& filters,
               PathsChosen chosen);

/// Each filter names one extension, as "Figure (*.pdf)", which is added to a name that has none.
void askToSave(QWidget* parent, const QString& title, const QString& suggestedName,
               const QStringList& filters, std::function<void(std::string)> chosen);

void askToConfirm(QWidget* parent, const QString& question, const QString& verb,
                  std::function<void()> agreed);

}  // namespace escm::ui
