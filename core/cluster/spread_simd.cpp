#include "core/cluster/spread.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/cluster/spread_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace escm::core::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

void spreadColumns(const SparseMatrix& graph, const Matrix& block, float scale, float shift, Matrix& next,
                   int first, int count) {
  const hn::CappedTag<float, kBlockRows> tag;
  const std::size_t rows = block.rows();
  const int* starts = graph.outerIndexPtr();
  const int* neighbours = graph.innerIndexPtr();
  const float* weights = graph.valuePtr();
  for (int column = first; column < first + count; ++column) {
    for (std::size_t row = 0; row < rows; row += hn::Lanes(tag)) {
      const float* source = block.data() + row;
      // Four sums hide the latency of the additions.
      auto a = hn::Zero(tag), b = a, c = a, d = a;
      int i = starts[column];
      for (; i + 4 <= starts[column + 1]; i += 4) {
        a = hn::MulAdd(hn::Set(tag, weights[i]), hn::LoadU(tag, source + neighbours[i] * rows), a);
        b = hn::MulAdd(hn::Set(tag, weights[i + 1]), hn::LoadU(tag, source + neighbours[i + 1] * rows), b);
        c = hn::MulAdd(hn::Set(tag, weights[i + 2]), hn::LoadU(tag, source + neighbours[i + 2] * rows), c);
        d = hn::MulAdd(hn::Set(tag, weights[i + 3]), hn::LoadU(tag, source + neighbours[i + 3] * rows), d);
      }
      for (; i < starts[column + 1]; ++i) {
        a = hn::MulAdd(hn::Set(tag, weights[i]), hn::LoadU(tag, source + neighbours[i] * rows), a);
      }
      float* target = next.data() + column * rows + row;
      const auto rest =
          hn::MulSub(hn::Set(tag, shift), hn::LoadU(tag, source + column * rows), hn::LoadU(tag, target));
      hn::StoreU(hn::MulAdd(hn::Set(tag, scale), (a + b) + (c + d), rest), tag, target);
    }
  }
}

}  // namespace escm::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace escm::core {

HWY_EXPORT(spreadColumns);

void spreadBlock(const SparseMatrix& graph, const Matrix& block, float scale, float shift, Matrix& next,
                 int first, int count) {
  HWY_DYNAMIC_DISPATCH(spreadColumns)(graph, block, scale, shift, next, first, count);
}

}  // namespace escm::core
#endif
