#include "ui/window/recent.h"

#include <QDir>
#include <QFileInfo>
#include <QSettings>

#include "core/io/input_file.h"
#include "ui/panels/widgets.h"

namespace escm::ui {

QString Recent::title() const {
  const QFileInfo first(toQt(request.inputs.front()));
  QString folder = first.path();
  if (folder.startsWith(QDir::homePath() + '/')) folder.replace(0, QDir::homePath().size(), "~");
  const QString others =
      request.inputs.size() > 1 ? QString(" and %1 more").arg(request.inputs.size() - 1) : "";
  return first.fileName() + others + "  —  " + folder;
}

std::vector<Recent> recentWork() {
  std::vector<Recent> recents;
  for (const QVariant& entry : QSettings().value("recent").toList()) {
    const QVariantMap fields = entry.toMap();
    Request request;
    for (const QString& input : fields["inputs"].toStringList())
      request.inputs.push_back(input.toStdString());
    try {
      for (const OptionSpec& option : optionTable()) {
        option.set(request.options, fields[toQt(option.name)].toString().toStdString());
      }
    } catch (const UsageError&) {
      continue;
    }
    if (!request.inputs.empty()) recents.push_back({std::move(request)});
  }
  return recents;
}

void rememberRecent(const std::vector<std::string>& inputs, const Selection& selection) {
  if (io::isDemoInput(inputs.front())) return;
  QStringList paths;
  for (const std::string& input : inputs) paths << QFileInfo(toQt(input)).absoluteFilePath();
  QVariantMap fields{{"inputs", paths}};
  Options options;
  options.selection = selection;
  for (const auto& [name, text] : changedOptions(options)) fields[toQt(name)] = toQt(text);

  QSettings settings;
  QVariantList entries = settings.value("recent").toList();
  entries.removeIf([&](const QVariant& entry) { return entry.toMap()["inputs"].toStringList() == paths; });
  entries.prepend(fields);
  settings.setValue("recent", entries.mid(0, 10));
}

}  // namespace escm::ui
