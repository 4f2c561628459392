#include <fmt/core.h>

#include <algorithm>

#include "core/run/run.h"
#include "ui/model/session.h"
#include "ui/model/truth_result.h"

namespace escm::ui {

void Session::setOption(Side side, const OptionSpec& option, std::string_view text) {
  Options changed = pane(side).options;
  option.set(changed, text);
  makePathsAbsolute(changed);
  if (changed == pane(side).options) return;
  state(side).choice.options = changed;
  state(side).failure.clear();
  if (option.group == OptionGroup::Data) {
    state(opposite(side)).failure.clear();
    option.set(state(opposite(side)).choice.options, option.get(changed));
  } else {
    release(side);
  }
  present();
  Q_EMIT optionsChanged();
}

void Session::showMethod(Side side, const core::Method& method) {
  state(side).choice.options.method = method.name;
  release(side);
  if (!core::kindOf(*workspace_.dataset()).hasValues && knownRun(pane(side).options)) {
    showOrRun(side);
  } else {
    whenCurrent([this, side] { showOrRun(side); });
  }
  Q_EMIT optionsChanged();
}

void Session::showRun(Side side, int number) {
  const io::KeptRun* run = log_.run(number);
  if (!run) return;
  if (log_.sourceOf(number) != &log_.current() || !io::resultFits(*run->result, *workspace_.dataset())) {
    openRun(side, number);
    return;
  }
  pin(side, *run);
  present();
  Q_EMIT optionsChanged();
}

void Session::showTruth(Side side) {
  if (workspace_.dataset()->truth.empty()) return;
  state(side).job.stop();
  state(side).choice.truth = true;
  state(side).failure.clear();
  present();
}

void Session::removeRun(int number) {
  log_.remove(number);
  for (SideState& side : sides_) {
    if (side.choice.run == number) side.choice = {.options = side.choice.options, .truth = side.choice.truth};
  }
  ++revision_;
  present();
}

void Session::run() {
  if (!workspace_.dataset()) return;
  // Another selection is another source, whose earlier runs are shown rather than made again.
  whenCurrent([this, again = !selectionChanged()] {
    if (again) runDue();
  });
}

const io::KeptRun* Session::knownRun(const Options& options) const {
  return log_.runOf(options, fingerprint_, modelChecksumOf(core::effectiveOptions(options)));
}

void Session::runDue() {
  passingScene_ = false;
  std::vector<Side> free;
  std::vector<Side> due;
  for (const Side side : kSides) {
    if (!pane(side).pinned && !pane(side).truth) free.push_back(side);
    if (stale(side) || (!pane(side).truth && pane(side).run == 0)) due.push_back(side);
  }
  if (free.empty()) free.assign(kSides.begin(), kSides.end());
  for (const Side side : due.empty() ? free : due) {
    release(side);
    start(side);
  }
  present();
}

bool Session::stale(Side side) const {
  const io::PaneChoice& choice = pane(side);
  const io::KeptRun* run = log_.run(choice.run);
  if (!run || choice.truth) return false;
  if (outdated(run->fingerprint)) return true;
  return !choice.pinned && (!sameRun(run->result->options, choice.options) ||
                            modelChangedSince(run->modelChecksum, run->result->options));
}

void Session::release(Side side) {
  state(side).choice.pinned = state(side).choice.truth = false;
}

void Session::pin(Side side, const io::KeptRun& run) {
  SideState& own = state(side);
  own.job.stop();
  own.preview = nullptr;
  own.failure.clear();
  own.choice = {withDataOptions(run.result->options, own.choice.options), run.number, true};
}

void Session::showOrRun(Side side) {
  SideState& own = state(side);
  if (const io::KeptRun* known = knownRun(own.choice.options)) {
    own.job.stop();
    own.preview = nullptr;
    own.failure.clear();
    own.choice.run = known->number;
  } else if (!own.choice.truth) {
    start(side);
  }
  present();
}

void Session::start(Side side) {
  const Options options = core::effectiveOptions(pane(side).options);
  state(side).job.start(
      core::methodTitle(options),
      [dataset = workspace_.dataset(), options](const Monitor& monitor) {
        return core::run(*dataset, options, monitor, {.keepGraph = true});
      },
      [this, side, checksum = modelChecksumOf(options)](Outcome<Result> outcome) {
        finish(side, std::move(outcome), checksum);
      });
  state(side).failure.clear();
  Q_EMIT runStarted();
}

void Session::finish(Side side, Outcome<Result> outcome, std::uint32_t modelChecksum) {
  SideState& own = state(side);
  if (outcome.value) {
    own.choice.run =
        log_.keep(io::KeptRun{0, fingerprint_, coloured(side, std::move(*outcome.value)), modelChecksum});
    ++revision_;
  }
  // A preview outlives its run only if it was stopped and there is nothing better to show.
  if (own.choice.run != 0 || !outcome.stopped()) own.preview = nullptr;
  own.failure = outcome.error;
  workspace_.clearLiveLoss(side);
  present();
  if (!own.failure.empty()) tell({.text = own.failure, .option = outcome.option, .side = side});
}

std::shared_ptr<const Result> Session::colourReference(Side side, const Result& result) const {
  if (const io::KeptRun* repeated = knownRun(result.options)) return repeated->result;
  std::vector<std::shared_ptr<const Result>> earlier{methodResult(opposite(side)), methodResult(side)};
  for (const io::KeptRun& run : log_.current().runs) {
    if (run.fingerprint == fingerprint_) earlier.push_back(run.result);
  }
  std::erase(earlier, nullptr);
  // Only a result with as many clusters can give every one its colour, and with that its name.
  const auto alike = std::ranges::find(earlier, result.clusters, &Result::clusters);
  return alike != earlier.end() ? *alike : earlier.empty() ? nullptr : earlier.front();
}

std::shared_ptr<const Result> Session::coloured(Side side, Result result) const {
  const Dataset& dataset = *workspace_.dataset();

  if (!dataset.truth.empty()) {
    core::matchResult(result, truthResult(dataset, snapshotStepsOf(result)));
  } else if (const auto earlier = colourReference(side, result)) {
    core::matchResult(result, *earlier);
  }
  return std::make_shared<const Result>(std::move(result));
}

std::shared_ptr<const Result> Session::methodResult(Side side) const {
  const io::KeptRun* run = log_.run(pane(side).run);
  return state(side).preview || !run ? state(side).preview : run->result;
}

Shown Session::truthShown(Side side) const {
  const Dataset& dataset = *workspace_.dataset();
  std::vector<StepRange> snapshots{{0, dataset.stepCount()}};
  for (const Side each : {side, opposite(side)}) {
    if (const auto result = methodResult(each)) snapshots = snapshotStepsOf(*result);
  }
  const Shown& shown = workspace_.shown(side);
  if (shown.truth && snapshotStepsOf(*shown.result) == snapshots) return shown;
  return {std::make_shared<const Result>(truthResult(dataset, snapshots)), "True labels", true};
}

void Session::present() {
  std::array<Shown, 2> shown;
  for (const Side side : kSides) {
    const std::shared_ptr<const Result> result = methodResult(side);
    shown[static_cast<std::size_t>(side)] =
        pane(side).truth
            ? truthShown(side)
            : Shown{result,
                    core::methodTitle(result ? result->used : core::effectiveOptions(pane(side).options))};
  }
  const bool twins = shown[0].title == shown[1].title && !shown[0].truth;
  for (const Side side : kSides) {
    Shown& own = shown[static_cast<std::size_t>(side)];
    if (twins && pane(side).run != 0) own.title += fmt::format(" (run {})", pane(side).run);
    workspace_.setShown(side, own);
  }
  recallNames();
  Q_EMIT resultsChanged();
}

}  // namespace escm::ui
