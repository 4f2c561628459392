#pragma once

#include <QWidget>
#include <functional>
#include <string>

#include "ui/model/workspace.h"

namespace escm::ui {

/// A pane's picture or a tab. It is brought up to date only while it is visible, and once for all the
/// changes of one turn of the event loop.
///
/// A view needs no export code: view_export.h draws its QCustomPlot children as vectors, leaves out its
/// buttons and other controls, and renders the rest.
class View : public QWidget {
 public:
  /// Change::Data and Change::Theme are always of interest.
  View(Workspace& workspace, Changes interests);

  /// Refreshes now if anything is pending, visible or not.
  void catchUp();
  /// True while a Job of the view's is preparing what it should show. Screenshots and exports wait for it.
  virtual bool busy() const { return false; }

 protected:
  Workspace& workspace() const { return workspace_; }
  /// The first call has every flag. There is always a data set, of a kind that the view suits; either side
  /// may have no result. Mouse and paint handlers should use pointers kept at the last refresh.
  virtual void refresh(Changes changes) = 0;
  /// Asks for a refresh, as after a change to one of the view's own controls.
  void invalidate(Changes changes = kEverything);
  void showEvent(QShowEvent* event) override;

 private:
  Workspace& workspace_;
  Changes pending_ = kEverything;
  bool scheduled_ = false;
};

/// One kind of view. The window makes it when it is first shown, and destroys it when data that it does not
/// suit is opened.
struct ViewSpec {
  /// On the tab: "Training".
  std::string title;
  /// The tooltip: the question that the view answers.
  std::string question;
  /// Empty for all data.
  std::function<bool(const Dataset&)> suits;
  std::function<View*(Workspace&)> make;
};

}  // namespace escm::ui
