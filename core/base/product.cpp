#include "core/base/product.h"

#include <cblas.h>

#include <algorithm>
#include <cmath>
#include <condition_variable>
#include <mutex>
#include <vector>

#include "core/base/memory.h"
#include "core/base/parallel.h"

// Exported by OpenBLAS, but in none of its headers.
extern "C" void* blas_memory_alloc(int position);  // NOLINT(readability-identifier-naming)
extern "C" void blas_memory_free(void* buffer);    // NOLINT(readability-identifier-naming)

namespace escm {
namespace {

/// OpenBLAS maps a buffer for each product that runs at one time, and keeps them. If a limit on address space
/// denies it one, it asks again for ever. So under a limit they are mapped beforehand, and products take
/// turns.
class ProductBuffers {
 public:
  ProductBuffers() {
    openblas_set_num_threads(1);
    constexpr double kBufferBytes = 136e6;
    const double room = roomInAddressSpace();
    if (std::isinf(room)) return;
    requireMemory(kBufferBytes, "Multiplying matrices", "Raise the limit that ulimit sets.");
    std::vector<void*> buffers(std::clamp<std::size_t>(room / (4 * kBufferBytes), 1, threadCount()));
    for (void*& buffer : buffers) buffer = blas_memory_alloc(0);
    for (void* buffer : buffers) blas_memory_free(buffer);
    limited_ = true;
    free_ = buffers.size();
  }

  void lock() {
    if (!limited_) return;
    std::unique_lock guard(mutex_);
    returned_.wait(guard, [this] { return free_ > 0; });
    --free_;
  }

  void unlock() {
    if (!limited_) return;
    const std::scoped_lock guard(mutex_);
    ++free_;
    returned_.notify_one();
  }

 private:
  bool limited_ = false;
  std::size_t free_ = 0;
  std::mutex mutex_;
  std::condition_variable returned_;
};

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
  static ProductBuffers buffers;
  const std::scoped_lock turn(buffers);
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
