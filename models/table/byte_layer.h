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

/// A layer's matrix product in bytes, for processors that multiply and add four of them in one
/// step. Each input channel is spread over a byte's range, and so is each column of the matrix.
struct alignas(64) ByteLayer {
  ByteLayer(const Quantised& network, const Layout::Layer& layer, const InputRanges& ranges);

  /// [in / 4, out, 4].
  std::array<std::int8_t, std::size_t{kMaxWidth} * kMaxWidth> matrix{};
  /// An input's byte is the input times `scales`, which are shares of 32,768, plus `offsets`.
  std::array<std::int16_t, kMaxWidth> scales{};
  std::array<std::int16_t, kMaxWidth> offsets{};
  /// An output is its sum, begun at `starts`, less `shift` bits, times `factors`.
  std::array<std::int32_t, kMaxWidth> starts{};
  std::array<std::int16_t, kMaxWidth> factors{};
  int shift = 0;
};

}  // namespace tablut::table
