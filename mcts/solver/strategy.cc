#include "mcts/solver/strategy.h"

#include <utility>

namespace tablut {
namespace {

/// For positions that differ by no more than a move of Black's. Any slower zone might lead White
/// round in a circle.
std::vector<const Zone*> quickest_zones(const ZoneProof& proof,
                                        std::span<const Position> positions) {
  std::vector<const Zone*> best(positions.size());
  if (positions.empty()) return best;
  const Position& any = positions.front();
  for (const ZoneStep& step : proof) {
    const Zone& zone = step.zone;
    if (zone.king != any.king || (zone.barred & any.black).count() > 2) continue;
    for (std::size_t i = 0; i < positions.size(); ++i) {
      if (zone.holds(positions[i]) && (best[i] == nullptr || zone.plies < best[i]->plies))
        best[i] = &zone;
    }
  }
  return best;
}

}  // namespace

Strategy::Strategy(std::shared_ptr<const ZoneProof> zones)
    : zones_(std::move(zones)), zone_(&zones_->front().zone) {}

std::optional<Strategy> Strategy::within(std::shared_ptr<const ZoneProof> zones,
                                         const Position& position) {
  Strategy strategy(std::move(zones));
  strategy.zone_ = quickest_zones(*strategy.zones_, {&position, 1}).front();
  return strategy.zone_ != nullptr ? std::optional(strategy) : std::nullopt;
}

int Strategy::plies() const {
  if (!zones_) return (*plans_)[plan_].plies;
  return zone_ != nullptr ? zone_->plies : 0;
}

std::optional<Move> Strategy::move() const {
  if (zones_) return zone_->move;
  const std::vector<Branch>& branches = (*plans_)[plan_].branches;
  return branches.empty() ? std::nullopt : std::optional(branches.front().move);
}

std::vector<Strategy> Strategy::after(const Game& game, std::span<const Move> moves) const {
  std::vector<Strategy> rest(moves.size(), *this);
  if (!zones_) {
    for (std::size_t i = 0; i < moves.size(); ++i) rest[i].plan_ = (*plans_)[plan_].after(moves[i]);
    return rest;
  }
  std::vector<Position> positions(moves.size(), game.position());
  for (std::size_t i = 0; i < moves.size(); ++i) apply_move(game.variant(), positions[i], moves[i]);
  for (std::size_t i = 0; const Zone* zone : quickest_zones(*zones_, positions))
    rest[i++].zone_ = zone;
  return rest;
}

}  // namespace tablut
