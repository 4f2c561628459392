#include "core/base/parallel.h"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>

namespace escm {

void parallelFor(int count, const std::function<void(int)>& body) {
  if (count == 1 || threadCount() == 1) {
    for (int i = 0; i < count; ++i) body(i);
    return;
  }
  // Isolated, or a failure in an outer loop would end this one early and return as if it were done.
  tbb::task_group_context context(tbb::task_group_context::isolated);
  tbb::this_task_arena::isolate(
      [&] { tbb::parallel_for(0, count, body, tbb::simple_partitioner(), context); });
}

void parallelBlocks(int count, int blockSize, const std::function<void(int, int)>& body) {
  parallelFor((count + blockSize - 1) / blockSize, [&](int block) {
    const int first = block * blockSize;
    body(first, std::min(blockSize, count - first));
  });
}

void withThreads(int threads, const std::function<void()>& work) {
  threads = std::min(threads, tbb::info::default_concurrency());
  if (threads == 0 || threads == threadCount()) return work();
  tbb::task_arena(threads).execute(work);
}

void capThreads(int threads) {
  static const tbb::global_control kCap(tbb::global_control::max_allowed_parallelism, threads);
}

int threadCount() {
  return tbb::this_task_arena::max_concurrency();
}

}  // namespace escm
