#include "ui/window/documents.h"

#include <QFileInfo>
#include <QMessageBox>
#include <QPushButton>
#include <algorithm>
#include <mutex>
#include <set>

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

/// The thread that saves also uses it.
class Documents::KnownStates {
 public:
  void add(const std::string& file, std::uint64_t checksum) {
    const std::scoped_lock lock(mutex_);
    states_.emplace(file, checksum);
  }

  /// Whether saving over the file would lose nothing that this window has not seen.
  bool cover(const std::string& file) {
    const std::uint64_t checksum = workspaceChecksum(file);
    const std::scoped_lock lock(mutex_);
    return checksum == 0 || states_.contains({file, checksum});
  }

 private:
  std::mutex mutex_;
  std::set<std::pair<std::string, std::uint64_t>> states_;
};

Documents::Documents(Session& session, Writer& writer, QWidget* window)
    : session_(session),
      writer_(writer),
      window_(window),
      opening_(session.activity()),
      known_(std::make_shared<KnownStates>()) {}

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
          openWorkspace(request.inputs.front(),
                        [this, file = absoluteInput(request.inputs.front())](std::uint64_t checksum) {
                          known_->add(file, checksum);
                          markSaved(file, session_.revision());
                        });
        } else if (brought.grid && grids == Grids::Ask) {
          chooseGrid(request);
        } else if (!brought.sequences.empty()) {
          session_.openCollection(brought.sequences, request, [this, request] {
            rememberRecent(request.inputs);
            session_.workspace().setActiveView("Benchmark");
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

void Documents::openWorkspace(const std::string& file, const std::function<void(std::uint64_t)>& opened) {
  using Read = std::pair<std::uint64_t, SavedWork>;
  const auto restore = [this, opened](const Outcome<Read>& outcome) {
    if (!outcome.error.empty()) session_.onNotice({.text = outcome.error});
    if (!outcome.value) return;
    // Runs may end while inputs are being read, and the user has not agreed to lose those.
    const auto confirm = [this](const std::function<void()>& replace) {
      session_.revision() == abandonedRevision_ ? replace() : askToLeave(replace);
    };
    session_.restore(outcome.value->second, confirm,
                     [opened, checksum = outcome.value->first] { opened(checksum); });
  };
  askToLeave([this, file, restore] {
    abandonedRevision_ = session_.revision();
    opening_.start(
        "Opening " + std::filesystem::path(file).filename().string(),
        // The checksum is read first, so a save in between can only lead to one question too many.
        [file](const Monitor&) {
          return Read{workspaceChecksum(file), readWorkspace(file)};
        },
        restore);
  });
}

void Documents::recover(const std::string& copy, const std::function<void()>& recovered) {
  openWorkspace(copy, [this, recovered](std::uint64_t) {
    file_.clear();
    savedRevision_ = -1;
    recovered();
    onSaved();
  });
}

bool Documents::unsaved() const {
  return session_.revision() != savedRevision_ && session_.log().hasWork();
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
  if (file_.empty()) {
    saveAs(saved);
  } else if (known_->cover(file_)) {
    saveTo(file_, saved);
  } else {
    askToReplace(saved);
  }
}

void Documents::askToReplace(const std::function<void()>& saved) {
  auto* box =
      new QMessageBox(QMessageBox::NoIcon, "Changed elsewhere",
                      QFileInfo(toQt(file_)).fileName() + " has been saved elsewhere since you opened it.",
                      QMessageBox::Cancel, window_);
  box->setTextFormat(Qt::PlainText);
  box->setInformativeText("Replacing it loses what the other window or program saved.");
  box->setAttribute(Qt::WA_DeleteOnClose);
  QPushButton* keepBoth = box->addButton("Save &as…", QMessageBox::AcceptRole);
  box->setDefaultButton(keepBoth);
  connect(
      keepBoth, &QPushButton::clicked, this, [this, saved] { saveAs(saved); }, Qt::QueuedConnection);
  connect(box->addButton("&Replace", QMessageBox::DestructiveRole), &QPushButton::clicked, this,
          [this, saved, checksum = workspaceChecksum(file_)] {
            known_->add(file_, checksum);
            saveTo(file_, saved);
          });
  box->open();
}

void Documents::saveAs(const std::function<void()>& saved) {
  const std::string name =
      file_.empty() ? session_.log().current().name : std::filesystem::path(file_).stem().string();
  askToSave(window_, "Save the workspace", toQt(name), {"Workspace (*" + toQt(kWorkspaceExtension) + ')'},
            [this, saved](const std::string& file) {
              // The dialog has asked about a file that is there.
              known_->add(file, workspaceChecksum(file));
              saveTo(file, saved);
            });
}

void Documents::saveTo(const std::string& file, const std::function<void()>& saved) {
  writer_.write(
      file,
      [file, work = session_.work(), known = known_](const Monitor&) {
        known->add(file, writeWorkspace(file, work));
        // The writer has yet to put it in place.
        if (!known->cover(file))
          throw Error("{} has just been saved elsewhere. Save again to choose which to keep.", file);
      },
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
