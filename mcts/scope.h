#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "mcts/tree.h"

namespace tablut {

/// Which moves an analysis is about.
// NOLINTBEGIN(*-redundant-member-init): the braces let any be left out.
struct Scope {
  /// So many moves are listed, and share the visits evenly.
  std::size_t lines = 1;
  /// If there are any, no other move is searched.
  std::vector<Move> only{};
  /// These are not searched, and nor are their mirror images, unless nothing else is left.
  std::vector<Move> avoided{};
  /// The network's own opinion of every move, with no proofs. It is for a search of one visit.
  bool bare = false;
};
// NOLINTEND(*-redundant-member-init)

/// The moves in `scope`, those that are mirror images of each other in one group. `leader` heads
/// its own. Empty if that is every legal move alone, or if the game is over.
/// Throws InputError if a move is illegal, or if none is left.
std::vector<MoveGroup> root_groups(const Game& game, const Scope& scope,
                                   std::optional<Move> leader = std::nullopt);

}  // namespace tablut
