#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "mcts/solver/plans.h"
#include "mcts/solver/zones/zone.h"

namespace tablut {

/// A proved win from one position, whether by a plan or by zones. The plans must outlive it.
class Strategy {
 public:
  Strategy(const Plans& plans, StepId plan) : plans_(&plans), plan_(plan) {}
  /// From the proof's first zone.
  explicit Strategy(std::shared_ptr<const ZoneProof> zones);
  /// From the quickest of its zones that holds the position, if any does.
  static std::optional<Strategy> within(std::shared_ptr<const ZoneProof> zones,
                                        const Position& position);

  [[nodiscard]] int plies() const;
  /// At the winner's turn. A plan names no move that wins at once.
  [[nodiscard]] std::optional<Move> move() const;

  /// What is left after each of `moves`, which are the winner's own or the loser's replies.
  [[nodiscard]] std::vector<Strategy> after(const Game& game, std::span<const Move> moves) const;
  [[nodiscard]] Strategy after(const Game& game, Move move) const {
    return after(game, {&move, 1}).front();
  }

  /// Just one of these two is set.
  [[nodiscard]] Found plan() const { return zones_ ? std::nullopt : Found(plan_); }
  [[nodiscard]] const std::shared_ptr<const ZoneProof>& zones() const { return zones_; }

 private:
  const Plans* plans_ = nullptr;
  StepId plan_ = kLastStep;
  std::shared_ptr<const ZoneProof> zones_;
  /// Null once the game is over.
  const Zone* zone_ = nullptr;
};

}  // namespace tablut
