#pragma once

#include <vector>

namespace escm::core {

struct LinkEvidence;

/// Links between points of a grid or a table, described by how far apart their features are. The snapshots
/// must have neighbours.
extern const LinkEvidence kLinksByDistance;
/// The same between pieces of series, which together say more than the latest does.
extern const LinkEvidence kLinksOfSeries;
/// The same between points that lie in subspaces.
extern const LinkEvidence kLinksByAngle;

/// A squared length that is large for these, by their median and upper quartile. It reorders them.
float unusualSquare(std::vector<float>& squares);

}  // namespace escm::core
