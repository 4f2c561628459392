#include "ui/window/documents.h"

#include <QFileInfo>
#include <QMessageBox>
#include <algorithm>

#include "core/io/benchmark.h"
#include "core/io/grid/grid_summary.h"
#include "core/io/input_file.h"
#include "core/io/model_file.h"
#include "core/io/table/table_reader.h"
#include "core/io/workspace/workspace_file.h"
#include "ui/ocean/open_dialog.h"
#include "ui/panels/column_dialog.h"
#include "ui/panels/prompts.h"
#include "ui/panels/widgets.h"
#include "ui/window/recent.h"

namespace escm {
namespace {

/// What was brought, judged off the UI thread because a folder may be large or far away.
struct Brought {
  bool workspace = false;
  bool grid = false;
  std::vector<std::filesystem::path> sequences{};
};

Brought recognise(const std::vector<std::string>& inputs) {
  if (isDemoInput(inputs.front()) || missingInput(inputs)) return {};
  if (std::ranges::any_of(inputs, [](const std::string& input) { return isWorkspaceFile(input); })) {
    if (inputs.size() > 1)
      throw Error("A workspace cannot be opened together with other files. Open it alone.");
    return {.workspace = true};
  }
  if (areGridInputs(inputs)) return {.grid = true};
  if (inputs.size() > 1 || !std::filesystem::is_directory(inputs.front())) return {};
  return {.sequences = labelledSequences(inputs.front())};
}

template <typename Dialog>
void chooseWith(Dialog* dialog, Session& session, const Request& request) {
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  QObject::connect(dialog, &QDialog::accepted, [dialog, &session, request] {
    const Request chosen{request.inputs, dialog->options(), request.versus};
    session.choose(chosen, [chosen] { rememberRecent(chosen.inputs, chosen.options.selection); });
  });
  dialog->open();
}

}  // namespace

Documents::Documents(Session& session, Writer& writer, QWidget* window)
    : session_(session), writer_(writer), window_(window), opening_(session.activity()) {}

void Documents::open(const Request& request, Grids grids) {
  if (request.inputs.empty()) return;
  const std::filesystem::path first = request.inputs.front();
  if (request.inputs.size() == 1 && first.extension() == kModelExtension) {
    applyModel(first);
    return;
  }
  opening_.start(
      "Opening " + first.filename().string(), [request](const Monitor&) { return recognise(request.inputs); },
      [this, request, grids](const Outcome<Brought>& outcome) {
        if (!outcome.error.empty()) session_.onNotice({.text = outcome.error});
        if (!outcome.value) return;
        const Brought& brought = *outcome.value;
        if (brought.workspace) {
          askToLeave([this, file = request.inputs.front()] { openWorkspace(file); });
        } else if (brought.grid && grids == Grids::Ask) {
          chooseGrid(request);
        } else if (!brought.sequences.empty()) {
          session_.open({{brought.sequences.front()}, request.options, request.versus},
                        [this, request, brought] {
                          rememberRecent(request.inputs);
                          onCollection(brought.sequences);
                        });
        } else {
          session_.open(request, [request] { rememberRecent(request.inputs, request.options.selection); });
        }
      });
}

void Documents::askForFiles() {
  askToOpen(window_, "Open data or a workspace", Pick::Files,
            {"All files (*)", "Workspaces (*.escm)", "Tracks and images (*.mat)",
             "Grids (*.nc *.nc.gz *.nc4 *.cdf)", "Tables (*.csv *.tsv *.txt)",
             "Video (*.avi *.mp4 *.mov *.mkv *.webm)"},
            [this](std::vector<std::string> files) { open({std::move(files)}, Grids::Ask); });
}

void Documents::askForFolder() {
  askToOpen(window_, "Open a folder of sequences, grids, frames or images", Pick::Folder, {},
            [this](std::vector<std::string> folders) { open({std::move(folders)}, Grids::Ask); });
}

void Documents::askForModel() {
  askToOpen(window_, "Apply a saved network", Pick::File,
            {QString("Networks (*%1)").arg(kModelExtension), "All files (*)"},
            [this](const std::vector<std::string>& files) { applyModel(files.front()); });
}

void Documents::applyModel(const std::string& file) {
  if (!session_.workspace().dataset()) {
    session_.onNotice(
        {.text = file + " is a saved network. Open the data first, then apply the network to it."});
    return;
  }
  const auto learns = [&](Side side) { return session_.pane(side).options.method == "lstm-escm"; };
  const Side side = !learns(Side::Left) && learns(Side::Right) ? Side::Right : Side::Left;
  session_.setOption(side, optionNamed("model"), file);
  session_.showMethod(side, "lstm-escm");
}

void Documents::chooseData() {
  const Dataset& dataset = *session_.workspace().dataset();
  const Request request{dataset.inputs, session_.pane(Side::Left).options};
  dataset.grid() ? chooseGrid(request) : chooseColumns(request, {});
}

void Documents::chooseGrid(const Request& request) {
  chooseWith(new OceanDialog(request.inputs, request.options, window_), session_, request);
}

void Documents::chooseColumns(const Request& request, const std::string& reason) {
  chooseWith(new ColumnDialog(tableColumns(request.inputs.front()), request.options, toQt(reason), window_),
             session_, request);
}

Remedy Documents::remedyFor(const Notice& notice) {
  const Request& request = notice.request;
  if (request.inputs.empty() || isDemoInput(request.inputs.front())) return {};
  if (const std::optional<std::string> missing = missingInput(request.inputs)) {
    return {"Locate…", [this, notice, lost = QFileInfo(toQt(*missing))] {
              askToOpen(window_, "Where is " + lost.fileName() + " now?",
                        lost.suffix().isEmpty() ? Pick::Folder : Pick::File, {}, [notice](const auto& found) {
                          notice.retry(relocated(notice.request.inputs, found.front()));
                        });
            }};
  }
  if (areGridInputs(request.inputs)) {
    // No choice mends a damaged file: one helps if a choice was made, or if the message names an option.
    if (request.options.selection == Selection() && notice.text.find("--") == std::string::npos) return {};
    return {"Choose region, level, dates…", [this, request] { chooseGrid(request); }};
  }
  if (tableColumns(request.inputs.front()).size() < 2) return {};
  return {"Choose columns…", [this, notice] { chooseColumns(notice.request, notice.text); }};
}

void Documents::openWorkspace(const std::string& file) {
  opening_.start(
      "Opening " + std::filesystem::path(file).filename().string(),
      [file](const Monitor&) { return readWorkspace(file); },
      [this, file](const Outcome<SavedWork>& outcome) {
        if (!outcome.error.empty()) session_.onNotice({.text = outcome.error});
        if (!outcome.value) return;
        // Runs may end while inputs are being read or looked for, and the user has not agreed to lose those.
        const auto confirm = [this, agreed = session_.revision()](const std::function<void()>& replace) {
          session_.revision() == agreed ? replace() : askToLeave(replace);
        };
        session_.restore(*outcome.value, confirm, [this, file](bool asSaved) {
          markSaved(std::filesystem::absolute(file), asSaved ? session_.revision() : -1);
        });
      });
}

bool Documents::unsaved() const {
  return session_.revision() != savedRevision_ && session_.log().hasRuns();
}

void Documents::askToLeave(const std::function<void()>& leave) {
  if (!unsaved()) {
    leave();
    return;
  }
  auto* box =
      new QMessageBox(QMessageBox::NoIcon, "Unsaved results", "Save your results as a workspace first?",
                      QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, window_);
  box->setInformativeText("A workspace opens again without recomputing.");
  box->button(QMessageBox::Discard)->setText("&Discard");
  box->setDefaultButton(QMessageBox::Save);
  box->setAttribute(Qt::WA_DeleteOnClose);
  connect(
      box, &QDialog::finished, this,
      [this, leave](int answer) {
        if (answer == QMessageBox::Save) save(leave);
        if (answer == QMessageBox::Discard) leave();
      },
      Qt::QueuedConnection);
  box->open();
}

void Documents::save(const std::function<void()>& saved) {
  file_.empty() ? saveAs(saved) : saveTo(file_, saved);
}

void Documents::saveAs(const std::function<void()>& saved) {
  const std::string name =
      file_.empty() ? session_.log().current().name : std::filesystem::path(file_).stem().string();
  askToSave(window_, "Save the workspace", toQt(name), {"Workspace (*" + toQt(kWorkspaceExtension) + ')'},
            [this, saved](const std::string& file) { saveTo(file, saved); });
}

void Documents::saveTo(const std::string& file, const std::function<void()>& saved) {
  writer_.write(
      file, [file, work = session_.work()](const Monitor&) { writeWorkspace(file, work); },
      [this, file, saved, revision = session_.revision()] {
        markSaved(file, revision);
        if (saved) saved();
      });
}

void Documents::markSaved(const std::string& file, int revision) {
  file_ = file;
  savedRevision_ = revision;
  rememberRecent({file});
  onSaved();
}

}  // namespace escm
