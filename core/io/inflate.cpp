#include "core/io/inflate.h"

#include <isa-l/igzip_lib.h>
#include <algorithm>
#include <array>
#include <memory>

namespace escm::io {

Inflated inflate(std::istream& source, std::uint64_t bytes, Packing packing,
                 const std::function<void(std::string_view)>& take) {
  constexpr std::uint64_t kBlock = 1 << 19;
  struct Work {
    inflate_state state;
    std::array<char, kBlock> packed;
    std::array<char, kBlock> plain;
  };
  const auto work = std::make_unique_for_overwrite<Work>();
  inflate_state& state = work->state;
  isal_inflate_init(&state);
  while (true) {
    if (state.avail_in == 0) {
      state.next_in = reinterpret_cast<std::uint8_t*>(work->packed.data());
      state.avail_in =
          source.read(work->packed.data(), static_cast<std::streamsize>(std::min(kBlock, bytes))).gcount();
      bytes -= state.avail_in;
    }
    const bool exhausted = state.avail_in == 0;
    if (state.block_state == ISAL_BLOCK_FINISH) {
      // Files that were packed in pieces hold one gzip member after another.
      if (packing == Packing::Zlib || exhausted || *state.next_in != 0x1f) return Inflated::Whole;
      isal_inflate_reset(&state);
    }
    state.crc_flag = packing == Packing::Gzip ? ISAL_GZIP : ISAL_ZLIB;
    state.next_out = reinterpret_cast<std::uint8_t*>(work->plain.data());
    state.avail_out = kBlock;
    if (isal_inflate(&state) != ISAL_DECOMP_OK) return Inflated::Damaged;
    const std::size_t made = kBlock - state.avail_out;
    if (exhausted && made == 0 && state.block_state != ISAL_BLOCK_FINISH) return Inflated::CutShort;
    take({work->plain.data(), made});
  }
}

}  // namespace escm::io
