#include "ui/views/general/general_views.h"

namespace escm {

std::vector<ViewSpec> generalViews() {
  const auto images = [](const Dataset& dataset) { return dataset.images() != nullptr; };
  return {
      {"Training",
       "Is it converging? The terms of the loss by epoch, and α by snapshot.",
       {},
       makeTrainingView},
      {"Scores", "Which is better, and when?", {}, makeScoresView},
      {"Flow", "Who changed cluster? Click a band to select its points.", std::not_fn(images), makeFlowView},
      {"Affinity",
       "Is |C| + |C|ᵀ block-diagonal? Click a column to see what expresses its point.",
       {},
       makeAffinityView},
      {"Spectrum", "How many clusters? Count the eigenvalues before the gap.", {}, makeSpectrumView},
      {"Embedding",
       "Are the clusters apart in the space where they were cut? Drag to turn it.",
       {},
       makeEmbeddingView},
      {"Filters", "What has the network learned to look for?", images, makeFiltersView},
  };
}

}  // namespace escm
