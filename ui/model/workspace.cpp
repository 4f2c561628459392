#include "ui/model/workspace.h"

#include <fmt/core.h>

#include <algorithm>

#include "ui/model/truth_result.h"

namespace escm::ui {

template <typename Value>
void Workspace::assign(Value& member, Value value, Changes changes) {
  if (member == value) return;
  member = std::move(value);
  Q_EMIT changed(changes);
}

void Workspace::onChange(QObject* context, Changes interests, std::function<void(Changes)> slot) const {
  connect(this, &Workspace::changed, context, [interests, slot = std::move(slot)](Changes changes) {
    if (changes & interests) slot(changes);
  });
}

const std::vector<LossTerms>& Workspace::loss(Side side) const {
  const std::vector<LossTerms>& live = liveLoss_[index(side)];
  return live.empty() && result(side) ? result(side)->loss : live;
}

void Workspace::setDataset(std::shared_ptr<const Dataset> dataset, bool keepView, std::uint64_t stamp) {
  if (!keepView || !dataset || !dataset_ || &core::kindOf(*dataset) != &core::kindOf(*dataset_) ||
      dataset->channels.size() != dataset_->channels.size() ||
      dataset->truth.empty() != dataset_->truth.empty()) {
    step_ = 0;
    overlay_ = Overlay::Clusters;
    field_ = 0;
    held_ = {};
    plottedFeatures_.reset();
    yUp_ = false;
    section_.clear();
    viewport_.reset();
    tool_ = Tool::Pan;
    playing_ = false;
  }
  dataset_ = std::move(dataset);
  if (dataset_) step_ = std::min(step_, dataset_->stepCount() - 1);
  for (Held& held : held_) {
    if (held.step) held.step = std::min(*held.step, dataset_->stepCount() - 1);
  }
  stamp_ = stamp;
  shown_ = {};
  unlikeTruth_ = {};
  liveLoss_ = {};
  backdrop_ = {};
  hover_ = picked_ = partner_ = kNoPoint;
  brushed_.clear();
  givenNames_.clear();
  Q_EMIT changed(kEverything);
}

void Workspace::setShown(Side side, Shown shown) {
  if (shown.result != result(side)) {
    const bool named = shown.result && !dataset_->truthNames.empty();
    unlikeTruth_[index(side)] = named ? clustersUnlikeTruth(*dataset_, *shown.result) : std::vector<int>();
  }
  assign(shown_[index(side)], std::move(shown), Change::Results | Change::Snapshot | Change::Loss);
}

void Workspace::addLiveLoss(Side side, LossTerms terms) {
  liveLoss_[index(side)].push_back(terms);
  Q_EMIT changed(Change::Loss);
}

void Workspace::clearLiveLoss(Side side) {
  if (liveLoss_[index(side)].empty()) return;
  liveLoss_[index(side)].clear();
  Q_EMIT changed(Change::Loss);
}

void Workspace::setStep(int step) {
  if (!dataset_) return;
  step = std::clamp(step, 0, dataset_->stepCount() - 1);
  if (step == step_) return;
  const std::array before{snapshot(Side::Left), snapshot(Side::Right)};
  step_ = step;
  const bool moved = before != std::array{snapshot(Side::Left), snapshot(Side::Right)};
  Q_EMIT changed(moved || !snapshot(leadingSide()) ? Change::Step | Change::Snapshot : Change::Step);
}

int Workspace::snapshotIndex(Side side) const {
  return result(side) ? snapshotAt(*result(side), step_) : -1;
}

const SnapshotResult* Workspace::snapshot(Side side) const {
  const int current = snapshotIndex(side);
  return current < 0 ? nullptr : &result(side)->snapshots[current];
}

void Workspace::setSnapshot(Side side, int index) {
  if (!snapshot(side)) return;
  const std::vector<SnapshotResult>& snapshots = result(side)->snapshots;
  setStep(snapshots[std::clamp(index, 0, static_cast<int>(snapshots.size()) - 1)].steps.first);
}

Side Workspace::leadingSide() const {
  const auto rank = [&](Side side) { return !result(side) ? 0 : shown(side).truth ? 1 : 2; };
  return rank(Side::Right) > rank(Side::Left) ? Side::Right : Side::Left;
}

StepRange Workspace::steps() const {
  const SnapshotResult* leading = snapshot(leadingSide());
  return leading ? leading->steps : StepRange{step_, 1};
}

void Workspace::setOverlay(Overlay overlay, int field) {
  if (overlay == overlay_ && field == field_) return;
  overlay_ = overlay;
  field_ = field;
  Q_EMIT changed(Change::Overlay);
}

void Workspace::setHeld(Side side, Held held) {
  assign(held_[index(side)], held, Change::Overlay);
}

void Workspace::setPlottedFeatures(std::optional<std::array<int, 2>> channels) {
  if (channels == plottedFeatures_) return;
  plottedFeatures_ = channels;
  viewport_.reset();
  Q_EMIT changed(Change::Overlay | Change::Viewport);
}

void Workspace::setBackdrop(QImage picture) {
  if (picture.cacheKey() == backdrop_.cacheKey()) return;
  backdrop_ = std::move(picture);
  Q_EMIT changed(Change::Backdrop);
}

void Workspace::setYUp(bool up) {
  assign(yUp_, up, Change::Overlay);
}

void Workspace::setHover(int point) {
  assign(hover_, point, Change::Hover);
}

void Workspace::setPicked(int point) {
  if (point != picked_) partner_ = point == kNoPoint ? kNoPoint : picked_;
  assign(picked_, point, Change::Pick);
}

void Workspace::setBrushed(std::vector<int> points) {
  std::ranges::sort(points);
  points.erase(std::unique(points.begin(), points.end()), points.end());
  assign(brushed_, std::move(points), Change::Brush);
}

void Workspace::setSection(std::vector<QPointF> line) {
  assign(section_, std::move(line), Change::Section);
}

void Workspace::setViewport(std::optional<QRectF> viewport) {
  assign(viewport_, viewport, Change::Viewport);
}

int Workspace::classCount() const {
  int count = 0;
  for (const Shown& shown : shown_) count = std::max(count, shown.result ? shown.result->clusters : 0);
  return count;
}

std::string Workspace::className(int label) const {
  if (label < 0 || !dataset_) return {};
  if (label < std::ssize(givenNames_) && !givenNames_[label].empty()) return givenNames_[label];
  std::string number = clusterName(*dataset_, {}, label);
  if (label >= std::ssize(dataset_->truthNames)) return number;
  std::string name = dataset_->truthNames[label];
  if (name.find_first_not_of("0123456789") == std::string::npos) name.insert(0, "Class ");
  const auto unlike = [&](Side side) { return std::ranges::count(unlikeTruth_[index(side)], label) > 0; };
  if (std::ranges::none_of(kSides, unlike)) return name;
  // The one colour then stands for two things.
  if (std::ranges::any_of(shown_, &Shown::truth))
    return fmt::format("{} (in the true labels: {})", number, name);
  return number;
}

void Workspace::setClassName(int label, std::string name) {
  if (label >= std::ssize(givenNames_)) givenNames_.resize(label + 1);
  assign(givenNames_[label], std::move(name), Change::Names);
}

void Workspace::setActiveView(std::string title) {
  // Whether the partner is ringed depends on the view.
  assign(activeView_, std::move(title),
         partner_ == kNoPoint ? Changes(Change::Layout) : Change::Layout | Change::Pick);
}

void Workspace::setThreeD(bool on) {
  assign(threeD_, on, Change::Layout);
}

void Workspace::setTool(Tool tool) {
  assign(tool_, tool, Change::Layout);
}

void Workspace::setPlaying(bool on) {
  assign(playing_, on, Change::Layout);
}

void Workspace::setDark(bool on) {
  assign(dark_, on, Change::Theme);
}

}  // namespace escm::ui
