#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "core/io/input_stamp.h"
#include "ui/model/session.h"
#include "ui/model/view_state.h"

namespace escm::ui {

Session::Session() {
  for (const Side side : kSides) {
    state(side).job.onEpoch = [this, side](int, LossTerms terms) { workspace_.addLiveLoss(side, terms); };
    state(side).job.onPreview = [this, side](Result result) {
      state(side).preview = coloured(side, std::move(result));
      present();
    };
  }
  workspace_.onChange(this, Change::Names, [this](Changes) { keepNames(); });
}

void Session::loadAgain(const io::Source& source, const io::KeptRun* run, const Use& use) {
  loading_.start(
      source.name,
      [source, run = run ? *run : io::KeptRun()](const Monitor& monitor) {
        return readAgain(source, run, monitor);
      },
      [this, use](const Outcome<Loaded>& outcome) {
        if (outcome.value) use(*outcome.value);
        if (!outcome.error.empty()) tell({.text = outcome.error});
      });
}

void Session::offerToLocate(const std::string& problem) {
  if (problem.empty()) return;
  Request request{log_.current().inputs};
  request.options.selection = log_.current().selection;
  const auto retry = [this, request](std::vector<std::string> inputs) {
    load({std::move(inputs), request.options}, log_.current().followed, [this](const Loaded& loaded) {
      ++revision_;
      adopt(work(), loaded);
    });
  };
  tell({.kind = Notice::Kind::Warning, .text = problem, .request = request, .retry = retry});
}

std::vector<std::string> Session::watchedFiles() const {
  if (!workspace_.dataset()) return {};
  std::vector<std::string> files = workspace_.dataset()->inputs;
  for (const SideState& side : sides_) {
    if (side.choice.options.model) files.push_back(*side.choice.options.model);
    if (const auto& classes = side.choice.options.selection.classFile) files.push_back(*classes);
  }
  return files;
}

void Session::lookAtFiles() {
  const std::shared_ptr<const Dataset> dataset = workspace_.dataset();
  if (!dataset) return;
  const bool known = std::exchange(inputsChanged_, io::changedSince(workspace_.stamp(), dataset->inputs));
  Q_EMIT resultsChanged();
  if (known || !inputsChanged_) return;
  tell({Notice::Kind::Warning, dataset->name + " has changed since it was read. Run reads it again."});
}

void Session::whenCurrent(const std::function<void()>& act) {
  lookAtFiles();
  if (inputsChanged_ || selectionChanged() || !core::kindOf(*workspace_.dataset()).hasValues) {
    open(
        {.inputs = log_.current().inputs, .options = pane(Side::Left).options, .keep = Keep::SettingsAndView},
        act);
  } else {
    act();
  }
}

void Session::load(const Request& request, const io::FollowedTracks& kept, const Use& use) {
  loading_.start(
      std::filesystem::path(request.inputs.front()).filename(),
      [request, kept](const Monitor& monitor) {
        return readData(request.inputs, request.options.selection, kept, monitor);
      },
      [this, request, kept, use](const Outcome<Loaded>& outcome) {
        if (outcome.value) use(*outcome.value);
        if (outcome.error.empty()) return;
        tell({.text = outcome.error,
              .option = outcome.option,
              .request = request,
              .retry = [this, request, kept, use](std::vector<std::string> inputs) {
                load({std::move(inputs), request.options, request.versus}, kept,
                     [this, request, use](const Loaded& loaded) {
                       log_.moveInputs(request.inputs, loaded.dataset->inputs);
                       use(loaded);
                     });
              }});
      });
}

void Session::enter(const Loaded& loaded, const Selection& selection, bool keepView) {
  for (SideState& side : sides_) {
    side.job.stop();
    side.preview = nullptr;
    side.failure.clear();
    side.choice.options.selection = selection;
    side.choice = {.options = side.choice.options,
                   .truth = keepView && side.choice.truth && !loaded.dataset->truth.empty()};
  }
  log_.visit(loaded.dataset->inputs, selection);
  io::Source& source = log_.current();
  source.name = loaded.dataset->name;
  source.simulated = loaded.dataset->simulated;
  source.followed = loaded.followed;
  source.stepNames = loaded.dataset->stepNames;
  fingerprint_ = loaded.fingerprint;
  inputsChanged_ = false;
  namedClasses_ = 0;
  passingScene_ = false;
  workspace_.setDataset(loaded.dataset, keepView, loaded.stamp);
  if (source.yUp) workspace_.setYUp(*source.yUp);
}

void Session::takeOptions(const Request& request, const core::Kind& kind) {
  const core::Kind* before = workspace_.dataset() ? &core::kindOf(*workspace_.dataset()) : nullptr;
  if (request.keep != Keep::Nothing && before && (before == &kind || !before->hasValues)) {
    for (SideState& side : sides_)
      side.choice.options = withDataOptions(side.choice.options, request.options);
    return;
  }
  // Another kind has other methods.
  const Options asked =
      request.keep == Keep::Nothing ? request.options : withDataOptions({}, request.options);
  const std::vector<Options> options = core::optionsOfBothSides(kind, asked, request.versus);
  for (std::size_t side = 0; side < sides_.size(); ++side) sides_[side].choice.options = options[side];
}

void Session::open(Request request, const std::function<void()>& opened) {
  if (request.inputs.empty()) return;
  for (auto* paths : {&request.inputs, &request.collection})
    std::ranges::transform(*paths, paths->begin(), absoluteInput);
  makePathsAbsolute(request.options);
  const bool keepView = request.keep == Keep::SettingsAndView;
  const bool again = keepView && request.inputs == log_.current().inputs;
  load(request, again && !inputsChanged_ ? log_.current().followed : io::FollowedTracks(),
       [=, this](const Loaded& loaded) {
         const bool passing = keepView && !again;
         const bool otherPart = again && request.options.selection != log_.current().selection;
         if (passing && passingScene_) log_.current().runs.clear();
         if (!request.collection.empty()) log_.visit(request.collection);
         takeOptions(request, core::kindOf(*loaded.dataset));
         enter(loaded, request.options.selection, keepView);
         passingScene_ = passing && log_.current().runs.empty();
         if (otherPart) workspace_.setViewport(std::nullopt);
         for (const Side side : kSides) showOrRun(side);
         Q_EMIT optionsChanged();
         if (opened) opened();
       });
}

void Session::openRun(Side side, int number) {
  const io::Source& source = *log_.sourceOf(number);
  const io::KeptRun run = *log_.run(number);
  loadAgain(source, &run, [this, side, run, selection = source.selection](const Loaded& loaded) {
    if (!io::resultFits(*run.result, *loaded.dataset)) {
      tell({.text =
                fmt::format("Run {} cannot be shown: {} has changed size since. Put the earlier data back.",
                            run.number, loaded.dataset->name)});
      return;
    }
    enter(loaded, selection, false);
    // The other side takes the latest of the other runs on this data.
    const std::vector<io::KeptRun>& runs = log_.current().runs;
    const auto partner = std::find_if(runs.rbegin(), runs.rend(), [&](const io::KeptRun& other) {
      return other.number != run.number && other.fingerprint == run.fingerprint;
    });
    for (const Side each : kSides) {
      const io::KeptRun& shown = each == side || partner == runs.rend() ? run : *partner;
      state(each).choice.options = run.result->options;
      pin(each, shown);
      state(each).choice.pinned = !sameRun(shown.result->options, pane(each).options);
    }
    present();
    Q_EMIT optionsChanged();
    offerToLocate(loaded.problem);
  });
}

bool Session::selectionChanged() const {
  return pane(Side::Left).options.selection != log_.current().selection;
}

void Session::setYUp(bool up) {
  log_.current().yUp = up;
  workspace_.setYUp(up);
}

void Session::keep(io::Sweep sweep) {
  log_.keep(std::move(sweep));
  passingScene_ = false;
  ++revision_;
  Q_EMIT resultsChanged();
}

void Session::keep(io::Collection collection) {
  log_.keep(std::move(collection));
  ++revision_;
  Q_EMIT resultsChanged();
}

void Session::keepNames() {
  if (namedClasses_ == 0) return;
  log_.current().classNames[namedClasses_] = workspace_.givenNames();
  ++revision_;
}

void Session::recallNames() {
  const int classes = workspace_.classCount();
  if (classes == namedClasses_) return;
  namedClasses_ = 0;  // So that recalling is not taken for renaming.
  const auto kept = log_.current().classNames.find(classes);
  std::vector<std::string> names;
  if (kept != log_.current().classNames.end()) names = kept->second;
  names.resize(std::max(names.size(), workspace_.givenNames().size()));
  for (int label = 0; label < std::ssize(names); ++label) workspace_.setClassName(label, names[label]);
  namedClasses_ = classes;
}

io::SavedWork Session::work() const {
  return {log_.sources(), {pane(Side::Left), pane(Side::Right)}, viewOf(workspace_), log_.collections()};
}

void Session::restore(const io::SavedWork& work,
                      const std::function<void(const std::function<void()>&)>& confirm,
                      const std::function<void()>& restored) {
  const RunLog saved(work.sources);
  const io::KeptRun* shown = saved.current().runs.empty() ? nullptr : &saved.current().runs.back();
  for (const io::PaneChoice& pane : work.panes) {
    if (saved.sourceOf(pane.run) == &saved.current()) shown = saved.run(pane.run);
  }
  loadAgain(saved.current(), shown, [=, this](const Loaded& loaded) {
    confirm([=, this] {
      adopt(work, loaded);
      restored();
    });
  });
}

void Session::adopt(const io::SavedWork& work, const Loaded& loaded) {
  activity_.stopAll();
  log_ = RunLog(work.sources, work.collections);
  log_.moveInputs(work.sources.back().inputs, loaded.dataset->inputs);
  enter(loaded, work.sources.back().selection, false);
  bool changed = false;
  bool hidden = false;
  for (const Side side : kSides) {
    io::PaneChoice& choice = state(side).choice = work.panes[static_cast<std::size_t>(side)];
    choice.truth = choice.truth && !loaded.dataset->truth.empty();
    const io::KeptRun* run = log_.run(choice.run);
    if (!run) continue;
    changed = changed || run->fingerprint != fingerprint_;
    if (io::resultFits(*run->result, *loaded.dataset)) continue;
    choice = {.options = choice.options, .truth = choice.truth};
    hidden = true;
  }
  present();
  restoreView(workspace_, work.view);
  Q_EMIT optionsChanged();
  offerToLocate(loaded.problem);
  if (!changed || !loaded.problem.empty()) return;
  tell({.kind = Notice::Kind::Warning,
        .text = fmt::format("{} has changed since these results were made{}. Run to bring them up to date.",
                            loaded.dataset->name, hidden ? ", so they cannot be shown on it" : "")});
}

}  // namespace escm::ui
