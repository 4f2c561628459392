#pragma once

#include <QPointer>

#include "ui/views/view.h"

namespace escm::ui {

/// The place of one view. The view is made when it is first seen, and destroyed when data of another kind, or
/// data that it does not suit, is opened.
class ViewSlot : public QWidget {
 public:
  ViewSlot(Workspace& workspace, ViewSpec spec);

  const ViewSpec& spec() const { return spec_; }
  bool suitsData() const;
  /// Made now if need be; null if the data does not suit.
  View* view();

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  void fillSoon();

  Workspace& workspace_;
  ViewSpec spec_;
  QPointer<View> view_;
  const core::Kind* kind_ = nullptr;
};

}  // namespace escm::ui
