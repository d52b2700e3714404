#pragma once

#include <cstdint>
#include <optional>

#include "core/game.h"

namespace tablut {

/// The result with best play. A winner needs at most `plies` more.
struct Proof {
  Result result;
  std::uint16_t plies;

  /// It must not be a draw.
  [[nodiscard]] Side winner() const {
    return result == Result::kWhite ? Side::kWhite : Side::kBlack;
  }
  /// The same proof, seen from the position before.
  [[nodiscard]] Proof one_ply_earlier() const {
    return {result, static_cast<std::uint16_t>(plies + 1)};
  }
  bool operator==(const Proof&) const = default;
};

/// Wins of up to this many plies can be found by trying everything, in milliseconds.
inline constexpr int kExhaustivePlies = 5;

/// Orders moves for `mover`, higher first: quick wins, slow wins, whatever is drawn or unknown
/// (zero), slow losses, quick losses.
int preference(std::optional<Proof> proof, Side mover);

/// Proves what the king's fate decides within three plies. With no proof, `candidates` gets the
/// moves that are worth a search. Quick enough for every leaf.
std::optional<Proof> prove_leaf(Game& game, MoveList& candidates);

/// Proves every ending within two plies, of whatever kind, and the king's forks. Quick enough for
/// every move at the root.
std::optional<Proof> screen(Game& game);

/// The quickest win for `winner` within `plies`, by trying everything.
std::optional<Proof> prove_win(Game& game, Side winner, int plies);

}  // namespace tablut
