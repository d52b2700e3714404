#pragma once

#include <cstdint>

#include "core/position.h"
#include "core/random.h"

namespace tablut {

inline std::uint64_t hash_of(const Position& position) {
  // Only 17 squares lie in a bitboard's high word, so the rest fits in one.
  const std::uint64_t rest = position.black.high() << 40 | position.guards.high() << 16 |
                             static_cast<std::uint64_t>(position.king) << 1 |
                             static_cast<std::uint64_t>(position.mover);
  return mix(mix(mix(0, rest), position.black.low()), position.guards.low());
}

}  // namespace tablut
