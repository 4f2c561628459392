#include "ui/window/exports.h"

#include <QClipboard>
#include <QGuiApplication>

#include "core/io/command_line.h"
#include "core/io/export.h"
#include "core/methods/model_file.h"
#include "core/run/run.h"
#include "core/run/train.h"
#include "ui/panels/prompts.h"
#include "ui/panels/widgets.h"
#include "ui/plot/figure_picture.h"
#include "ui/views/general/plot_view.h"
#include "ui/views/kind_interface.h"
#include "ui/views/view_export.h"
#include "ui/window/playback_video.h"

namespace escm::ui {
namespace {

QStringList pictureFilters() {
  return {"PNG picture (*.png)", "Vector PDF (*.pdf)"};
}

void writePictureWith(Writer& writer, const std::string& file, Picture picture) {
  writer.write(file, [file, picture = std::move(picture)](const Monitor&) { savePicture(picture, file); });
}

}  // namespace

bool showsRun(const Workspace& workspace, Side side) {
  const Shown& shown = workspace.shown(side);
  return shown.result && shown.result->complete && !shown.truth;
}

void Exports::ask(const QString& title, const QString& name, const QStringList& filters,
                  const std::function<void(const std::string&)>& write) {
  askToSave(window_, title, toQt(workspace_.dataset()->name) + ' ' + name, filters, write);
}

void Exports::results(Side side) {
  const auto versus = showsRun(workspace_, opposite(side)) ? workspace_.result(opposite(side)) : nullptr;
  ask("Export results", toQt(workspace_.shown(side).title), interfaceOf(*workspace_.dataset()).resultFormats,
      [this, dataset = workspace_.dataset(), result = workspace_.result(side),
       names = workspace_.givenNames(), versus](const std::string& file) {
        writer_.write(file,
                      [=](const Monitor&) { io::writeResult(file, *dataset, *result, names, versus.get()); });
      });
}

void Exports::census(Side side) {
  table(side, "census", io::writeCensus);
}

void Exports::trends(Side side) {
  table(side, "trends", io::writeTrends);
}

void Exports::table(Side side, const QString& name, decltype(&io::writeCensus) write) {
  ask("Export the " + name, toQt(workspace_.shown(side).title) + ' ' + name, {kCsvFormat},
      [this, write, dataset = workspace_.dataset(), result = workspace_.result(side),
       names = workspace_.givenNames()](const std::string& file) {
        writer_.write(file, [=](const Monitor&) { write(file, *dataset, *result, names); });
      });
}

void Exports::model(Side side) {
  const io::KeptRun* kept = session_.log().run(session_.pane(side).run);
  if (kept && kept->fingerprint != session_.fingerprint()) {
    session_.tell({.text = "This network learned from data that has changed since. Press Run first."});
    return;
  }
  ask("Save the trained network", "network", {QString("Network (*%1)").arg(core::kModelExtension)},
      [this, dataset = workspace_.dataset(),
       options = workspace_.result(side)->options](const std::string& file) {
        // A network can take gigabytes, so runs do not keep theirs; the same seed trains the same one again.
        writer_.write(file, [=](const Monitor& monitor) {
          const Result result = core::run(*dataset, options, monitor, {.keepModel = true});
          if (!result.model) throw Error("This run has no network to save.");
          core::saveModel(file, *result.model);
        });
      });
}

void Exports::teach() {
  const std::shared_ptr<const Dataset> open = workspace_.dataset();
  std::vector<std::string> others;
  if (const auto& collections = session_.log().collections(); !collections.empty()) {
    for (const io::ScoredSequence& sequence : collections.back().sequences) others.push_back(sequence.input);
  }
  if (std::erase(others, open->inputs.front()) == 0) others.clear();
  // The settings that say how to read and cut the data; the rest are those of one run.
  const Options options = withDataOptions({}, session_.pane(Side::Left).options);
  ask(others.empty() ? "Teach a network from this data"
                     : QString("Teach a network from all %1 sequences").arg(others.size() + 1),
      "taught", {QString("Network (*%1)").arg(core::kModelExtension)}, [=, this](const std::string& file) {
        writer_.write(file, [=](const Monitor& monitor) {
          std::vector datasets{*open};
          for (const std::string& input : others)
            datasets.push_back(*readData({input}, {}, {}, monitor).dataset);
          core::saveModel(file, *core::train(datasets, options, monitor));
        });
      });
}

void Exports::copyCommand(Side side) {
  const std::string command = io::runCommandLine(*workspace_.dataset(), workspace_.result(side)->options);
  QGuiApplication::clipboard()->setText(toQt(command));
  session_.tell({.kind = Notice::Kind::Done, .text = "Copied: " + command});
}

void Exports::picture(ViewSlot& slot, const QString& name) {
  ask("Export the picture", name, pictureFilters(),
      [this, view = QPointer(slot.view())](const std::string& file) {
        if (view)
          writePictureWith(writer_, file,
                           pictureOf(*view, pictureFormatOf(file), workspace_.dataset()->simulated));
      });
}

void Exports::figure() {
  ask("Export every snapshot as one figure", "figure", pictureFilters(), [this](const std::string& file) {
    std::vector<const Result*> results;
    for (const Side side : kSides) {
      if (showsRun(workspace_, side)) results.push_back(workspace_.result(side).get());
    }
    if (results.empty()) throw Error("A figure needs a finished run. Press Run first.");
    writePictureWith(
        writer_, file,
        figurePicture(pictureFormatOf(file), *workspace_.dataset(), results, lookOf(workspace_)));
  });
}

void Exports::video() {
  ask("Export the playback", "playback", {"MPEG-4 video (*.mp4)", "AVI video (*.avi)"},
      [this](const std::string& file) { writePlayback(writer_, workspace_, file); });
}

}  // namespace escm::ui
