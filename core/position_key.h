#pragma once

#include <cstddef>
#include <cstdint>

#include "core/base/random.h"
#include "core/position.h"

namespace tablut {

/// A whole position in 24 bytes. A table that compares these is safe from a clash of hashes.
struct PositionKey {
  std::uint64_t black = 0;
  std::uint64_t guards = 0;
  std::uint64_t rest = 0;

  static PositionKey of(const Position& position) {
    // Only 17 squares lie in a bitboard's high word, so the rest fits in one.
    return {position.black.low(), position.guards.low(),
            position.black.high() << 40 | position.guards.high() << 16 |
                static_cast<std::uint64_t>(position.king) << 1 |
                static_cast<std::uint64_t>(position.mover)};
  }
  bool operator==(const PositionKey&) const = default;

  struct Hash {
    std::size_t operator()(const PositionKey& key) const noexcept {
      return mix(mix(mix(0, key.rest), key.black), key.guards);
    }
  };
};

inline std::uint64_t hash_of(const Position& position) {
  return PositionKey::Hash()(PositionKey::of(position));
}

}  // namespace tablut
