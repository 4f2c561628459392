#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/run/quality.h"

namespace escm::io {

/// A finished run.
struct KeptRun {
  /// From 1, in the order of finishing.
  int number = 0;
  /// Of the data as it was when the run was made.
  std::uint64_t fingerprint = 0;
  std::shared_ptr<const Result> result{};
  /// Of the saved network that it applied, as that was then; 0 if there was none, or it is not known.
  std::uint32_t modelChecksum = 0;
};

/// One value of a sweep. It has neither a quality nor an error until it has run.
struct Trial {
  std::string value{};
  std::optional<core::Quality> quality{};
  std::string error{};
};

/// Runs of one pane's method at several values of one option.
struct Sweep {
  int pane = 0;
  std::string option{};
  /// What the runs share, and the title of their method.
  Options options{};
  std::string title{};
  std::uint64_t fingerprint = 0;
  std::uint32_t modelChecksum = 0;
  std::vector<Trial> trials{};
};

struct SequenceScores {
  int classes = 0;
  int points = 0;
  int steps = 0;
  /// By pane.
  std::array<double, 2> errors{};
  double seconds = 0;
};

/// It has neither scores nor an error until it has run.
struct ScoredSequence {
  std::string input{};
  std::optional<SequenceScores> scores{};
  std::string error{};
};

/// A folder of labelled sequences, and how the two panes' methods did on them.
struct Collection {
  std::vector<ScoredSequence> sequences{};
  /// By pane; empty until it is scored.
  std::array<std::string, 2> titles{};
};

/// Points that were followed through a video, kept because following them is slow.
struct FollowedTracks {
  /// Null for any other data.
  std::shared_ptr<const Dataset> tracks{};
  /// The size of the video or the folder of frames, which tells if it has been replaced.
  std::uint64_t bytes = 0;
};

/// A part of some inputs, and the work that was done on it.
struct Source {
  /// Absolute paths, or the name of a demo.
  std::vector<std::string> inputs{};
  Selection selection{};
  std::string name{};
  bool simulated = false;
  std::vector<KeptRun> runs{};
  /// By the number of classes, since class 2 of four is not class 2 of six.
  std::map<int, std::vector<std::string>> classNames{};
  /// The user's word on which way the tracks' y runs.
  std::optional<bool> yUp{};
  FollowedTracks followed{};
  /// The latest for each pane and option, oldest first.
  std::vector<Sweep> sweeps{};
  /// For showing the runs when the inputs are gone.
  std::vector<std::string> stepNames{};

  bool hasWork() const { return !runs.empty() || !sweeps.empty(); }
};

/// What one of the two panes is set to.
struct PaneChoice {
  /// For its next run.
  Options options{};
  /// The number of the run that it shows; 0 for none.
  int run = 0;
  /// Whether the user chose that run, so that new runs leave it in place.
  bool pinned = false;
  bool truth = false;

  bool operator==(const PaneChoice&) const = default;
};

/// How the data was being looked at. The fields are those of the window's Workspace.
/// What a pane keeps to: -1 and empty follow the window.
struct SavedHold {
  int step = -1;
  std::string overlay{};
  int field = 0;

  bool operator==(const SavedHold&) const = default;
};

struct SavedView {
  int step = 0;
  std::string overlay = "clusters";
  int field = 0;
  std::vector<int> plottedFeatures{};
  int picked = -1;
  int partner = -1;
  std::vector<int> brushed{};
  std::vector<std::array<double, 2>> section{};
  /// Left, top, width and height; empty for everything.
  std::vector<double> viewport{};
  std::string activeView{};
  bool threeD = false;
  std::array<SavedHold, 2> held{};

  bool operator==(const SavedView&) const = default;
};

struct SavedWork {
  /// The last is the one that is open.
  std::vector<Source> sources{};
  std::array<PaneChoice, 2> panes{};
  SavedView view{};
  /// The last is the one that is shown.
  std::vector<Collection> collections{};
};

/// Changes if any value or true label of the data does.
std::uint64_t fingerprintOf(const Dataset& dataset);

/// Whether the result is about as many points, and no more steps, than the data has.
bool resultFits(const Result& result, const Dataset& dataset);

/// Whether the data set's input is its own video.
bool followedThroughVideo(const Dataset& dataset);

/// Empty unless the tracks were followed through a video.
FollowedTracks followedTracksOf(const std::shared_ptr<const Dataset>& dataset);

/// The kept tracks, now of the video at these inputs, which may be missing; empty if it has been replaced.
std::optional<Dataset> tracksIfCurrent(const FollowedTracks& kept, const std::vector<std::string>& inputs);

/// Takes the place of data that cannot be read, so that a run on it can still be shown. It has the points and
/// steps of that run, if there is one.
Dataset standInFor(const Source& source, const Result* run);

/// The first input that is no longer where it was.
std::optional<std::string> missingInput(const std::vector<std::string>& inputs);

/// Puts `found` in place of the first missing input, and looks for the other missing ones beside it.
std::vector<std::string> relocated(std::vector<std::string> inputs, const std::string& found);

}  // namespace escm::io
