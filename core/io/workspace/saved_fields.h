#pragma once

#include "core/io/workspace/archive.h"
#include "core/io/workspace/saved_work.h"

// The names here are the file format. Add fields freely; never rename one.
namespace escm::io {

template <>
struct archive::Fields<StepRange> {
  static void visit(auto& value, const auto& field) {
    field("first", value.first);
    field("count", value.count);
  }
};

template <>
struct archive::Fields<Score> {
  static void visit(auto& value, const auto& field) {
    field("error", value.error);
    field("nmi", value.nmi);
  }
};

template <>
struct archive::Fields<LossTerms> {
  static void visit(auto& value, const auto& field) {
    field("reconstruction", value.reconstruction);
    field("sparsity", value.sparsity);
  }
};

template <>
struct archive::Fields<SnapshotResult> {
  static void visit(auto& value, const auto& field) {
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
    field("heldOut", value.heldOut);
  }
};

template <>
struct archive::Fields<Result> {
  static void visit(auto& value, const auto& field) {
    field("options", value.options);
    field("used", value.used);
    field("clusters", value.clusters);
    field("snapshots", value.snapshots);
    field("loss", value.loss);
    field("score", value.score);
    field("seconds", value.seconds);
    field("notes", value.notes);
    field("filters", value.filters);
  }
};

template <>
struct archive::Fields<KeptRun> {
  static void visit(auto& value, const auto& field) {
    field("number", value.number);
    field("fingerprint", value.fingerprint);
    field("result", value.result);
    field("modelChecksum", value.modelChecksum);
  }
};

template <>
struct archive::Fields<core::Quality> {
  static void visit(auto& value, const auto& field) {
    field("score", value.score);
    field("varianceExplained", value.varianceExplained);
    field("confidence", value.confidence);
    field("changed", value.changed);
  }
};

template <>
struct archive::Fields<Trial> {
  static void visit(auto& value, const auto& field) {
    field("value", value.value);
    field("quality", value.quality);
    field("error", value.error);
  }
};

template <>
struct archive::Fields<Sweep> {
  static void visit(auto& value, const auto& field) {
    field("pane", value.pane);
    field("option", value.option);
    field("options", value.options);
    field("title", value.title);
    field("fingerprint", value.fingerprint);
    field("modelChecksum", value.modelChecksum);
    field("trials", value.trials);
  }
};

template <>
struct archive::Fields<SequenceScores> {
  static void visit(auto& value, const auto& field) {
    field("classes", value.classes);
    field("points", value.points);
    field("steps", value.steps);
    field("errors", value.errors);
    field("seconds", value.seconds);
  }
};

template <>
struct archive::Fields<ScoredSequence> {
  static void visit(auto& value, const auto& field) {
    field("input", value.input);
    field("scores", value.scores);
    field("error", value.error);
  }
};

template <>
struct archive::Fields<Collection> {
  static void visit(auto& value, const auto& field) {
    field("sequences", value.sequences);
    field("titles", value.titles);
  }
};

template <>
struct archive::Fields<Channel> {
  static void visit(auto& value, const auto& field) {
    field("name", value.name);
    field("unit", value.unit);
  }
};

/// Only tracks that were followed through a video are saved.
template <>
struct archive::Fields<Dataset> {
  static void visit(auto& value, const auto& field) {
    if constexpr (!std::is_const_v<std::remove_reference_t<decltype(value)>>)
      value.geometry = TrackGeometry();
    auto& geometry = std::get<TrackGeometry>(value.geometry);
    field("width", geometry.width);
    field("height", geometry.height);
    field("normalisation", geometry.normalisation);
    field("name", value.name);
    field("channels", value.channels);
    field("steps", value.steps);
    field("notes", value.notes);
  }
};

template <>
struct archive::Fields<Source> {
  static void visit(auto& value, const auto& field) {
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
};

template <>
struct archive::Fields<PaneChoice> {
  static void visit(auto& value, const auto& field) {
    field("options", value.options);
    field("run", value.run);
    field("pinned", value.pinned);
    field("truth", value.truth);
  }
};

template <>
struct archive::Fields<SavedView> {
  static void visit(auto& value, const auto& field) {
    field("step", value.step);
    field("overlay", value.overlay);
    field("field", value.field);
    field("plottedFeatures", value.plottedFeatures);
    field("picked", value.picked);
    field("brushed", value.brushed);
    field("section", value.section);
    field("viewport", value.viewport);
    field("activeView", value.activeView);
    field("threeD", value.threeD);
  }
};

template <>
struct archive::Fields<SavedWork> {
  static void visit(auto& value, const auto& field) {
    field("sources", value.sources);
    field("panes", value.panes);
    field("view", value.view);
    field("collections", value.collections);
  }
};

}  // namespace escm::io
