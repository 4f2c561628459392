#pragma once

#include "core/methods/method.h"

// The graph from any features of pictures, learned or raw.
namespace escm::core {

/// Unit columns about their mean direction: what all pictures share says nothing about their clusters.
Matrix centredFeatures(Matrix features);

/// Lets each picture be expressed by the others and their mirror images, and keeps its strongest positive
/// links. The features are those of withMirrorImages.
SparseMatrix mirroredExpression(Matrix features, const Snapshot& snapshot, SolverRecipe solver,
                                const Monitor& monitor);

/// The same on the pixels themselves.
SparseMatrix pixelExpression(const Task& task);

/// A rough number of clusters for the problem's images. Their graph seldom has an eigengap, so this is the
/// number for which its eigenvalues allow the greatest modularity.
int imageClusterCount(const Problem& problem, ImageGeometry size, const Monitor& monitor);

}  // namespace escm::core
