#pragma once

#include "core/io/workspace/saved_work.h"

// The names here are the file format. Add fields freely; never rename one.
namespace escm::io {

/// Const when it is written, and not when it is read.
template <typename Value, typename Struct>
concept Some = std::same_as<std::remove_const_t<Value>, Struct>;

void visitFields(Some<StepRange> auto& value, const auto& field) {
  field("first", value.first);
  field("count", value.count);
}

void visitFields(Some<Score> auto& value, const auto& field) {
  field("error", value.error);
  field("nmi", value.nmi);
}

void visitFields(Some<LossTerms> auto& value, const auto& field) {
  field("reconstruction", value.reconstruction);
  field("sparsity", value.sparsity);
}

void visitFields(Some<SnapshotResult> auto& value, const auto& field) {
  field("steps", value.steps);
  field("labels", value.labels);
  field("confidence", value.confidence);
  field("coefficients", value.coefficients);
  field("graph", value.graph);
  field("withinClusters", value.withinClusters);
  field("spectrum", value.spectrum);
  field("embedding", value.embedding);
  field("alpha", value.alpha);
  field("score", value.score);
  field("probabilities", value.probabilities);
  field("logLikelihood", value.logLikelihood);
  field("explainsNext", value.explainsNext);
  field("heldOut", value.heldOut);
}

void visitFields(Some<Result> auto& value, const auto& field) {
  field("options", value.options);
  field("used", value.used);
  field("clusters", value.clusters);
  field("snapshots", value.snapshots);
  field("loss", value.loss);
  field("score", value.score);
  field("seconds", value.seconds);
  field("notes", value.notes);
  field("filters", value.filters);
  field("explainsNext", value.explainsNext);
  field("classes", value.classes);
}

void visitFields(Some<KeptRun> auto& value, const auto& field) {
  field("number", value.number);
  field("fingerprint", value.fingerprint);
  field("result", value.result);
  field("modelChecksum", value.modelChecksum);
}

void visitFields(Some<core::Quality> auto& value, const auto& field) {
  field("score", value.score);
  field("varianceExplained", value.varianceExplained);
  field("confidence", value.confidence);
  field("changed", value.changed);
  field("explainsNext", value.explainsNext);
}

void visitFields(Some<Trial> auto& value, const auto& field) {
  field("value", value.value);
  field("quality", value.quality);
  field("error", value.error);
}

void visitFields(Some<Sweep> auto& value, const auto& field) {
  field("pane", value.pane);
  field("option", value.option);
  field("options", value.options);
  field("title", value.title);
  field("fingerprint", value.fingerprint);
  field("modelChecksum", value.modelChecksum);
  field("trials", value.trials);
}

void visitFields(Some<SequenceScores> auto& value, const auto& field) {
  field("classes", value.classes);
  field("points", value.points);
  field("steps", value.steps);
  field("errors", value.errors);
  field("seconds", value.seconds);
}

void visitFields(Some<ScoredSequence> auto& value, const auto& field) {
  field("input", value.input);
  field("scores", value.scores);
  field("error", value.error);
}

void visitFields(Some<Collection> auto& value, const auto& field) {
  field("sequences", value.sequences);
  field("titles", value.titles);
}

void visitFields(Some<Channel> auto& value, const auto& field) {
  field("name", value.name);
  field("unit", value.unit);
  field("quantity", value.quantity);
  field("level", value.level);
}

void visitFields(Some<Classes> auto& value, const auto& field) {
  field("channels", value.channels);
  field("offset", value.offset);
  field("projection", value.projection);
  field("centres", value.centres);
  field("reach", value.reach);
  field("shares", value.shares);
  field("covariances", value.covariances);
}

/// Only tracks that were followed through a video are saved.
void visitFields(Some<Dataset> auto& value, const auto& field) {
  if constexpr (!std::is_const_v<std::remove_reference_t<decltype(value)>>) value.geometry = TrackGeometry();
  auto& geometry = std::get<TrackGeometry>(value.geometry);
  field("width", geometry.width);
  field("height", geometry.height);
  field("normalisation", geometry.normalisation);
  field("name", value.name);
  field("channels", value.channels);
  field("steps", value.steps);
  field("notes", value.notes);
}

void visitFields(Some<Source> auto& value, const auto& field) {
  field("inputs", value.inputs);
  field("selection", value.selection);
  field("name", value.name);
  field("simulated", value.simulated);
  field("runs", value.runs);
  field("classNames", value.classNames);
  field("yUp", value.yUp);
  field("tracks", value.followed.tracks);
  field("videoBytes", value.followed.bytes);
  field("sweeps", value.sweeps);
  field("stepNames", value.stepNames);
}

void visitFields(Some<PaneChoice> auto& value, const auto& field) {
  field("options", value.options);
  field("run", value.run);
  field("pinned", value.pinned);
  field("truth", value.truth);
}

void visitFields(Some<SavedHold> auto& value, const auto& field) {
  field("step", value.step);
  field("overlay", value.overlay);
  field("field", value.field);
}

void visitFields(Some<SavedView> auto& value, const auto& field) {
  field("step", value.step);
  field("overlay", value.overlay);
  field("field", value.field);
  field("plottedFeatures", value.plottedFeatures);
  field("picked", value.picked);
  field("partner", value.partner);
  field("brushed", value.brushed);
  field("section", value.section);
  field("viewport", value.viewport);
  field("activeView", value.activeView);
  field("threeD", value.threeD);
  field("held", value.held);
}

void visitFields(Some<SavedWork> auto& value, const auto& field) {
  field("sources", value.sources);
  field("panes", value.panes);
  field("view", value.view);
  field("collections", value.collections);
}

}  // namespace escm::io
