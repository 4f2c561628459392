#pragma once

#include "core/cluster/affinity.h"
#include "core/data/monitor.h"

namespace escm::core {

struct Spectrum {
  /// Falling from 1.
  Vector values;
  /// One eigenvector in each row.
  Matrix vectors;
};

/// The leading eigenpairs of D^-1/2 A D^-1/2: `count` of them to convergence, and a few more roughly.
///
/// Chebyshev-filtered subspace iteration (Zhou and Saad 2007). Unlike Lanczos, a block method finds every
/// copy of a repeated eigenvalue, which well separated clusters give, and its 16 vectors fill one register.
///
/// With `slack`, it is enough that each eigenvalue is known to within that share of its distance from 1.
Spectrum leadingSpectrum(const Affinity& affinity, int count, const Monitor& monitor, float slack = 0);

}  // namespace escm::core
