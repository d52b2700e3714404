#include "mcts/proof.h"

#include "core/tactics.h"

namespace tablut {

int preference(std::optional<Proof> proof, Side mover) {
  if (!proof || proof->result == Result::kDraw) return 0;
  const int urgency = (1 << 16) - proof->plies;
  return proof->result == win_for(mover) ? urgency : -urgency;
}

std::optional<Proof> prove_leaf(Game& game, MoveList& candidates) {
  if (const auto outcome = game.outcome()) return Proof{outcome->result, 0};
  if (king_decides(game.variant(), game.position())) return Proof{win_for(game.mover()), 1};
  if (king_can_fork(game)) return Proof{Result::kWhite, 3};
  candidates = moves_that_mind_the_king(game);
  if (candidates.empty()) return Proof{win_for(opponent(game.mover())), 2};
  return std::nullopt;
}

std::optional<Proof> screen(Game& game) {
  if (const auto outcome = game.outcome()) return Proof{outcome->result, 0};
  if (wins_at_once(game)) return Proof{win_for(game.mover()), 1};
  if (every_move_loses_at_once(game)) return Proof{win_for(opponent(game.mover())), 2};
  if (king_can_fork(game)) return Proof{Result::kWhite, 3};
  return std::nullopt;
}

std::optional<Proof> prove_win(Game& game, Side winner, int plies) {
  for (int length = 0; length <= plies; ++length) {
    if (wins_within(game, winner, length))
      return Proof{win_for(winner), static_cast<std::uint16_t>(length)};
  }
  return std::nullopt;
}

}  // namespace tablut
