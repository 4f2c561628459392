#pragma once

#include "core/base/matrix.h"

namespace escm::core {

/// AFFECT's weight on the past affinity (Xu, Kliger and Hero 2014). Entries between two clusters are taken
/// to share a mean and a variance; the factor is the present's total variance over that plus the past's
/// squared distance from the means. Points without a label are left out.
float forgettingFactor(const SparseMatrix& present, const SparseMatrix& past, const Labels& labels);

}  // namespace escm::core
