#include "ui/model/run_log.h"

#include <algorithm>

#include "core/data/option_table.h"
#include "core/methods/model_file.h"

namespace escm::ui {
namespace {

bool isScored(const io::Collection& collection) {
  return std::ranges::any_of(collection.sequences,
                             [](const io::ScoredSequence& sequence) { return sequence.scores.has_value(); });
}

}  // namespace

bool RunLog::hasWork() const {
  return std::ranges::any_of(sources_, &io::Source::hasWork) || std::ranges::any_of(collections_, isScored);
}

void RunLog::visit(const std::vector<std::string>& inputs, const Selection& selection) {
  const auto wanted = [&](const io::Source& source) {
    return source.selection == selection && std::ranges::is_permutation(source.inputs, inputs);
  };
  std::erase_if(sources_, [&](const io::Source& source) { return !source.hasWork() && !wanted(source); });
  const auto known = std::ranges::find_if(sources_, wanted);
  if (known == sources_.end()) {
    sources_.push_back({.inputs = inputs, .selection = selection});
  } else {
    std::rotate(known, known + 1, sources_.end());
  }
}

void RunLog::moveInputs(const std::vector<std::string>& from, const std::vector<std::string>& to) {
  for (io::Source& source : sources_) {
    if (source.inputs == from) source.inputs = to;
  }
}

const io::Source* RunLog::sourceOf(int number) const {
  const auto holder = std::ranges::find_if(sources_, [&](const io::Source& source) {
    return std::ranges::count(source.runs, number, &io::KeptRun::number);
  });
  return holder == sources_.end() ? nullptr : &*holder;
}

const io::KeptRun* RunLog::run(int number) const {
  const io::Source* source = sourceOf(number);
  return source ? &*std::ranges::find(source->runs, number, &io::KeptRun::number) : nullptr;
}

const io::KeptRun* RunLog::runOf(const Options& options, std::uint64_t fingerprint,
                                 std::uint32_t modelChecksum) const {
  const auto same = std::ranges::find_if(current().runs, [&](const io::KeptRun& run) {
    return run.fingerprint == fingerprint && run.modelChecksum == modelChecksum &&
           sameRun(run.result->options, options);
  });
  return same == current().runs.end() ? nullptr : &*same;
}

int RunLog::keep(io::KeptRun run) {
  run.number = 1;
  if (const io::KeptRun* repeated = runOf(run.result->options, run.fingerprint, run.modelChecksum)) {
    run.number = repeated->number;
    remove(run.number);
  } else {
    for (const io::Source& source : sources_) {
      for (const io::KeptRun& other : source.runs) run.number = std::max(run.number, other.number + 1);
    }
  }
  return current().runs.emplace_back(std::move(run)).number;
}

void RunLog::remove(int number) {
  for (io::Source& source : sources_) {
    std::erase_if(source.runs, [&](const io::KeptRun& run) { return run.number == number; });
  }
}

void RunLog::keep(io::Sweep sweep) {
  std::erase_if(current().sweeps, [&](const io::Sweep& other) {
    return other.pane == sweep.pane && other.option == sweep.option;
  });
  current().sweeps.push_back(std::move(sweep));
}

void RunLog::visit(const std::vector<std::string>& sequences) {
  io::Collection wanted;
  for (const std::string& input : sequences) wanted.sequences.push_back({input});
  std::erase_if(collections_, std::not_fn(isScored));
  const auto known = std::ranges::find_if(
      collections_, [&](const io::Collection& other) { return sameSequences(other, wanted); });
  if (known == collections_.end()) {
    collections_.push_back(std::move(wanted));
  } else {
    std::rotate(known, known + 1, collections_.end());
  }
}

void RunLog::keep(io::Collection collection) {
  const auto known = std::ranges::find_if(
      collections_, [&](const io::Collection& other) { return sameSequences(other, collection); });
  if (known != collections_.end()) *known = std::move(collection);
}

bool sameSequences(const io::Collection& first, const io::Collection& second) {
  return std::ranges::equal(first.sequences, second.sequences, {}, &io::ScoredSequence::input,
                            &io::ScoredSequence::input);
}

std::uint32_t modelChecksumOf(const Options& options) {
  return options.model ? core::checksumOfModelFile(*options.model) : 0;
}

bool modelChangedSince(std::uint32_t checksum, const Options& options) {
  const std::uint32_t now = modelChecksumOf(options);
  return checksum != 0 && now != 0 && now != checksum;
}

bool sameRun(Options first, Options second) {
  first.threads = second.threads = std::nullopt;
  return core::effectiveOptions(std::move(first)) == core::effectiveOptions(std::move(second));
}

Options withDataOptions(Options options, const Options& data) {
  for (const OptionSpec& option : optionTable()) {
    if (option.group == OptionGroup::Data) option.set(options, option.get(data));
  }

  return options;
}

}  // namespace escm::ui
