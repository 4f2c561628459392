#pragma once

#include <QImage>
#include <QObject>
#include <QPointF>
#include <QRectF>
#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/data/result.h"
#include "ui/common/look.h"
#include "ui/model/changes.h"

namespace escm::ui {

enum class Side { Left, Right };
inline constexpr std::array kSides{Side::Left, Side::Right};
constexpr Side opposite(Side side) {
  return side == Side::Left ? Side::Right : Side::Left;
}

/// What a drag with the left button does in a pane. Shift always brushes.
enum class Tool { Pan, Brush, Section };

/// What one pane shows.
struct Shown {
  /// Null until there is a result. The true labels come as a result too, with only labels and confidence
  /// and with no method. Labels are numbered to agree across panes, runs and the truth, so a label is a
  /// colour.
  std::shared_ptr<const Result> result{};
  /// "LSTM-ESCM", "CESM, AOLS-3", "True labels".
  std::string title{};
  bool truth = false;

  bool operator==(const Shown&) const = default;
};

/// What a pane keeps to while the rest of the window moves on.
struct Held {
  std::optional<int> step{};
  std::optional<Overlay> overlay{};
  int field = 0;

  bool operator==(const Held&) const = default;
};

/// Everything that views show and share. It lives on the UI thread, and is changed only through its setters,
/// which do nothing if the value is the same. Session fills it with data and results. Points are the data
/// set's indices.
class Workspace : public QObject {
  Q_OBJECT

 public:
  /// Connects a slot to those changes that are of interest.
  void onChange(QObject* context, Changes interests, std::function<void(Changes)> slot) const;

  /// Null until data is open. Data and results never change, so a job may keep the pointers.
  const std::shared_ptr<const Dataset>& dataset() const { return dataset_; }
  const Shown& shown(Side side) const { return shown_[index(side)]; }
  const std::shared_ptr<const Result>& result(Side side) const { return shown(side).result; }
  /// By epoch: that of the run in progress if this side is training, else that of its result.
  const std::vector<LossTerms>& loss(Side side) const;
  /// Clears results and all that refers to points. With keepView, the step, zoom and overlay stay if they
  /// fit.
  void setDataset(std::shared_ptr<const Dataset> dataset, bool keepView = false, std::uint64_t stamp = 0);
  /// Of the inputs when they were read, for views that read more of them.
  std::uint64_t stamp() const { return stamp_; }
  void setShown(Side side, Shown shown);
  void addLiveLoss(Side side, LossTerms terms);
  void clearLiveLoss(Side side);

  /// The frame or time step. Tracks move step by step; other data moves a snapshot at a time.
  int step() const { return step_; }
  void setStep(int step);
  /// The snapshot that holds the step, or the nearest; -1 and null if the side has no result. The two sides
  /// may be cut into different snapshots.
  int snapshotIndex(Side side) const;
  const SnapshotResult* snapshot(Side side) const;
  void setSnapshot(Side side, int index);
  /// The left side if it has a result of a method, else the right if it has, else the one with any result.
  Side leadingSide() const;
  /// The steps of the leading side's snapshot, or the step alone.
  StepRange steps() const;

  Overlay overlay() const { return overlay_; }
  int field() const { return field_; }
  void setOverlay(Overlay overlay, int field = 0);
  const Held& held(Side side) const { return held_[index(side)]; }
  void setHeld(Side side, Held held);
  /// The channels on a table's two axes; empty for the leading components.
  const std::optional<std::array<int, 2>>& plottedFeatures() const { return plottedFeatures_; }
  void setPlottedFeatures(std::optional<std::array<int, 2>> channels);

  /// The picture under the tracks at this step, to be stretched over the geometry's width and height; it may
  /// be null.
  const QImage& backdrop() const { return backdrop_; }
  void setBackdrop(QImage picture);
  /// Whether the tracks' y runs up, so that a point's row in the picture is height - y.
  bool yUp() const { return yUp_; }
  void setYUp(bool up);

  int hover() const { return hover_; }
  void setHover(int point);
  int picked() const { return picked_; }
  /// The point that was picked before, unless a click on nothing came between.
  int partner() const { return partner_; }
  void setPicked(int point);
  /// Rising; empty if nothing is selected.
  const std::vector<int>& brushed() const { return brushed_; }
  void setBrushed(std::vector<int> points);
  /// Vertices as (longitude, latitude); empty if none is drawn.
  const std::vector<QPointF>& section() const { return section_; }
  void setSection(std::vector<QPointF> line);
  /// The part of the plane that the panes show, in their axes' units; empty for all of it.
  const std::optional<QRectF>& viewport() const { return viewport_; }
  void setViewport(std::optional<QRectF> viewport);

  /// The most clusters in either pane.
  int classCount() const;
  /// The user's name; else the truth's, if in both panes the cluster and that class are mostly the same
  /// points; else "Class 3" on grids and "Cluster 3" elsewhere.
  std::string className(int label) const;
  /// Only those that the user gave; the others are empty or missing.
  const std::vector<std::string>& givenNames() const { return givenNames_; }
  void setClassName(int label, std::string name);

  /// The title of the open view, as in its ViewSpec.
  const std::string& activeView() const { return activeView_; }
  void setActiveView(std::string title);
  bool threeD() const { return threeD_; }
  void setThreeD(bool on);
  Tool tool() const { return tool_; }
  void setTool(Tool tool);
  bool playing() const { return playing_; }
  void setPlaying(bool on);
  bool dark() const { return dark_; }
  void setDark(bool on);

 Q_SIGNALS:
  void changed(Changes changes);

 private:
  static std::size_t index(Side side) { return static_cast<std::size_t>(side); }
  template <typename Value>
  void assign(Value& member, Value value, Changes changes);

  std::shared_ptr<const Dataset> dataset_;
  std::uint64_t stamp_ = 0;
  std::array<Shown, 2> shown_;
  /// By side: the clusters that the true class of the same number does not describe.
  std::array<std::vector<int>, 2> unlikeTruth_;
  std::array<std::vector<LossTerms>, 2> liveLoss_;
  int step_ = 0;
  Overlay overlay_ = Overlay::Clusters;
  int field_ = 0;
  std::array<Held, 2> held_;
  std::optional<std::array<int, 2>> plottedFeatures_;
  QImage backdrop_;
  bool yUp_ = false;
  int hover_ = kNoPoint;
  int picked_ = kNoPoint;
  int partner_ = kNoPoint;
  std::vector<int> brushed_;
  std::vector<QPointF> section_;
  std::optional<QRectF> viewport_;
  std::vector<std::string> givenNames_;
  std::string activeView_;
  bool threeD_ = false;
  Tool tool_ = Tool::Pan;
  bool playing_ = false;
  bool dark_ = false;
};

}  // namespace escm::ui
