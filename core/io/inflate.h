#pragma once

#include <cstdint>
#include <functional>
#include <istream>
#include <string_view>

namespace escm::io {

enum class Packing { Gzip, Zlib };
enum class Inflated { Whole, CutShort, Damaged };

/// Unpacks at most this many bytes of a stream, and hands over what they hold block by block.
Inflated inflate(std::istream& source, std::uint64_t bytes, Packing packing,
                 const std::function<void(std::string_view)>& take);

}  // namespace escm::io
