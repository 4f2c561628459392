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
#include "core/io/table/table_reader.h"
#include "core/io/workspace/workspace_file.h"
#include "core/methods/model_file.h"
#include "ui/panels/prompts.h"
#include "ui/panels/widgets.h"
#include "ui/window/recent.h"

namespace escm::ui {
namespace {

/// What some inputs are, judged off the UI thread because a folder may be large or far away.
struct Recognised {
  bool workspace = false;
  bool grid = false;
  std::vector<std::filesystem::path> sequences{};
};

Recognised recognise(const std::vector<std::string>& inputs) {
  if (io::isDemoInput(inputs.front()) || io::missingInput(inputs)) return {};
  if (std::ranges::any_of(inputs, [](const std::string& input) { return io::isWorkspaceFile(input); })) {
    if (inputs.size() > 1)
      throw Error("A workspace cannot be opened together with other files. Open it alone.");
    return {.workspace = true};
  }
  if (io::areGridInputs(inputs)) return {.grid = true};
  if (inputs.size() > 1 || !std::filesystem::is_directory(inputs.front())) return {};
  return {.sequences = io::labelledSequences(inputs.front())};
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
    const std::uint64_t checksum = io::workspaceChecksum(file);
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
  if (request.inputs.size() == 1 && first.extension() == core::kModelExtension) {
    applyModel(first);
    return;
  }
  opening_.start(
      "Opening " + first.filename().string(), [request](const Monitor&) { return recognise(request.inputs); },
      [this, request, grids](const Outcome<Recognised>& outcome) {
        if (!outcome.error.empty()) session_.tell({.text = outcome.error});
        if (!outcome.value) return;
        const Recognised& recognised = *outcome.value;
        if (recognised.workspace) {
          openWorkspace(request.inputs.front(),
                        [this, file = absoluteInput(request.inputs.front())](std::uint64_t checksum) {
                          known_->add(file, checksum);
                          markSaved(file, session_.revision());
                        });
        } else if (recognised.grid && grids == Grids::Ask) {
          choose(interfaceFor(GridGeometry()).chooser, request);
        } else if (!recognised.sequences.empty()) {
          Request first = request;
          first.collection.assign(recognised.sequences.begin(), recognised.sequences.end());
          first.inputs = {first.collection.front()};
          session_.open(first, [this, request] {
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
            {QString("Networks (*%1)").arg(core::kModelExtension), "All files (*)"},
            [this](const std::vector<std::string>& files) { applyModel(files.front()); });
}

void Documents::applyModel(const std::string& file) {
  if (!session_.workspace().dataset()) {
    session_.tell({.text = file + " is a saved network. Open the data first, then apply the network to it."});
    return;
  }
  const auto learns = [&](Side side) { return core::methodOf(session_.pane(side).options).hasNetwork; };
  const Side side = !learns(Side::Left) && learns(Side::Right) ? Side::Right : Side::Left;
  session_.setOption(side, optionNamed("model"), file);
  session_.showMethod(side, core::kLstmEscm);
}

void Documents::chooseData() {
  const Dataset& dataset = *session_.workspace().dataset();
  choose(interfaceOf(dataset).chooser, {dataset.inputs, session_.pane(Side::Left).options});
}

void Documents::choose(const Chooser& chooser, const Request& request, const std::string& reason) {
  chooser.open(
      request.inputs, request.options, toQt(reason), window_, [this, request](const Options& options) {
        const auto& open = session_.workspace().dataset();
        const Keep keep = open && open->inputs == request.inputs ? Keep::SettingsAndView : Keep::Nothing;
        session_.open({request.inputs, options, request.versus, keep},
                      [request, options] { rememberRecent(request.inputs, options.selection); });
      });
}

Remedy Documents::remedyFor(const Notice& notice) {
  const Request& request = notice.request;
  if (request.inputs.empty() || io::isDemoInput(request.inputs.front())) return {};
  if (const std::optional<std::string> missing = io::missingInput(request.inputs)) {
    return {"Locate…", [this, notice, lost = QFileInfo(toQt(*missing))] {
              askToOpen(window_, "Where is " + lost.fileName() + " now?",
                        lost.suffix().isEmpty() ? Pick::Folder : Pick::File, {}, [notice](const auto& found) {
                          notice.retry(io::relocated(notice.request.inputs, found.front()));
                        });
            }};
  }
  const bool grid = io::areGridInputs(request.inputs);
  // No choice mends a damaged grid: one helps if a choice was made, or if an option is at fault.
  const bool helps = grid ? request.options.selection != Selection() || !notice.option.empty()
                          : io::tableColumns(request.inputs.front()).size() > 1;
  if (!helps) return {};
  const Chooser chooser = (grid ? interfaceFor(GridGeometry()) : interfaceFor(TableGeometry())).chooser;
  return {chooser.caption, [this, chooser, notice] { choose(chooser, notice.request, notice.text); }};
}

void Documents::openWorkspace(const std::string& file, const std::function<void(std::uint64_t)>& opened) {
  using Read = std::pair<std::uint64_t, io::SavedWork>;
  const auto restore = [this, opened](const Outcome<Read>& outcome) {
    if (!outcome.error.empty()) session_.tell({.text = outcome.error});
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
        [file](const Monitor&) { return Read{io::workspaceChecksum(file), io::readWorkspace(file)}; },
        restore);
  });
}

void Documents::recover(const std::string& copy, const std::function<void()>& recovered) {
  openWorkspace(copy, [this, recovered](std::uint64_t) {
    file_.clear();
    savedRevision_ = -1;
    recovered();
    Q_EMIT savedStateChanged();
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
  connect(keepBoth, &QPushButton::clicked, this, [this, saved] { saveAs(saved); }, Qt::QueuedConnection);
  connect(box->addButton("&Replace", QMessageBox::DestructiveRole), &QPushButton::clicked, this,
          [this, saved, checksum = io::workspaceChecksum(file_)] {
            known_->add(file_, checksum);
            saveTo(file_, saved);
          });
  box->open();
}

void Documents::saveAs(const std::function<void()>& saved) {
  const std::string name =
      file_.empty() ? session_.log().current().name : std::filesystem::path(file_).stem().string();
  askToSave(window_, "Save the workspace", toQt(name), {"Workspace (*" + toQt(io::kWorkspaceExtension) + ')'},
            [this, saved](const std::string& file) {
              // The dialog has asked about a file that is there.
              known_->add(file, io::workspaceChecksum(file));
              saveTo(file, saved);
            });
}

void Documents::saveTo(const std::string& file, const std::function<void()>& saved) {
  writer_.write(
      file,
      [file, work = session_.work(), known = known_](const Monitor&) {
        known->add(file, io::writeWorkspace(file, work));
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
  Q_EMIT savedStateChanged();
}

}  // namespace escm::ui
