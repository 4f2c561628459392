#include "ui/model/run_log.h"

#include <algorithm>

#include "core/data/option_table.h"

namespace escm {

bool RunLog::hasRuns() const {
  return std::ranges::any_of(sources_, [](const Source& source) { return !source.runs.empty(); });
}

void RunLog::visit(const std::vector<std::string>& inputs, const Selection& selection) {
  const auto wanted = [&](const Source& source) {
    return source.selection == selection && std::ranges::is_permutation(source.inputs, inputs);
  };
  std::erase_if(sources_, [&](const Source& source) { return source.runs.empty() && !wanted(source); });
  const auto known = std::ranges::find_if(sources_, wanted);
  if (known == sources_.end()) {
    sources_.push_back({.inputs = inputs, .selection = selection});
  } else {
    std::rotate(known, known + 1, sources_.end());
  }
}

void RunLog::moveInputs(const std::vector<std::string>& from, const std::vector<std::string>& to) {
  for (Source& source : sources_) {
    if (source.inputs == from) source.inputs = to;
  }
}

const Source* RunLog::sourceOf(int number) const {
  const auto holder = std::ranges::find_if(sources_, [&](const Source& source) {
    return std::ranges::count(source.runs, number, &KeptRun::number);
  });
  return holder == sources_.end() ? nullptr : &*holder;
}

const KeptRun* RunLog::run(int number) const {
  const Source* source = sourceOf(number);
  return source ? &*std::ranges::find(source->runs, number, &KeptRun::number) : nullptr;
}

const KeptRun* RunLog::runOf(const Options& options, std::uint64_t fingerprint) const {
  const auto same = std::ranges::find_if(current().runs, [&](const KeptRun& run) {
    return run.fingerprint == fingerprint && sameRun(run.result->options, options);
  });
  return same == current().runs.end() ? nullptr : &*same;
}

int RunLog::keep(std::shared_ptr<const Result> result, std::uint64_t fingerprint) {
  int number = 1;
  if (const KeptRun* repeated = runOf(result->options, fingerprint)) {
    number = repeated->number;
    remove(number);
  } else {
    for (const Source& source : sources_) {
      for (const KeptRun& run : source.runs) number = std::max(number, run.number + 1);
    }
  }
  current().runs.push_back({number, fingerprint, std::move(result)});
  return number;
}

void RunLog::remove(int number) {
  for (Source& source : sources_) {
    std::erase_if(source.runs, [&](const KeptRun& run) { return run.number == number; });
  }
}

bool sameRun(Options first, Options second) {
  first.threads = second.threads = std::nullopt;
  return first == second;
}

Options effectiveOptions(Options options) {
  for (const OptionSpec& option : optionTable()) {
    if (option.group != OptionGroup::Data && !optionAffects(option, options.method.value_or(""))) {
      option.set(options, "");
    }
  }
  return options;
}

Options withDataOptions(Options options, const Options& data) {
  for (const OptionSpec& option : optionTable()) {
    if (option.group == OptionGroup::Data) option.set(options, option.get(data));
  }

  return options;
}

}  // namespace escm
