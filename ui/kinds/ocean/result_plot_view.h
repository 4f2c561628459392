#pragma once

#include "ui/kinds/ocean/ocean_plotting.h"
#include "ui/views/general/plot_view.h"
#include "ui/views/prepared.h"

namespace escm::ui {

/// A plot of something that is worked out in the background from one pane's result.
template <typename Value>
class ResultPlotView : public PlotView {
 public:
  using Work = Value (*)(const Dataset&, const Result&, const Monitor&);

  ResultPlotView(Workspace& workspace, Work work)
      : PlotView(workspace, Change::Results | Change::Snapshot | Change::Names),
        work_(work),
        chooser_(new SideChooser([this] { invalidate(Change::Results); })),
        caption_(makeCaption()),
        prepared_([this] { invalidate(Change::Results); }) {
    controls().addWidget(chooser_);
    controls().addWidget(caption_, 1);
  }

  bool busy() const override { return prepared_.busy(); }

 protected:
  virtual void draw(const Value& value, const Result& result) = 0;
  Side side() const { return side_; }
  void setCaption(const QString& text) {
    caption_->setText(text);
    caption_->setToolTip(text);
  }
  /// Puts a control of the view's own before the caption.
  void addControl(QWidget* control) { controls().insertWidget(1, control); }

 private:
  void refresh(Changes changes) final {
    if (changes.testFlag(Change::Data)) prepared_.reset();
    side_ = chooser_->sideIn(workspace());
    result_ = workspace().result(side_);
    value_ = nullptr;
    if (result_) {
      value_ =
          prepared_.get(result_, [work = work_, dataset = workspace().dataset(), result = result_](
                                     const Monitor& monitor) { return work(*dataset, *result, monitor); });
    }
    PlotView::refresh(changes);
  }

  void build() final {
    if (value_ && result_ == workspace().result(side_)) return draw(*value_, *result_);
    plot().setMessage(!result_                    ? "Run a method first."
                      : prepared_.error().empty() ? "Working…"
                                                  : QString::fromStdString(prepared_.error()));
  }

  Work work_;
  SideChooser* chooser_;
  QLabel* caption_;
  Side side_ = Side::Left;
  Prepared<std::shared_ptr<const Result>, Value> prepared_;
  std::shared_ptr<const Result> result_;
  std::shared_ptr<const Value> value_;
};

}  // namespace escm::ui
