#pragma once

#include <chrono>
#include <optional>

namespace tablut {

/// The time for one search.
struct MoveTime {
  std::chrono::milliseconds maximum;
  /// If there is one, an ordinary move takes this long, an easy one less and a hard one more.
  std::optional<std::chrono::milliseconds> optimum = std::nullopt;

  bool operator==(const MoveTime&) const = default;
};

}  // namespace tablut
