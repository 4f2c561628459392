#include "ui/window/actions.h"

#include "ui/model/playback.h"
#include "ui/panels/icons.h"
#include "ui/panels/widgets.h"
#include "ui/views/general/general_views.h"
#include "ui/views/kind_interface.h"
#include "ui/window/exports.h"

namespace escm::ui {

Actions::Actions(Session& session, QWidget* window) : QObject(window), session_(session), window_(window) {
  addFileActions();
  run = add("run", "&Run", {"Ctrl+R"}, iconOf(Glyph::Play));
  stop = add("stop", "&Stop", {"Esc"}, iconOf(Glyph::Stop));
  connect(run, &QAction::triggered, this, [this] {
    // Leaving a field commits what is typed in it.
    if (QWidget* focused = window_->focusWidget()) focused->clearFocus();
    session_.run();
  });
  connect(stop, &QAction::triggered, this, [this] { session_.activity().stopAll(); });
  addTimeActions();
  addViewActions();
  tour = add("tour", "Guided &tour", {"F1"});
  shortcuts = add("shortcuts", "&Keys and mouse", {"Ctrl+/"});
  about = add("about", "&About");

  connect(&session.activity(), &Activity::changed, this, &Actions::follow);
  session.workspace().onChange(this, Change::Layout | Change::Results | Change::Overlay | Change::Theme,
                               [this](Changes) { follow(); });
  follow();
}

QAction* Actions::add(const char* name, const QString& text, const QKeySequence& keys, const QIcon& icon) {
  auto* action = new QAction(icon, text, this);
  action->setObjectName(name);
  action->setShortcut(keys);
  action->setIconVisibleInMenu(false);
  if (!keys.isEmpty())
    action->setToolTip(action->toolTip() + " (" + keys.toString(QKeySequence::NativeText) + ')');
  window_->addAction(action);
  return action;
}

void Actions::addFileActions() {
  open = add("open", "&Open files…", {"Ctrl+O"}, iconOf(Glyph::Open));
  open->setIconText("Open");
  openFolder = add("openFolder", "Open &folder…", {"Ctrl+Shift+O"});
  motionDemo = add("motionDemo", "&Motion demo");
  oceanDemo = add("oceanDemo", "Ocea&n demo");
  chooseData = add("chooseData", "&Choose region or columns…");
  loadModel = add("loadModel", "App&ly a saved network…");
  teach = add("teach", "&Teach a network from the labels…");
  save = add("save", "&Save workspace", {"Ctrl+S"}, iconOf(Glyph::Save));
  save->setIconText("Save");
  saveAs = add("saveAs", "Save workspace &as…", {"Ctrl+Shift+S"});
  quit = add("quit", "&Quit", {"Ctrl+Q"});
  exportFigure = add("exportFigure", "Export the fi&gure…", {"Ctrl+E"});
  exportView = add("exportView", "Export this &view…", {"Ctrl+Shift+E"}, iconOf(Glyph::Export));
  exportVideo = add("exportVideo", "Export the &playback…");
  for (const Side side : kSides) {
    const auto addOwn = [&](const char* name, const QString& text) {
      return add(qPrintable(sideName(side).toLower() + name), text);
    };
    panes.at(static_cast<std::size_t>(side)) = {
        addOwn("Results", "Export &results…"),         addOwn("Census", "Export the c&ensus…"),
        addOwn("Trends", "Export the &trends…"),       addOwn("Picture", "Export the &picture…"),
        addOwn("Model", "Save the trained &network…"), addOwn("Command", "&Copy as command")};
  }
}

void Actions::addTimeActions() {
  Workspace& workspace = session_.workspace();
  const auto moving = [&](QAction* action, const std::function<void()>& move) {
    connect(action, &QAction::triggered, this, [&workspace, move] {
      workspace.setPlaying(false);
      move();
    });
    return action;
  };
  const auto bySnapshots = [&workspace](int count) {
    const Side side = workspace.leadingSide();
    workspace.setSnapshot(side, workspace.snapshotIndex(side) + count);
  };
  play = add("play", "&Play or pause", {"Space"}, iconOf(Glyph::Play));
  connect(play, &QAction::triggered, this, [&workspace] { workspace.setPlaying(!workspace.playing()); });
  earlier = moving(add("earlier", "Step &back", {"Left"}, iconOf(Glyph::Earlier)),
                   [&workspace] { moveByStops(workspace, -1); });
  later = moving(add("later", "Step &forward", {"Right"}, iconOf(Glyph::Later)),
                 [&workspace] { moveByStops(workspace, 1); });
  earlierSnapshot =
      moving(add("earlierSnapshot", "Pre&vious snapshot", {"Shift+Left"}), [=] { bySnapshots(-1); });
  laterSnapshot = moving(add("laterSnapshot", "&Next snapshot", {"Shift+Right"}), [=] { bySnapshots(1); });
  first = moving(add("first", "Go to the s&tart", {"Home"}), [&workspace] { workspace.setStep(0); });
  last = moving(add("last", "Go to the &end", {"End"}),
                [&workspace] { workspace.setStep(playbackStops(workspace).back()); });
}

void Actions::addViewActions() {
  Workspace& workspace = session_.workspace();
  const auto toggle = [&](QAction* action, const std::function<void(bool)>& set) {
    action->setCheckable(true);
    connect(action, &QAction::triggered, this, [this, set](bool on) {
      set(on);
      follow();
    });
    return action;
  };
  flat = toggle(add("flat", "&2-D", {"Ctrl+2"}), [&workspace](bool) { workspace.setThreeD(false); });
  threeD = toggle(add("threeD", "&3-D", {"Ctrl+3"}), [this, &workspace](bool) {
    workspace.setThreeD(sceneAvailable());
    if (workspace.threeD()) return;
    session_.tell(
        {.kind = Notice::Kind::Warning,
         .text =
             "3-D views need OpenGL, which this display does not offer. Everything else works without it."});
  });
  const auto tool = [&](QAction* action, Tool chosen) {
    return toggle(action, [&workspace, chosen](bool) { workspace.setTool(chosen); });
  };
  pan = tool(add("pan", "Drag to &pan", {"P"}, iconOf(Glyph::Pan)), Tool::Pan);
  brush = tool(add("brush", "Drag to &select points", {"S"}, iconOf(Glyph::Brush)), Tool::Brush);
  section = tool(add("section", "Drag a section's &line", {"L"}, iconOf(Glyph::Section)), Tool::Section);
  fit = add("fit", "&Zoom to fit", {"Ctrl+0"}, iconOf(Glyph::Fit));
  connect(fit, &QAction::triggered, this, [&workspace] { workspace.setViewport(std::nullopt); });
  flip = toggle(add("flip", "&Flip the points upside down", {"F"}, iconOf(Glyph::Flip)),
                [this](bool on) { session_.setYUp(on); });
  clearSelection = add("clearSelection", "&Clear the selection", {"Ctrl+Shift+A"});
  connect(clearSelection, &QAction::triggered, this, [&workspace] {
    workspace.setBrushed({});
    workspace.setPicked(kNoPoint);
  });
  nextOverlay = add("nextOverlay", "Show the next &overlay", {"O"});
  nextView = add("nextView", "&Next view", {"Ctrl+PgDown"});
  previousView = add("previousView", "Pre&vious view", {"Ctrl+PgUp"});
  sidePanel = add("sidePanel", "S&ide panel", {"F9"});
  sidePanel->setCheckable(true);
  sidePanel->setChecked(true);
  dark = toggle(add("dark", "&Dark theme", {"Ctrl+D"}), [&workspace](bool on) { workspace.setDark(on); });
  fullScreen = add("fullScreen", "F&ull screen", {"F11"});
}

QList<QAction*> Actions::withShortcuts() const {
  QList<QAction*> all = findChildren<QAction*>();
  all.removeIf([](const QAction* action) { return action->shortcut().isEmpty(); });
  return all;
}

void Actions::follow() {
  const Workspace& workspace = session_.workspace();
  const Dataset* dataset = workspace.dataset().get();
  for (QAction* action : {run, save, saveAs, loadModel, exportView, flat, threeD, pan, brush, fit,
                          clearSelection, nextOverlay, nextView, previousView, sidePanel}) {
    action->setEnabled(dataset != nullptr);
  }
  for (QAction* action : {play, earlier, later, earlierSnapshot, laterSnapshot, first, last, exportVideo}) {
    action->setEnabled(dataset && dataset->stepCount() > 1);
  }
  stop->setEnabled(session_.activity().busy());
  const bool hasData = dataset && core::kindOf(*dataset).hasValues;
  teach->setEnabled(hasData && !dataset->truth.empty());
  chooseData->setEnabled(dataset && interfaceOf(*dataset).chooser.open);
  section->setEnabled(dataset && interfaceOf(*dataset).drawsSections);
  flip->setEnabled(dataset && core::kindOf(*dataset).moves);
  exportFigure->setEnabled(showsRun(workspace, Side::Left) || showsRun(workspace, Side::Right));
  for (const Side side : kSides) {
    const OfPane& own = panes.at(static_cast<std::size_t>(side));
    const bool finished = showsRun(workspace, side);
    for (QAction* action : {own.results, own.command}) action->setEnabled(finished);
    own.census->setEnabled(finished && hasData);
    own.trends->setEnabled(finished && hasData && core::kindOf(*workspace.dataset()).yearLength);
    own.picture->setEnabled(dataset != nullptr);
    own.model->setEnabled(finished && hasData && core::methodOf(workspace.result(side)->options).hasNetwork &&
                          !workspace.result(side)->loss.empty());
  }

  if (play->data() != workspace.playing())
    play->setIcon(iconOf(workspace.playing() ? Glyph::Pause : Glyph::Play));
  play->setData(workspace.playing());
  flat->setChecked(!workspace.threeD());
  threeD->setChecked(workspace.threeD());
  pan->setChecked(workspace.tool() == Tool::Pan);
  brush->setChecked(workspace.tool() == Tool::Brush);
  section->setChecked(workspace.tool() == Tool::Section);
  flip->setChecked(workspace.yUp());
  dark->setChecked(workspace.dark());
}

}  // namespace escm::ui
