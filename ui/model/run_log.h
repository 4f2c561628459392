#pragma once

#include <string>
#include <vector>

#include "core/io/workspace/saved_work.h"

namespace escm {

/// Every finished run, with the data that it was made on. Opening other data drops nothing.
class RunLog {
 public:
  explicit RunLog(std::vector<Source> sources = {}) : sources_(std::move(sources)) {}

  /// The last is the one that is open.
  const std::vector<Source>& sources() const { return sources_; }
  Source& current() { return sources_.back(); }
  const Source& current() const { return sources_.back(); }
  bool hasRuns() const;

  /// Makes this the open source, bringing back its runs if it has been open before.
  void visit(const std::vector<std::string>& inputs, const Selection& selection);
  void moveInputs(const std::vector<std::string>& from, const std::vector<std::string>& to);

  /// Each is null if there is no such run.
  const KeptRun* run(int number) const;
  const Source* sourceOf(int number) const;
  /// The run that these options gave on the open data.
  const KeptRun* runOf(const Options& options, std::uint64_t fingerprint) const;

  /// Adds a run to the open source, or replaces the one that it repeats. Returns its number.
  int keep(std::shared_ptr<const Result> result, std::uint64_t fingerprint);
  void remove(int number);

 private:
  std::vector<Source> sources_;
};

/// Whether two sets of options give the same result.
bool sameRun(Options first, Options second);

/// The options less those that their method ignores.
Options effectiveOptions(Options options);

/// The options, with what is read and how it is cut into snapshots taken from `data`.
Options withDataOptions(Options options, const Options& data);

}  // namespace escm
