#include "training/selfplay/one_side.h"

#include <ranges>

namespace tablut {

std::optional<Side> fixed_side(const SelfPlayOptions& options) {
  if (options.side == SelfPlayOptions::Sides::kBoth) return std::nullopt;
  return options.side == SelfPlayOptions::Sides::kWhite ? Side::kBlack : Side::kWhite;
}

void discard_views_of(Side fixed, PlayedGame& played) {
  const Game& game = played.game;
  std::optional<Chances> later;
  if (game.over() || played.outcome.reason == Reason::kFort)
    later = Chances::certain(played.outcome.result);
  int ply = game.plies();
  for (Decision& decision : played.decisions | std::views::reverse) {
    if (game.position_at(--ply).mover == fixed) decision.chances = later.value_or(decision.chances);
    later = decision.chances;
  }
}

}  // namespace tablut
