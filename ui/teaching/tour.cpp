#include <QFrame>
#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QStackedWidget>
#include <QTimer>
#include <QVBoxLayout>
#include <array>

#include "ui/teaching/teaching.h"
#include "ui/views/general/general_views.h"
#include "ui/views/general/plot_view.h"

namespace escm::ui {
namespace {

struct TourStep {
  const char* title;
  const char* text;
  /// The tab to open.
  const char* view;
  Overlay overlay = Overlay::Clusters;
  bool playing = false;
  bool threeD = false;
  /// The points to pick in turn, if any.
  std::vector<int> (*picks)(const Dataset&){};
  TourStage stage{};
};

/// A point in the middle of the first true class, the demo's village, whose links are long enough to see.
std::vector<int> pointToExplain(const Dataset& dataset) {
  const Labels truth = truthDuring(dataset, {0, 1});
  std::vector<int> members;
  for (int point = 0; point < std::ssize(truth); ++point) {
    if (truth[point] == 0) members.push_back(point);
  }
  return {members.empty() ? 0 : members[members.size() / 2]};
}

/// The closest two points that start on one object, and of which the second leaves it.
std::vector<int> pairThatParts(const Dataset& dataset) {
  const Labels& before = dataset.truth.front();
  const Labels& after = dataset.truth.back();
  std::pair closest(std::numeric_limits<float>::max(), std::vector<int>());
  for (int leaving = 0; leaving < dataset.pointCount(); ++leaving) {
    for (int staying = 0; after[leaving] != before[leaving] && staying < dataset.pointCount(); ++staying) {
      if (after[staying] != before[leaving]) continue;
      const float distance = (dataset.steps[0].col(leaving) - dataset.steps[0].col(staying)).norm();
      closest = std::min(closest, {distance, {staying, leaving}});
    }
  }
  return closest.second;
}

constexpr std::array kTourSteps{
    TourStep{.title = "The problem",
             .text =
                 "Points on rigid objects are followed while the camera moves. The colours are the true "
                 "objects. A method is given only the points' positions, and must find which move together.",
             .view = "Scores",
             .overlay = Overlay::Truth,
             .playing = true},
    TourStep{.title = "Subspaces",
             .text =
                 "Stack a point's x and y over a few frames into one vector. The vectors of a rigid object "
                 "lie close to a subspace of at most four dimensions, so each object is a bundle of like "
                 "curves through time. Drag a pane to turn it.",
             .view = "Scores",
             .overlay = Overlay::Truth,
             .threeD = true},
    TourStep{.title = "Self-expression",
             .text =
                 "A vector is close to a weighted sum of others from its own subspace: <b>X ≈ XC</b>, with C "
                 "sparse and its diagonal zero. Lines join the ringed point to those that have weight for "
                 "it. Click "
                 "another point.",
             .view = "Affinity",
             .picks = pointToExplain},
    TourStep{.title = "Affinity",
             .text = "The links between points make a graph. Sorted by cluster, it "
                     "should have a block for each object and nothing between them. Drag a box over a block "
                     "to find its points in the panes.",
             .view = "Affinity"},
    TourStep{.title = "The spectrum",
             .text =
                 "A graph that is nearly in k pieces has k eigenvalues close to 1. The plot shows how far "
                 "each is from 1: the cost of one more cut. It jumps once the real pieces are used up.",
             .view = "Spectrum"},
    TourStep{.title = "Spectral clustering",
             .text = "The leading eigenvectors give every point a new place, where each piece of the graph "
                     "shrinks to a clump. The clumps become the clusters. Drag the cube to turn it.",
             .view = "Embedding"},
    TourStep{.title = "Learning from the past",
             .text =
                 "A few frames may not tell two motions apart. CESM keeps part of the last snapshot's C, and "
                 "gives one weight α to all of the new one. LSTM-ESCM decides link by link, with an LSTM "
                 "that learned "
                 "from simulated scenes. The few steps of training that it takes here barely change it.",
             .view = "Training"},
    TourStep{.title = "A link forgets",
             .text = "One ringed point is on the lorry, and one on its crate, which comes off half-way. The "
                     "evidence falls, the LSTM's forget gates open, and the link that it writes drops to "
                     "nothing. CESM's α, one number for all links, hardly moves. Click two other points.",
             .view = kLinkViewTitle,
             .playing = true,
             .picks = pairThatParts,
             .stage = {"demo:motion?change=1"}},
    TourStep{
        .title = "What memory adds",
        .text =
            "Now the tracks have 10 pixels of noise. Both panes use the same network, but on the right its "
            "memory is off, and it sees each snapshot by itself. The marked points are in the wrong "
            "cluster. Move Noise to see when memory starts to matter.",
        .view = "Scores",
        .overlay = Overlay::Errors,
        .playing = true,
        .stage = {"demo:motion?noise=10", true}},
};

class Tour : public QFrame {
 public:
  Tour(Workspace& workspace, std::function<void(TourStage)> setStage, std::function<void()> finished)
      : workspace_(workspace), setStage_(std::move(setStage)), finished_(std::move(finished)) {
    setObjectName("tour");
    setFrameShape(QFrame::StyledPanel);
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    // A stack is as tall as its longest page, so the buttons stay under the cursor.
    for (const TourStep& step : kTourSteps) {
      auto* page = new QLabel(QString("<p><b>%1</b> &nbsp; <small>%2 of %3</small></p><p>%4</p>")
                                  .arg(step.title)
                                  .arg(pages_->count() + 1)
                                  .arg(kTourSteps.size())
                                  .arg(step.text));
      page->setWordWrap(true);
      page->setAlignment(Qt::AlignTop);
      pages_->addWidget(page);
    }
    auto* close = new QPushButton("Close");
    auto* buttons = new QHBoxLayout;
    for (QPushButton* button : {close, back_, next_}) {
      button->setMinimumWidth(40);
      buttons->addWidget(button);
    }
    auto* column = new QVBoxLayout(this);
    column->addWidget(pages_);
    column->addLayout(buttons);

    connect(close, &QPushButton::clicked, this, [this] { finish(); });
    connect(back_, &QPushButton::clicked, this, [this] { goTo(pages_->currentIndex() - 1); });
    connect(next_, &QPushButton::clicked, this,
            [this] { onLastStep() ? finish() : goTo(pages_->currentIndex() + 1); });
    // New data clears what the step has set up.
    workspace.onChange(this, Change::Data,
                       [this](Changes) { QTimer::singleShot(0, this, [this] { steer(); }); });
    goTo(0);
  }

 private:
  bool onLastStep() const { return pages_->currentIndex() + 1 == pages_->count(); }

  void goTo(int index) {
    if (kTourSteps[index].stage != kTourSteps[pages_->currentIndex()].stage)
      setStage_(kTourSteps[index].stage);
    pages_->setCurrentIndex(index);
    back_->setEnabled(index > 0);
    next_->setText(onLastStep() ? "Finish" : "Next");
    steer();
  }

  void steer() {
    if (!workspace_.dataset()) return;
    const TourStep& step = kTourSteps[pages_->currentIndex()];
    workspace_.setActiveView(step.view);
    workspace_.setOverlay(step.overlay);
    workspace_.setThreeD(step.threeD && sceneAvailable());
    workspace_.setPlaying(step.playing);
    workspace_.setBrushed({});
    workspace_.setPicked(kNoPoint);
    if (!step.picks) return;
    for (const int point : step.picks(*workspace_.dataset())) workspace_.setPicked(point);
  }

  void finish() {
    workspace_.setPlaying(false);
    workspace_.setOverlay(Overlay::Clusters);
    finished_();
  }

  Workspace& workspace_;
  std::function<void(TourStage)> setStage_;
  std::function<void()> finished_;
  QStackedWidget* pages_ = new QStackedWidget;
  QPushButton* back_ = new QPushButton("Back");
  QPushButton* next_ = new QPushButton;
};

}  // namespace

QWidget* makeTour(Workspace& workspace, std::function<void(TourStage)> setStage,
                  std::function<void()> finished) {
  return new Tour(workspace, std::move(setStage), std::move(finished));
}

}  // namespace escm::ui
