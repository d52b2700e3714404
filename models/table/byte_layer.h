#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "models/table/shape.h"

namespace tablut::table {

struct Quantised;

/// What each channel of a layer's matrix product is given, over some positions.
struct InputRanges {
  std::array<std::int16_t, kMaxWidth> least{};
  std::array<std::int16_t, kMaxWidth> most{};
  std::array<std::int64_t, kMaxWidth> sum{};
  std::int64_t count = 0;
};

/// How a processor adds up the products of four bytes with four others.
enum class ByteSums : std::uint8_t {
  kNone,    ///< No faster than those of 16-bit integers.
  kHalves,  ///< The first two and the last two apart, in 16 bits each.
  kWhole,   ///< All in 32 bits.
};

/// A layer's matrix product in bytes. Each input channel is spread over a byte's range, and each
/// column of the matrix over as much of one as its sums have room for.
struct alignas(64) ByteLayer {
  ByteLayer(const Quantised& network, const Layout::Layer& layer, const InputRanges& ranges,
            ByteSums sums);

  /// [in / 4, out, 4].
  std::array<std::int8_t, std::size_t{kMaxWidth} * kMaxWidth> matrix{};
  /// An input's byte is the input times `scales`, which are shares of 32,768, plus `offsets`.
  std::array<std::int16_t, kMaxWidth> scales{};
  std::array<std::int16_t, kMaxWidth> offsets{};
  /// [out, 2]. A sum in halves has each begin at `half_starts`, and count `half_weights` times.
  std::array<std::int16_t, 2UL * kMaxWidth> half_starts{};
  std::array<std::int16_t, 2UL * kMaxWidth> half_weights{};
  /// An output is its sum, begun at `starts`, less `shift` bits, times `factors`.
  std::array<std::int32_t, kMaxWidth> starts{};
  std::array<std::int16_t, kMaxWidth> factors{};
  int shift = 0;
};

}  // namespace tablut::table
