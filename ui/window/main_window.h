#pragma once

#include <QMainWindow>
#include <QSplitter>
#include <QStackedWidget>
#include <array>

#include "ui/kinds/tracks/backdrop.h"
#include "ui/model/playback.h"
#include "ui/window/actions.h"
#include "ui/window/documents.h"
#include "ui/window/exports.h"
#include "ui/window/recovery.h"

namespace escm::ui {

class PaneFrame;
class SidePanel;
class StartPage;
class StatusLine;
class TopBar;
class ViewTabs;

/// Puts the parts together. The session must outlive it.
class MainWindow : public QMainWindow {
 public:
  /// Unsaved work is kept in the folder, if there is one, and what other windows left there is offered back.
  explicit MainWindow(Session& session, const std::filesystem::path& recoveryFolder = {});
  ~MainWindow() override;

  Documents& documents() { return documents_; }
  /// Brings what is visible up to date, and says whether all work, the views' too, has ended.
  bool settle();

 protected:
  void closeEvent(QCloseEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dragLeaveEvent(QDragLeaveEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  QWidget* makeWorkbench();
  void connectActions();
  void followSession();
  void tell(const Notice& notice);
  void offerLeftWork(const QString& description);
  void showTitle();
  void restoreLayout();
  void saveLayout() const;

  Session& session_;
  Backdrop backdrop_{session_};
  Playback playback_{session_.workspace(), [this] { return backdrop_.busy(); }};
  Writer writer_{session_};
  Documents documents_{session_, writer_, this};
  Recovery recovery_;
  Exports exports_{session_, writer_, this};
  Actions actions_{session_, this};
  TopBar* topBar_ = nullptr;
  MessageBar* messages_ = nullptr;
  MessageBar* leftWork_ = nullptr;
  QStackedWidget* pages_ = nullptr;
  StartPage* startPage_ = nullptr;
  QSplitter* columns_ = nullptr;
  QSplitter* rows_ = nullptr;
  SidePanel* sidePanel_ = nullptr;
  std::array<PaneFrame*, 2> panes_{};
  ViewTabs* tabs_ = nullptr;
  StatusLine* status_ = nullptr;
  bool mayClose_ = false;
};

}  // namespace escm::ui
