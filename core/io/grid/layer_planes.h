#pragma once

#include "core/io/grid/layer_formula.h"

namespace escm::io {

/// Round depths in metres, from the surface to the deepest that the layers reach.
std::vector<double> depthsToOffer(const NetcdfFile& file, const LayerFormula& formula);

/// As readPlanes, at the request's depths. Values are linear between the layers' centres. The top and bottom
/// layers hold up to the surface and down to the floor, below which there are none.
void readPlanesAtDepths(const NetcdfFile& file, const GriddedVariable& source, const LayerFormula& formula,
                        const PlaneRequest& request, const PlaneSink& sink, RangeTally& tally);

}  // namespace escm::io
