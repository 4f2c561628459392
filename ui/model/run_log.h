#pragma once

#include <string>
#include <vector>

#include "core/io/workspace/saved_work.h"
#include "core/run/sides.h"

namespace escm::ui {

/// Every finished run, sweep and benchmark, with the data that it was made on. Opening other data drops
/// nothing.
class RunLog {
 public:
  explicit RunLog(std::vector<io::Source> sources = {}, std::vector<io::Collection> collections = {})
      : sources_(std::move(sources)), collections_(std::move(collections)) {}

  /// The last is the one that is open.
  const std::vector<io::Source>& sources() const { return sources_; }
  io::Source& current() { return sources_.back(); }
  const io::Source& current() const { return sources_.back(); }
  /// The last is the one that is shown.
  const std::vector<io::Collection>& collections() const { return collections_; }
  bool hasWork() const;

  /// Makes this the open source, bringing back its runs if it has been open before.
  void visit(const std::vector<std::string>& inputs, const Selection& selection);
  void moveInputs(const std::vector<std::string>& from, const std::vector<std::string>& to);

  /// Each is null if there is no such run.
  const io::KeptRun* run(int number) const;
  const io::Source* sourceOf(int number) const;
  /// The run that these options gave on the open data.
  const io::KeptRun* runOf(const Options& options, std::uint64_t fingerprint,
                           std::uint32_t modelChecksum) const;

  /// Adds a run to the open source, or replaces the one that it repeats. Returns its number.
  int keep(io::KeptRun run);
  void remove(int number);
  /// Replaces the open source's sweep of the same pane and option.
  void keep(io::Sweep sweep);

  /// Makes these sequences the collection that is shown, bringing back their scores if they have any.
  void visit(const std::vector<std::string>& sequences);
  /// Replaces the collection of the same sequences.
  void keep(io::Collection collection);

 private:
  std::vector<io::Source> sources_;
  std::vector<io::Collection> collections_;
};

bool sameSequences(const io::Collection& first, const io::Collection& second);

/// Of the saved network that the options name, as it is now; 0 if there is none.
std::uint32_t modelChecksumOf(const Options& options);

/// Whether the saved network that the options name is known to be another than it was.
bool modelChangedSince(std::uint32_t checksum, const Options& options);

/// Whether two sets of options give the same result.
bool sameRun(Options first, Options second);

/// The options, with what is read and how it is cut into snapshots taken from `data`.
Options withDataOptions(Options options, const Options& data);

}  // namespace escm::ui
