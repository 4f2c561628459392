#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "core/io/input_file.h"
#include "core/io/input_stamp.h"
#include "ui/model/computing.h"
#include "ui/model/session.h"
#include "ui/model/view_state.h"

namespace escm {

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

Session::Loaded Session::read(const Request& request, const FollowedTracks& kept, const Monitor& monitor) {
  // Before the reading, so that a change during it is noticed.
  const std::uint64_t stamp = stampOf(request.inputs);
  std::optional<Dataset> data = tracksIfCurrent(kept, request.inputs);
  const bool keptTracks = data.has_value();
  if (!data) data = readInputs(request.inputs, request.options.selection, monitor);
  data->inputs = request.inputs;
  const auto dataset = std::make_shared<const Dataset>(std::move(*data));
  return {dataset, fingerprintOf(*dataset), stamp,
          keptTracks ? FollowedTracks{dataset, kept.bytes} : followedTracksOf(dataset)};
}

void Session::loadAgain(const Source& source, const KeptRun* run, const Use& use) {
  loading_.start(
      source.name,
      [source, run = run ? *run : KeptRun()](const Monitor& monitor) {
        Request request{source.inputs};
        request.options.selection = source.selection;
        try {
          Loaded loaded = read(request, source.followed, monitor);
          if (const auto video = missingInput(source.inputs))
            loaded.problem = *video + " is gone, so its tracks are shown without it.";
          return loaded;
        } catch (const Error& failure) {
          return Loaded{std::make_shared<const Dataset>(standInFor(source, run.result.get())),
                        run.fingerprint, stampOf(source.inputs), source.followed,
                        failure.what() + std::string(" The results are shown without the data.")};
        }
      },
      [this, use](const Outcome<Loaded>& outcome) {
        if (outcome.value) use(*outcome.value);
        if (!outcome.error.empty()) onNotice({.text = outcome.error});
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
  onNotice({Notice::Kind::Warning, problem, request, retry});
}

std::vector<std::string> Session::watchedFiles() const {
  if (!workspace_.dataset()) return {};
  std::vector<std::string> files = workspace_.dataset()->inputs;
  for (const SideState& side : sides_) {
    if (side.choice.options.model) files.push_back(*side.choice.options.model);
  }
  return files;
}

void Session::lookAtFiles() {
  const std::shared_ptr<const Dataset> dataset = workspace_.dataset();
  if (!dataset) return;
  const bool known = std::exchange(inputsChanged_, changedSince(workspace_.stamp(), dataset->inputs));
  notify(Change::Results);
  if (known || !inputsChanged_) return;
  onNotice({Notice::Kind::Warning, dataset->name + " has changed since it was read. Run reads it again."});
}

void Session::whenCurrent(const std::function<void()>& act) {
  lookAtFiles();
  if (inputsChanged_ || selectionChanged() || isStandIn(*workspace_.dataset())) {
    reload({log_.current().inputs, pane(Side::Left).options}, act);
  } else {
    act();
  }
}

void Session::load(const Request& request, const FollowedTracks& kept, const Use& use) {
  loading_.start(
      std::filesystem::path(request.inputs.front()).filename(),
      [request, kept](const Monitor& monitor) { return read(request, kept, monitor); },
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
    side.choice.options.selection = selection;
    side.choice = {.options = side.choice.options,
                   .truth = keepView && side.choice.truth && !loaded.dataset->truth.empty()};
  }
  log_.visit(loaded.dataset->inputs, selection);
  Source& source = log_.current();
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

void Session::setFirstOptions(const Request& request, const Dataset& dataset) {
  Options asked = request.options;
  if (!asked.method) asked.method = dataset.images() ? "isasp" : "lstm-escm";
  const std::vector<Options> sides =
      optionsOfSides(asked, request.versus.value_or(dataset.images() ? "static" : "cesm"));
  state(Side::Left).choice.options = sides.front();
  Options& right = state(Side::Right).choice.options = sides.back();
  if (dataset.images() && !request.versus) right.solver = Solver::Bp;
}

void Session::open(Request request, const std::function<void()>& opened) {
  openThen(std::move(request), {}, opened);
}

void Session::openCollection(const std::vector<std::filesystem::path>& sequences, Request request,
                             const std::function<void()>& opened) {
  std::vector<std::string> inputs(sequences.size());
  std::ranges::transform(sequences, inputs.begin(), absoluteInput);
  request.inputs = {inputs.front()};
  openThen(
      std::move(request), [this, inputs] { log_.visit(inputs); }, opened);
}

void Session::openThen(Request request, const std::function<void()>& before,
                       const std::function<void()>& opened) {
  if (request.inputs.empty()) return;
  std::ranges::transform(request.inputs, request.inputs.begin(), absoluteInput);
  if (request.options.model) request.options.model = absoluteInput(*request.options.model);
  load(request, {}, [=, this](const Loaded& loaded) {
    if (before) before();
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
    const Dataset& before = *workspace_.dataset();
    const bool alike = isStandIn(before) || loaded.dataset->geometry.index() == before.geometry.index();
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
  load(request, inputsChanged_ ? FollowedTracks() : log_.current().followed,
       [this, request, opened](const Loaded& loaded) {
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
  loadAgain(source, &run, [this, side, run, selection = source.selection](const Loaded& loaded) {
    if (!resultFits(*run.result, *loaded.dataset)) {
      onNotice({.text = fmt::format(
                    "Run {} cannot be shown: {} has changed size since. Put the earlier data back.",
                    run.number, loaded.dataset->name)});
      return;
    }
    enter(loaded, selection, false);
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
    offerToLocate(loaded.problem);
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

void Session::keep(Sweep sweep) {
  log_.keep(std::move(sweep));
  passingScene_ = false;
  ++revision_;
  notify(Change::Results);
}

void Session::keep(Collection collection) {
  log_.keep(std::move(collection));
  ++revision_;
  notify(Change::Results);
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
  return {log_.sources(), {pane(Side::Left), pane(Side::Right)}, viewOf(workspace_), log_.collections()};
}

void Session::restore(const SavedWork& work, const std::function<void(const std::function<void()>&)>& confirm,
                      const std::function<void()>& restored) {
  const RunLog saved(work.sources);
  const KeptRun* shown = saved.current().runs.empty() ? nullptr : &saved.current().runs.back();
  for (const PaneChoice& pane : work.panes) {
    if (saved.sourceOf(pane.run) == &saved.current()) shown = saved.run(pane.run);
  }
  loadAgain(saved.current(), shown, [=, this](const Loaded& loaded) {
    confirm([=, this] {
      adopt(work, loaded);
      restored();
    });
  });
}

void Session::adopt(const SavedWork& work, const Loaded& loaded) {
  activity_.stopAll();
  log_ = RunLog(work.sources, work.collections);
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
  offerToLocate(loaded.problem);
  if (!changed || !loaded.problem.empty()) return;
  onNotice(
      {.kind = Notice::Kind::Warning,
       .text = fmt::format("{} has changed since these results were made{}. Run to bring them up to date.",
                           loaded.dataset->name, hidden ? ", so they cannot be shown on it" : "")});
}

}  // namespace escm
