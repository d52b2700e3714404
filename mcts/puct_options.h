#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/base/settings.h"
#include "mcts/tree.h"

namespace tablut {

struct PuctOptions {
  /// The search ends when the root has this many visits, counting those it kept from earlier moves.
  std::uint32_t visits = 800;
  /// The most leaves in one batch. A young tree sends fewer, so as not to spread blindly, and
  /// fewer still to an evaluator that has no need of them.
  std::size_t batch = 16;
  /// So many threads may work on it at once. One alone always gives the same answer.
  std::size_t walkers = 1;
  /// The tree is pruned so as to stay within this, but for a batch of each walker.
  std::size_t max_tree_bytes = std::size_t{512} << 20;
  float exploration = 0.8F;
  /// How far below its parent's score an untried move starts, once all the prior has been tried.
  float first_play_reduction = 0.15F;
  /// Only the move is wanted, so the search ends once all others are proven worse.
  bool only_wants_a_move = false;
  /// A move at the root that gets no visits, though it may still be proven.
  std::optional<Move> left_out = std::nullopt;
  /// The root's visits are shared evenly among this many of its best moves.
  std::size_t lines = 1;
  /// If there are any, the root has only these moves.
  std::vector<MoveGroup> root_groups{};  // NOLINT(*-redundant-member-init): so it may be left out.
  /// False for the bare network: nothing is proven at the root, and its answers are not tempered.
  bool screens_root = true;
  /// After this many plies without a capture, the network's chances begin to give way to the result
  /// of a game that goes nowhere. So the search prefers progress.
  int patience = 40;
  /// The network's logits are divided by this. Self-play leaves them too sure for a long search.
  float policy_temperature = 2;
  /// Whether two orders of moves that reach one position share the search below it.
  bool transpositions = true;
  /// What a draw is worth to the side that moves at the root, where a win is 1. Below a half, it
  /// takes risks to play on, and expects its opponent to be glad of a draw. The chances stay true.
  float draw_score = 0.5F;
  /// The score that a side which is sure to win would give to win a ply sooner.
  float haste = 0.003F;
  /// The most work that a Prover gets, for each unit that the tree has.
  float solver_share = 1;

  /// The constants of the search, for tuning.
  void declare(Settings& settings);

  bool operator==(const PuctOptions&) const = default;
};

}  // namespace tablut
