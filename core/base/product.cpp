#include "core/base/product.h"

#include <cblas.h>

#include <algorithm>

namespace escm {
namespace {

bool transposesLeft(Transpose transpose) {
  return transpose == Transpose::Left || transpose == Transpose::Both;
}

bool transposesRight(Transpose transpose) {
  return transpose == Transpose::Right || transpose == Transpose::Both;
}

int leadingDimension(Eigen::Index stride) {
  return std::max(1, static_cast<int>(stride));
}

}  // namespace

void multiply(const Eigen::Ref<const Matrix>& left, const Eigen::Ref<const Matrix>& right,
              Eigen::Ref<Matrix> result, Transpose transpose, float scale, float keep) {
  [[maybe_unused]] static const bool kSingleThreaded = (openblas_set_num_threads(1), true);
  const bool leftTransposed = transposesLeft(transpose);
  cblas_sgemm(CblasColMajor, leftTransposed ? CblasTrans : CblasNoTrans,
              transposesRight(transpose) ? CblasTrans : CblasNoTrans, static_cast<int>(result.rows()),
              static_cast<int>(result.cols()), static_cast<int>(leftTransposed ? left.rows() : left.cols()),
              scale, left.data(), leadingDimension(left.outerStride()), right.data(),
              leadingDimension(right.outerStride()), keep, result.data(),
              leadingDimension(result.outerStride()));
}

Matrix product(const Eigen::Ref<const Matrix>& left, const Eigen::Ref<const Matrix>& right,
               Transpose transpose) {
  Matrix result(transposesLeft(transpose) ? left.cols() : left.rows(),
                transposesRight(transpose) ? right.rows() : right.cols());
  multiply(left, right, result, transpose);
  return result;
}

}  // namespace escm
