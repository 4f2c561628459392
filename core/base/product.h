#pragma once

#include "core/base/matrix.h"

namespace escm {

enum class Transpose { Neither, Left, Right, Both };

/// result = scale * left * right + keep * result, through OpenBLAS on the calling thread. Callers
/// parallelise over fixed blocks, which keeps results the same at any thread count.
void multiply(const Eigen::Ref<const Matrix>& left, const Eigen::Ref<const Matrix>& right,
              Eigen::Ref<Matrix> result, Transpose transpose = Transpose::Neither, float scale = 1,
              float keep = 0);

Matrix product(const Eigen::Ref<const Matrix>& left, const Eigen::Ref<const Matrix>& right,
               Transpose transpose = Transpose::Neither);

}  // namespace escm
