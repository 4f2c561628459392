#pragma once

#include <functional>

namespace escm {

/// Calls body(i) for i in [0, count) on the current thread pool. Calls may nest, and an exception
/// reaches the caller.
void parallelFor(int count, const std::function<void(int)>& body);

/// Calls body(first, size) on blocks that depend on blockSize alone, never on the thread count.
void parallelBlocks(int count, int blockSize, const std::function<void(int, int)>& body);

/// Runs work with at most this many threads; 0 keeps the current pool, which starts with all cores.
void withThreads(int threads, const std::function<void()>& work);

int threadCount();

/// From now on, the whole process uses no more threads for parallel work than this.
void capThreads(int threads);

}  // namespace escm
