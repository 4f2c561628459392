#include "ui/window/main_window.h"

#include <QCloseEvent>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <algorithm>

#include "ui/panels/prompts.h"
#include "ui/panels/side_panel.h"
#include "ui/plot/resources.h"
#include "ui/plot/theme.h"
#include "ui/research/benchmark_view.h"
#include "ui/research/sweep_view.h"
#include "ui/window/application.h"
#include "ui/window/help.h"
#include "ui/window/legend.h"
#include "ui/window/pane_frame.h"
#include "ui/window/start_page.h"
#include "ui/window/status_line.h"
#include "ui/window/style.h"
#include "ui/window/time_bar.h"
#include "ui/window/top_bar.h"
#include "ui/window/view_tabs.h"

namespace escm::ui {
namespace {

std::vector<std::string> droppedFiles(const QMimeData& dropped) {
  std::vector<std::string> files;
  for (const QUrl& url : dropped.urls()) {
    if (url.isLocalFile()) files.push_back(url.toLocalFile().toStdString());
  }
  return files;
}

QSplitter* thinSplitter(Qt::Orientation direction, QWidget* first, QWidget* second) {
  auto* splitter = new QSplitter(direction);
  splitter->setHandleWidth(1);
  splitter->setChildrenCollapsible(false);
  splitter->addWidget(first);
  splitter->addWidget(second);
  return splitter;
}

}  // namespace

MainWindow::MainWindow(Session& session, const std::filesystem::path& recoveryFolder)
    : session_(session),
      recovery_(session, recoveryFolder, [this] { return documents_.unsaved() && !mayClose_; }) {
  Workspace& workspace = session.workspace();
  workspace.setDark(QSettings().value("dark", currentTheme().dark).toBool());
  applyStyle(workspace.dark());
  setWindowIcon(applicationIcon());
  setAcceptDrops(true);
  setFocusPolicy(Qt::ClickFocus);

  topBar_ = new TopBar(workspace, actions_, documents_);
  messages_ = new MessageBar("message", "remedy");
  leftWork_ = new MessageBar("leftWork", "recover");
  startPage_ = new StartPage(actions_, documents_);
  pages_ = new QStackedWidget;
  pages_->addWidget(startPage_);
  pages_->addWidget(makeWorkbench());
  auto* centre = new QWidget;
  auto* layout = boxLayout<QVBoxLayout>(centre);
  layout->addWidget(topBar_);
  layout->addWidget(leftWork_);
  layout->addWidget(messages_);
  layout->addWidget(pages_, 1);
  setCentralWidget(centre);
  status_ = new StatusLine(session, [this, &workspace] {
    return panes_[1]->underMouse()   ? Side::Right
           : panes_[0]->underMouse() ? Side::Left
                                     : workspace.leadingSide();
  });
  setStatusBar(status_);

  connectActions();
  followSession();
  restoreLayout();
  showTitle();
  setFocus();
  recovery_.findLeftWork([this](const QString& description) { offerLeftWork(description); });
}

MainWindow::~MainWindow() {
  // While the parts that listen are still whole.
  if (QWidget* focused = focusWidget()) focused->clearFocus();
  session_.activity().stopAll();
}

QWidget* MainWindow::makeWorkbench() {
  Workspace& workspace = session_.workspace();
  auto* pair = new QFrame;
  setRole(pair, "divider");
  auto* sideBySide = boxLayout<QHBoxLayout>(pair, {}, 1);
  for (const Side side : kSides) {
    sideBySide->addWidget(
        panes_.at(static_cast<std::size_t>(side)) = new PaneFrame(session_, side, topBar_->paneMenu(side)),
        1);
  }
  auto* upper = new QWidget;
  auto* column = boxLayout<QVBoxLayout>(upper);
  column->addWidget(pair, 1);
  column->addWidget(new Legend(workspace));
  column->addWidget(new TimeBar(workspace, {actions_.earlier, actions_.play, actions_.later}));

  tabs_ = new ViewTabs(workspace, actions_.exportView, {sweepView(session_), benchmarkView(session_)});

  sidePanel_ = new SidePanel(session_, actions_.chooseData);
  rows_ = thinSplitter(Qt::Vertical, upper, tabs_);
  rows_->setSizes({6400, 3600});
  columns_ = thinSplitter(Qt::Horizontal, sidePanel_, rows_);
  columns_->setStretchFactor(1, 1);
  columns_->setSizes({sidePanel_->minimumWidth(), 1000});
  return columns_;
}

void MainWindow::connectActions() {
  const auto on = [this](QAction* action, const std::function<void()>& act) {
    connect(action, &QAction::triggered, this, act);
  };
  on(actions_.open, [this] { documents_.askForFiles(); });
  on(actions_.openFolder, [this] { documents_.askForFolder(); });
  on(actions_.motionDemo, [this] { session_.open({{"demo:motion"}}); });
  on(actions_.oceanDemo, [this] { session_.open({{"demo:ocean"}}); });
  on(actions_.chooseData, [this] { documents_.chooseData(); });
  on(actions_.teach, [this] { exports_.teach(); });
  on(actions_.loadModel, [this] { documents_.askForModel(); });
  on(actions_.save, [this] { documents_.save(); });
  on(actions_.saveAs, [this] { documents_.saveAs(); });
  on(actions_.quit, [this] { close(); });
  on(actions_.exportFigure, [this] { exports_.figure(); });
  on(actions_.exportVideo, [this] { exports_.video(); });
  on(actions_.exportView,
     [this] { exports_.picture(*tabs_->current(), toQt(tabs_->current()->spec().title)); });
  for (const Side side : kSides) {
    const Actions::OfPane& own = actions_.panes.at(static_cast<std::size_t>(side));
    on(own.results, [this, side] { exports_.results(side); });
    on(own.census, [this, side] { exports_.census(side); });
    on(own.trends, [this, side] { exports_.trends(side); });
    on(own.model, [this, side] { exports_.model(side); });
    on(own.command, [this, side] { exports_.copyCommand(side); });
    on(own.picture, [this, side] {
      exports_.picture(panes_.at(static_cast<std::size_t>(side))->picture(),
                       toQt(session_.workspace().shown(side).title));
    });
  }
  on(actions_.run, [this] { setFocus(); });
  on(actions_.nextView, [this] { tabs_->moveBy(1); });
  on(actions_.previousView, [this] { tabs_->moveBy(-1); });
  on(actions_.fullScreen, [this] { setWindowState(windowState() ^ Qt::WindowFullScreen); });
  on(actions_.shortcuts, [this] { showShortcuts(this, actions_.withShortcuts()); });
  on(actions_.about, [this] { showAbout(this); });
  on(actions_.tour, [this] {
    session_.open({{"demo:motion"}}, [this] {
      actions_.sidePanel->setChecked(true);
      sidePanel_->startTour();
    });
  });
  connect(actions_.sidePanel, &QAction::toggled, sidePanel_, &QWidget::setVisible);
}

void MainWindow::followSession() {
  Workspace& workspace = session_.workspace();
  // A member is the context, so that the connections end before the other members do.
  connect(&session_, &Session::noticed, &actions_, [this](const Notice& notice) { tell(notice); });
  if (const auto* application = qobject_cast<Application*>(QCoreApplication::instance())) {
    connect(application, &Application::failed, &actions_,
            [this](const Failure& failure) { session_.tell({.text = failure.message}); });
  }
  connect(&documents_, &Documents::savedStateChanged, &actions_, [this] { showTitle(); });
  connect(&documents_, &Documents::savedStateChanged, &recovery_, &Recovery::follow);
  workspace.onChange(&actions_, Change::Theme | Change::Names, [this, &workspace](Changes changes) {
    if (changes == Change::Theme) applyStyle(workspace.dark());
    if (changes & Change::Data) {
      messages_->hide();
      if (pages_->currentWidget() == startPage_) setFocus();
      pages_->setCurrentWidget(columns_);
    }
    QMetaObject::invokeMethod(this, [this] { showTitle(); }, Qt::QueuedConnection);
  });
  connect(&session_, &Session::resultsChanged, &actions_, [this] { showTitle(); });
  connect(&session_, &Session::runStarted, messages_, &QWidget::hide);
}

void MainWindow::tell(const Notice& notice) {
  if (notice.kind == Notice::Kind::Done) {
    status_->say(toQt(notice.text));
    return;
  }
  Remedy remedy = documents_.remedyFor(notice);
  QWidget* field =
      notice.side && !notice.option.empty() ? sidePanel_->fieldOf(notice.option, *notice.side) : nullptr;
  if (field) {
    remedy = {"Change " + toQt(optionNamed(notice.option).title), [this, field] {
                actions_.sidePanel->setChecked(true);
                sidePanel_->reveal(field);
              }};
  }
  messages_->tell(notice, remedy);
}

void MainWindow::offerLeftWork(const QString& description) {
  const auto recover = [this] {
    documents_.recover(recovery_.leftFile(), [this] {
      leftWork_->hide();
      recovery_.adoptLeftWork();
    });
  };
  const auto discard = [this] {
    askToConfirm(this, "Discard that work for good?", "Discard", [this] {
      leftWork_->hide();
      recovery_.discardLeftWork();
    });
  };
  leftWork_->tell({Notice::Kind::Warning, description.toStdString()}, {"Restore", recover},
                  {"Discard…", discard});
}

void MainWindow::showTitle() {
  QStringList parts;
  if (!documents_.file().empty()) parts << toQt(std::filesystem::path(documents_.file()).filename().string());
  if (const auto& dataset = session_.workspace().dataset()) parts << toQt(dataset->name);
  parts << "ESCM Studio";
  setWindowTitle((documents_.unsaved() ? "• " : "") + parts.join(" — "));
}

bool MainWindow::settle() {
  bool settled = !session_.activity().busy() && !backdrop_.busy();
  for (ViewSlot* slot : {&panes_[0]->picture(), &panes_[1]->picture(), tabs_->current()}) {
    View* view = slot ? slot->view() : nullptr;
    if (!view) continue;
    view->catchUp();
    settled = settled && !view->busy();
  }
  return settled;
}

void MainWindow::restoreLayout() {
  const QSettings settings;
  if (!restoreGeometry(settings.value("geometry").toByteArray())) {
    resize(screen()->availableSize().boundedTo({1600, 960}));
  }
  columns_->restoreState(settings.value("columns").toByteArray());
  rows_->restoreState(settings.value("rows").toByteArray());
  actions_.sidePanel->setChecked(settings.value("sidePanel", true).toBool());
  session_.workspace().setActiveView(settings.value("view").toString().toStdString());
}

void MainWindow::saveLayout() const {
  QSettings settings;
  settings.setValue("geometry", saveGeometry());
  settings.setValue("dark", session_.workspace().dark());
  if (!session_.workspace().dataset()) return;
  settings.setValue("columns", columns_->saveState());
  settings.setValue("rows", rows_->saveState());
  settings.setValue("sidePanel", actions_.sidePanel->isChecked());
  settings.setValue("view", toQt(session_.workspace().activeView()));
}

void MainWindow::closeEvent(QCloseEvent* event) {
  const auto closeSoon = [this] { QMetaObject::invokeMethod(this, &QWidget::close, Qt::QueuedConnection); };
  if (writer_.busy()) {
    status_->say("Closing once the file is written");
    writer_.whenDone(closeSoon);
    event->ignore();
  } else if (documents_.unsaved() && !mayClose_) {
    documents_.askToLeave([this, closeSoon] {
      mayClose_ = true;
      closeSoon();
    });
    event->ignore();
  } else {
    session_.workspace().setPlaying(false);
    session_.activity().stopAll();
    recovery_.discard();
    saveLayout();
  }
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  if (droppedFiles(*event->mimeData()).empty()) return;
  event->setDropAction(Qt::CopyAction);
  event->accept();
  startPage_->setDropping(true);
}

void MainWindow::dragLeaveEvent(QDragLeaveEvent* /*event*/) {
  startPage_->setDropping(false);
}

void MainWindow::dropEvent(QDropEvent* event) {
  startPage_->setDropping(false);
  event->setDropAction(Qt::CopyAction);
  event->accept();
  documents_.open({droppedFiles(*event->mimeData())}, Documents::Grids::Ask);
}

}  // namespace escm::ui
