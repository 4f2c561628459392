#pragma once

#include "core/io/grid/cf_planes.h"

namespace escm::io {

/// The sea surface or the sea floor: a variable on the grid, times `metres`, or else that constant.
struct BoundingSurface {
  std::optional<GriddedVariable> source{};
  double metres = 0;
};

/// One of the ocean's dimensionless vertical coordinates, by appendix D of the CF conventions.
struct LayerFormula {
  enum class Kind { Sigma, Stretched, StretchedForm1, StretchedForm2, SigmaOverZ, DoubleSigma };

  Kind kind = Kind::Sigma;
  BoundingSurface eta{};
  BoundingSurface depth{};
  /// For each layer: s or sigma, then C, and zlev where it is fixed.
  std::vector<double> sigma{};
  std::vector<double> stretching{};
  std::vector<double> fixedDepths{};
  double criticalDepth = 0;
  /// Those of double sigma.
  double z1 = 0;
  double z2 = 0;
  double a = 0;
  double href = 0;
  double upperLayers = 0;

  /// In metres below the datum, given the height of the surface and the depth of the floor.
  double depthOf(int layer, double surface, double floor) const;
};

/// What a file offers to a formula.
struct FormulaSources {
  const NetcdfFile& file;
  const NetcdfAttributes& attributes;
  std::span<const NetcdfVariable> variables;
  std::span<const GriddedVariable> gridded;
};

/// Empty unless the variable's layers follow such a coordinate. If a term is lacking, a note names it.
std::optional<LayerFormula> layerFormulaOf(const GriddedVariable& source, const FormulaSources& sources,
                                           ReadingNotes& notes);

}  // namespace escm::io
