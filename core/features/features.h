#pragma once

#include <functional>
#include <limits>

#include "core/features/problem.h"
#include "core/features/windows.h"

// How a window of measurements becomes a snapshot.
namespace escm::core {

struct Wanted {
  /// Whether to find the neighbours and the background, which is most of the cost.
  bool neighbours = true;
  /// 0 while their number is still being chosen.
  int clusters = 0;
  /// Only this many of the first.
  int snapshots = std::numeric_limits<int>::max();
};

struct FeatureInput {
  const Window& window;
  const ChannelScale& scale;
  /// As Windows::rows.
  int rows;
  int index;
  Wanted wanted;
  const Monitor& monitor;
};

using FeatureMaker = std::function<Snapshot(const FeatureInput&)>;

Problem problemOf(const Windows& windows, const FeatureMaker& make, Wanted wanted, const Monitor& monitor);

struct Compactness {
  int mostDirections;
  float backgroundDegree;
  std::optional<Walk> walk;
};

/// Section IV-E: standardised values in unit columns.
Snapshot standardisedDirections(const FeatureInput& input);
/// Standardised values among which near points belong together.
Snapshot compactGroups(const FeatureInput& input, const Compactness& compactness);
/// Values as they are, in unit columns.
Snapshot plainDirections(const FeatureInput& input);
/// The same with neighbours by correlation, for points that lie in subspaces.
Snapshot subspaceDirections(const FeatureInput& input);

// Parts for the kinds that make features of their own.

inline constexpr float kFaintBackground = 1e-3F;

Snapshot snapshotOf(const Window& window, Matrix features, Matrix plain);
Matrix withConstantRow(const Matrix& points, float constant);
/// Scales to this root mean square, in double precision so that any finite values will do.
void scaleToSpread(Matrix& values, double spread);
/// Gives the background this mean degree. The neighbours' is 1.
void weighBackground(Snapshot& snapshot, float degree);

}  // namespace escm::core
