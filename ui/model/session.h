#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/data/option_table.h"
#include "ui/model/activity.h"
#include "ui/model/input_watch.h"
#include "ui/model/run_log.h"
#include "ui/model/workspace.h"

namespace escm {

/// Data to open, as the command line would give it.
struct Request {
  std::vector<std::string> inputs{};
  Options options{};
  /// The method on the right.
  std::optional<std::string> versus{};
};

/// The input as a path that does not depend on the working folder.
std::string absoluteInput(const std::string& input);

/// Something that the user should be told.
struct Notice {
  enum class Kind { Done, Warning, Error };

  Kind kind = Kind::Error;
  std::string text{};
  /// Set if reading failed: what was asked for, and how to carry on with the inputs in another place.
  Request request{};
  std::function<void(std::vector<std::string> inputs)> retry{};
};

/// Opens data, runs the two sides and keeps their runs; it shows all this through its Workspace. Work that
/// fails or is stopped leaves everything as it was. It notifies Change::Options when settings change,
/// Change::Results when the runs or the state of a side do, and Change::Activity when a run starts.
class Session : public Observable {
 public:
  Session();

  Workspace& workspace() { return workspace_; }
  const Workspace& workspace() const { return workspace_; }
  Activity& activity() { return activity_; }
  const RunLog& log() const { return log_; }
  std::function<void(const Notice&)> onNotice = [](const Notice&) {};

  /// Reads the data and runs both sides.
  void open(Request request, const std::function<void()>& opened = {});
  /// The same, keeping the methods' settings if these inputs are the open ones.
  void choose(Request request, const std::function<void()>& opened);
  /// Opens the first of a folder's labelled sequences, and makes them the collection that is shown.
  void openCollection(const std::vector<std::filesystem::path>& sequences, Request request,
                      const std::function<void()>& opened);
  /// Opens another sequence of a collection with the present settings.
  void browse(const std::string& input);
  /// Swaps the generated scene for another, keeping settings and view. Scenes that were only passed through
  /// leave no runs behind.
  void vary(std::string input);

  const PaneChoice& pane(Side side) const { return state(side).choice; }
  /// An option of the Data group is set on both sides. Throws UsageError.
  void setOption(Side side, const OptionSpec& option, std::string_view text);
  /// Shows the method's result at the side's settings, running it if need be.
  void showMethod(Side side, std::string_view method);
  /// Opens the run's data, if that is not open.
  void showRun(Side side, int number);
  void showTruth(Side side);
  void removeRun(int number);
  void setYUp(bool up);
  void keep(Sweep sweep);
  void keep(Collection collection);

  /// Runs the sides that are stale, or both again if neither is. A pinned run or the truth stays in place.
  /// Inputs that have changed are read again first.
  void run();
  /// Calls back once the open data is what the inputs now hold, which may be at once.
  void whenCurrent(const std::function<void()>& act);
  /// Of the open data.
  std::uint64_t fingerprint() const { return fingerprint_; }
  /// Whether the inputs are no longer those that had this fingerprint.
  bool outdated(std::uint64_t fingerprint) const { return inputsChanged_ || fingerprint != fingerprint_; }
  bool running(Side side) const { return state(side).job.running(); }
  /// Whether the settings or the inputs have changed since the side's result was made.
  bool stale(Side side) const;
  /// Why the side's last run failed; empty if it did not.
  const std::string& failure(Side side) const { return state(side).failure; }

  SavedWork work() const;
  /// Reads the work's data, then hands `confirm` the step that replaces all present work with it. Runs on
  /// inputs that cannot be read are shown on a stand-in.
  void restore(const SavedWork& work, const std::function<void(const std::function<void()>&)>& confirm,
               const std::function<void()>& restored);
  /// Rises with every change that only a saved workspace would keep.
  int revision() const { return revision_; }

 private:
  struct SideState {
    explicit SideState(Activity& activity) : job(activity) {}

    PaneChoice choice;
    TrackedJob job;
    std::shared_ptr<const Result> preview;
    std::string failure;
  };
  struct Loaded {
    std::shared_ptr<const Dataset> dataset;
    std::uint64_t fingerprint = 0;
    std::uint64_t stamp = 0;
    FollowedTracks followed{};
    /// Why the inputs could not be read, if what was kept of them has taken their place.
    std::string problem{};
  };
  using Use = std::function<void(const Loaded&)>;

  SideState& state(Side side) { return sides_[static_cast<std::size_t>(side)]; }
  const SideState& state(Side side) const { return sides_[static_cast<std::size_t>(side)]; }

  // session_data.cpp: which data is open.
  static Loaded read(const Request& request, const FollowedTracks& kept, const Monitor& monitor);
  void load(const Request& request, const FollowedTracks& kept, const Use& use);
  /// Never fails for want of the inputs. The run may be null.
  void loadAgain(const Source& source, const KeptRun* run, const Use& use);
  void openThen(Request request, const std::function<void()>& before, const std::function<void()>& opened);
  void offerToLocate(const std::string& problem);
  std::vector<std::string> watchedFiles() const;
  void lookAtFiles();
  void enter(const Loaded& loaded, const Selection& selection, bool keepView);
  void setFirstOptions(const Request& request, const Dataset& dataset);
  void adopt(const SavedWork& work, const Loaded& loaded);
  void satisfyBoth();
  void reload(const Request& request, const std::function<void()>& opened = {});
  void openRun(Side side, int number);
  bool selectionChanged() const;
  void keepNames();
  void recallNames();

  // session_runs.cpp: what each side runs and shows.
  void runDue();
  const KeptRun* knownRun(const Options& options) const;
  void release(Side side);
  void pin(Side side, const KeptRun& run);
  void satisfy(Side side);
  void start(Side side);
  void finish(Side side, Outcome<Result> outcome, std::uint32_t modelChecksum);
  std::shared_ptr<const Result> colourReference(Side side, const Result& result) const;
  std::shared_ptr<const Result> coloured(Side side, Result result) const;
  std::shared_ptr<const Result> methodResult(Side side) const;
  Shown truthShown(Side side) const;
  void present();

  Workspace workspace_;
  Activity activity_;
  RunLog log_;
  std::array<SideState, 2> sides_{SideState(activity_), SideState(activity_)};
  TrackedJob loading_{activity_};
  std::uint64_t fingerprint_ = 0;
  bool inputsChanged_ = false;
  InputWatch watch_{[this] { return watchedFiles(); }, [this] { lookAtFiles(); }};
  /// The number of classes that the workspace's names are for.
  int namedClasses_ = 0;
  bool passingScene_ = false;
  int revision_ = 0;
  QObject lifetime_;
};

}  // namespace escm
