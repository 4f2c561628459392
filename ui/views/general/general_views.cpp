#include "ui/views/general/general_views.h"

#include "ui/views/general/plot_view.h"

namespace escm::ui {

std::vector<ViewSpec> generalViews() {
  const auto hasTime = [](const Dataset& dataset) { return !core::kindOf(dataset).arePictures; };
  return {
      {"Training",
       "Is it converging? The terms of the loss by epoch, and α by snapshot.",
       {},
       makeTrainingView},
      {"Scores", "Which is better, and when?", {}, makeScoresView},
      {kLinkViewTitle, "What does the LSTM do? Click two points to follow their link through time.", hasTime,
       makeLinkView},
      {"Flow", "Who changed cluster? Click a band to select its points.", hasTime, makeFlowView},
      {"Affinity",
       "Is the graph that was cut block-diagonal? Click a column to see what expresses its point.",
       {},
       makeAffinityView},
      {"Spectrum",
       "How many clusters? If there is a gap, count the eigenvalues before it.",
       {},
       makeSpectrumView},
      {"Embedding",
       "Are the clusters apart in the space where they were cut? Drag to turn it.",
       {},
       makeEmbeddingView},
  };
}

}  // namespace escm::ui
