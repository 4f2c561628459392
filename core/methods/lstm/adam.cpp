#include "core/methods/lstm/adam.h"

#include <sys/mman.h>

#include <cstdlib>
#include <cstring>
#include <new>

namespace escm::core {
namespace {

constexpr std::size_t kHugePage = 2 << 20;
constexpr std::size_t kCacheLine = 64;

}  // namespace

FloatBuffer::FloatBuffer(std::size_t size) : size_(size) {
  const std::size_t bytes = (size * sizeof(float) / kCacheLine + 1) * kCacheLine;
  void* memory = nullptr;
  if (bytes < kHugePage) {
    memory = std::aligned_alloc(kCacheLine, bytes);
    if (memory == nullptr) throw std::bad_alloc();
    std::memset(memory, 0, bytes);
  } else {
    memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) throw std::bad_alloc();  // NOLINT(performance-no-int-to-ptr)
    madvise(memory, bytes, MADV_HUGEPAGE);
  }
  data_ = {static_cast<float*>(memory), Release{bytes}};
}

void FloatBuffer::Release::operator()(float* data) const {
  if (bytes < kHugePage) {
    std::free(data);
  } else {
    munmap(data, bytes);
  }
}

}  // namespace escm::core
