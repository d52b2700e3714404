#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>

#include "core/position_key.h"

namespace tablut {

/// The positions that threads have begun on, so that others take different ones. A clash of hashes
/// only changes the order of the work.
class Claims {
  using Count = std::atomic<std::uint32_t>;
  struct Release {
    void operator()(Count* count) const { --*count; }
  };

 public:
  /// It stands for as long as it lives.
  using Claim = std::unique_ptr<Count, Release>;

  [[nodiscard]] bool has(const Position& position) const { return counts_[place(position)] > 0; }
  [[nodiscard]] Claim claim(const Position& position) {
    Count& count = counts_[place(position)];
    ++count;
    return Claim(&count);
  }

 private:
  static constexpr std::size_t kSize = 1 << 18;
  static std::size_t place(const Position& position) { return hash_of(position) % kSize; }

  std::array<Count, kSize> counts_{};
};

}  // namespace tablut
