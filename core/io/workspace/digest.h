#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace escm::io {

template <typename Value>
std::string_view rawBytes(const Value* values, std::size_t count) {
  return {reinterpret_cast<const char*>(values), count * sizeof(Value)};
}

/// A checksum that takes eight bytes at a time. Saved files hold it, so it must never change.
inline std::uint64_t digestOf(std::string_view bytes, std::uint64_t digest = 0) {
  for (std::size_t at = 0; at < bytes.size(); at += sizeof(digest)) {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes.data() + at, std::min(sizeof(word), bytes.size() - at));
    digest = std::rotl((digest ^ word) * 0x9e3779b97f4a7c15, 29);
  }
  return digest + bytes.size();
}

}  // namespace escm::io
