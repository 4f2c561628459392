#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/data/option_table.h"
#include "ui/model/activity.h"
#include "ui/model/input_watch.h"
#include "ui/model/reading.h"
#include "ui/model/run_log.h"
#include "ui/model/workspace.h"

namespace escm::ui {

/// What stays when other data is opened.
enum class Keep {
  Nothing,
  /// The methods' settings.
  Settings,
  /// The view too: for the same inputs again, or for a generated scene that is being varied. Scenes that were
  /// only passed through leave no runs behind.
  SettingsAndView,
};

/// Data to open, as the command line would give it.
struct Request {
  std::vector<std::string> inputs{};
  Options options{};
  /// The method on the right.
  std::optional<std::string> versus{};
  Keep keep = Keep::Nothing;
  /// The labelled sequences that the input is one of, to be shown as a collection.
  std::vector<std::string> collection{};
};

/// Something that the user should be told.
struct Notice {
  enum class Kind { Done, Warning, Error };

  Kind kind = Kind::Error;
  std::string text{};
  /// The option at fault, if there is one, and the side whose run failed.
  std::string option{};
  std::optional<Side> side{};
  /// Set if reading failed: what was asked for, and how to carry on with the inputs in another place.
  Request request{};
  std::function<void(std::vector<std::string> inputs)> retry{};
};

/// Opens data, runs the two sides and keeps their runs; it shows all this through its Workspace. Work that
/// fails or is stopped leaves everything as it was.
class Session : public QObject {
  Q_OBJECT

 public:
  Session();

  Workspace& workspace() { return workspace_; }
  const Workspace& workspace() const { return workspace_; }
  Activity& activity() { return activity_; }
  const RunLog& log() const { return log_; }
  void tell(const Notice& notice) { Q_EMIT noticed(notice); }

  /// Reads the data and runs both sides.
  void open(Request request, const std::function<void()>& opened = {});

  const io::PaneChoice& pane(Side side) const { return state(side).choice; }
  /// An option of the Data group is set on both sides. Throws UsageError.
  void setOption(Side side, const OptionSpec& option, std::string_view text);
  /// Shows the method's result at the side's settings, running it if need be.
  void showMethod(Side side, const core::Method& method);
  /// Opens the run's data, if that is not open.
  void showRun(Side side, int number);
  void showTruth(Side side);
  void removeRun(int number);
  void setYUp(bool up);
  void keep(io::Sweep sweep);
  void keep(io::Collection collection);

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

  io::SavedWork work() const;
  /// Reads the work's data, then hands `confirm` the step that replaces all present work with it. Runs on
  /// inputs that cannot be read are shown on a stand-in.
  void restore(const io::SavedWork& work, const std::function<void(const std::function<void()>&)>& confirm,
               const std::function<void()>& restored);
  /// Rises with every change that only a saved workspace would keep.
  int revision() const { return revision_; }

 Q_SIGNALS:
  void noticed(const Notice& notice);
  /// The settings for the next run.
  void optionsChanged();
  /// What is kept, or the state of a side.
  void resultsChanged();
  void runStarted();

 private:
  struct SideState {
    explicit SideState(Activity& activity) : job(activity) {}

    io::PaneChoice choice;
    TrackedJob job;
    std::shared_ptr<const Result> preview;
    std::string failure;
  };
  using Use = std::function<void(const Loaded&)>;

  SideState& state(Side side) { return sides_[static_cast<std::size_t>(side)]; }
  const SideState& state(Side side) const { return sides_[static_cast<std::size_t>(side)]; }

  // session_data.cpp: which data is open.
  void load(const Request& request, const io::FollowedTracks& kept, const Use& use);
  /// Never fails for want of the inputs. The run may be null.
  void loadAgain(const io::Source& source, const io::KeptRun* run, const Use& use);
  void offerToLocate(const std::string& problem);
  std::vector<std::string> watchedFiles() const;
  void lookAtFiles();
  void enter(const Loaded& loaded, const Selection& selection, bool keepView);
  void takeOptions(const Request& request, const core::Kind& kind);
  void adopt(const io::SavedWork& work, const Loaded& loaded);
  void openRun(Side side, int number);
  bool selectionChanged() const;
  void keepNames();
  void recallNames();

  // session_runs.cpp: what each side runs and shows.
  void runDue();
  const io::KeptRun* knownRun(const Options& options) const;
  void release(Side side);
  void pin(Side side, const io::KeptRun& run);
  void showOrRun(Side side);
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
};

}  // namespace escm::ui
