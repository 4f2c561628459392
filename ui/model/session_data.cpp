#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "core/io/input_file.h"
#include "ui/model/computing.h"
#include "ui/model/session.h"
#include "ui/model/view_state.h"

namespace escm {
namespace {

std::string absoluteInput(const std::string& input) {
  if (isDemoInput(input) || input.empty()) return input;
  const std::filesystem::path path = std::filesystem::absolute(input);
  // Folding "link/.." by its spelling alone would lead to another folder.
  const bool climbs = std::count(path.begin(), path.end(), "..") > 0;
  std::error_code unreadable;
  const std::filesystem::path plain =
      climbs ? std::filesystem::weakly_canonical(path, unreadable) : path.lexically_normal();
  return unreadable ? path : plain.has_filename() ? plain : plain.parent_path();
}

}  // namespace

Session::Session() {
  for (const Side side : kSides) {
    state(side).job.onEpoch = [this, side](int, LossTerms terms) { workspace_.addLiveLoss(side, terms); };
    state(side).job.onPreview = [this, side](Result result) {
      state(side).preview = coloured(side, std::move(result));
      present();
    };
  }
  workspace_.observe(&lifetime_, Change::Names, [this](Changes) { keepNames(); });
}

void Session::load(const Request& request, const FollowedTracks& kept,
                   const std::function<void(const Loaded&)>& use) {
  loading_.start(
      std::filesystem::path(request.inputs.front()).filename(),
      [request, kept](const Monitor& monitor) {
        std::optional<Dataset> read = tracksIfCurrent(kept, request.inputs);
        if (!read) read = readInputs(request.inputs, request.options.selection, monitor);
        read->inputs = request.inputs;
        const auto dataset = std::make_shared<const Dataset>(std::move(*read));
        return Loaded{dataset, fingerprintOf(*dataset), followedTracksOf(dataset)};
      },
      [this, request, kept, use](const Outcome<Loaded>& outcome) {
        if (outcome.value) use(*outcome.value);
        if (outcome.error.empty()) return;
        onNotice({.text = outcome.error,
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
    side.choice = {.options = side.choice.options,
                   .truth = keepView && side.choice.truth && !loaded.dataset->truth.empty()};
  }
  log_.visit(loaded.dataset->inputs, selection);
  Source& source = log_.current();
  source.name = loaded.dataset->name;
  source.simulated = loaded.dataset->simulated;
  source.followed = loaded.followed;
  fingerprint_ = loaded.fingerprint;
  namedClasses_ = 0;
  passingScene_ = false;
  workspace_.setDataset(loaded.dataset, keepView);
  if (source.yUp) workspace_.setYUp(*source.yUp);
}

void Session::setFirstOptions(const Request& request, const Dataset& dataset) {
  Options& left = state(Side::Left).choice.options = request.options;
  Options& right = state(Side::Right).choice.options = request.options;
  if (!left.method) left.method = dataset.images() ? "isasp" : "lstm-escm";
  right.method = request.versus.value_or(dataset.images() ? "static" : "cesm");
  if (dataset.images() && !request.versus) right.solver = Solver::Bp;
}

void Session::open(Request request, const std::function<void()>& opened) {
  if (request.inputs.empty()) return;
  std::ranges::transform(request.inputs, request.inputs.begin(), absoluteInput);
  if (request.options.model) request.options.model = absoluteInput(*request.options.model);
  load(request, {}, [this, request, opened](const Loaded& loaded) {
    setFirstOptions(request, *loaded.dataset);
    enter(loaded, request.options.selection, false);
    satisfyBoth();
    if (opened) opened();
  });
}

void Session::choose(Request request, const std::function<void()>& opened) {
  const bool same = workspace_.dataset() && request.inputs == workspace_.dataset()->inputs;
  same ? reload(request, opened) : open(std::move(request), opened);
}

void Session::browse(const std::string& input) {
  load({{absoluteInput(input)}}, {}, [this](const Loaded& loaded) {
    const bool alike = loaded.dataset->geometry.index() == workspace_.dataset()->geometry.index();
    if (!alike) setFirstOptions({}, *loaded.dataset);
    enter(loaded, {}, false);
    satisfyBoth();
  });
}

void Session::vary(std::string input) {
  load({{std::move(input)}, pane(Side::Left).options}, {}, [this](const Loaded& loaded) {
    if (passingScene_) log_.current().runs.clear();
    enter(loaded, pane(Side::Left).options.selection, true);
    passingScene_ = log_.current().runs.empty();
    satisfyBoth();
  });
}

void Session::reload(const Request& request, const std::function<void()>& opened) {
  load(request, {}, [this, request, opened](const Loaded& loaded) {
    for (SideState& side : sides_)
      side.choice.options = withDataOptions(side.choice.options, request.options);
    enter(loaded, request.options.selection, true);
    workspace_.setViewport(std::nullopt);
    satisfyBoth();
    if (opened) opened();
  });
}

void Session::openRun(Side side, int number) {
  const Source& source = *log_.sourceOf(number);
  const KeptRun run = *log_.run(number);
  load({source.inputs, run.result->options}, source.followed, [this, side, run](const Loaded& loaded) {
    if (!resultFits(*run.result, *loaded.dataset)) {
      onNotice({.text = fmt::format(
                    "Run {} cannot be shown: {} has changed size since. Put the earlier data back.",
                    run.number, loaded.dataset->name)});
      return;
    }
    enter(loaded, run.result->options.selection, false);
    // The other side takes the latest of the other runs on this data.
    const std::vector<KeptRun>& runs = log_.current().runs;
    const auto partner = std::find_if(runs.rbegin(), runs.rend(), [&](const KeptRun& other) {
      return other.number != run.number && other.fingerprint == run.fingerprint;
    });
    for (const Side each : kSides) {
      const KeptRun& shown = each == side || partner == runs.rend() ? run : *partner;
      state(each).choice.options = run.result->options;
      pin(each, shown);
      state(each).choice.pinned = !sameRun(shown.result->options, pane(each).options);
    }
    present();
    notify(Change::Options);
  });
}

void Session::satisfyBoth() {
  for (const Side side : kSides) satisfy(side);
  notify(Change::Options);
}

bool Session::selectionChanged() const {
  return pane(Side::Left).options.selection != log_.current().selection;
}

void Session::setYUp(bool up) {
  log_.current().yUp = up;
  workspace_.setYUp(up);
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

SavedWork Session::work() const {
  return {log_.sources(), {pane(Side::Left), pane(Side::Right)}, viewOf(workspace_)};
}

void Session::restore(const SavedWork& work, const std::function<void(const std::function<void()>&)>& confirm,
                      const std::function<void(bool asSaved)>& restored) {
  const Source& saved = work.sources.back();
  Request request{saved.inputs};
  request.options.selection = saved.selection;
  load(request, saved.followed, [=, this](const Loaded& loaded) {
    confirm([=, this] {
      adopt(work, loaded);
      restored(loaded.dataset->inputs == work.sources.back().inputs);
    });
  });
}

void Session::adopt(const SavedWork& work, const Loaded& loaded) {
  activity_.stopAll();
  log_ = RunLog(work.sources);
  log_.moveInputs(work.sources.back().inputs, loaded.dataset->inputs);
  enter(loaded, work.sources.back().selection, false);
  bool changed = false;
  bool hidden = false;
  for (const Side side : kSides) {
    PaneChoice& choice = state(side).choice = work.panes[static_cast<std::size_t>(side)];
    choice.truth = choice.truth && !loaded.dataset->truth.empty();
    const KeptRun* run = log_.run(choice.run);
    if (!run) continue;
    changed = changed || run->fingerprint != fingerprint_;
    if (resultFits(*run->result, *loaded.dataset)) continue;
    choice = {.options = choice.options, .truth = choice.truth};
    hidden = true;
  }
  present();
  restoreView(workspace_, work.view);
  notify(Change::Options);
  if (!changed) return;
  onNotice(
      {.kind = Notice::Kind::Warning,
       .text = fmt::format("{} has changed since these results were made{}. Run to bring them up to date.",
                           loaded.dataset->name, hidden ? ", so they cannot be shown on it" : "")});
}

}  // namespace escm
