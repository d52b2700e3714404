#pragma once

#include <memory>
#include <optional>
#include <utility>

#include "core/base/stopwatch.h"
#include "core/base/subprocess.h"
#include "mcts/player.h"
#include "tools/arena/engine_dialect.h"

namespace tablut {

/// An outside program. It forfeits by leaving, by taking too long or by an illegal move, and is
/// started afresh for the next game. think() blocks for moments, so give each of its games a
/// thread.
class EnginePlayer final : public Player {
 public:
  explicit EnginePlayer(PlayerSpec spec) : spec_(std::move(spec)) {
    if (spec_.clock) clock_.emplace(*spec_.clock);
  }
  ~EnginePlayer() override { dismiss(); }

  void new_game(std::uint64_t seed) override;
  /// Throws InputError if the program has never completed the protocol's greeting.
  std::optional<Decision> think(const Game& game, QueryQueue& queue) override;

 private:
  std::optional<Move> converse(const Game& game);
  void require_in_time() const;
  void dismiss();

  PlayerSpec spec_;
  std::optional<GameClock> clock_;
  std::unique_ptr<Subprocess> process_;
  std::unique_ptr<EngineDialect> dialect_;
  std::optional<EngineDialect::Question> question_;
  Stopwatch since_asked_;
  bool has_greeted_ = false;
};

}  // namespace tablut
