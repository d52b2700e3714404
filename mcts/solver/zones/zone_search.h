#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "core/game.h"
#include "mcts/solver/zones/claims.h"
#include "mcts/solver/zones/guide.h"
#include "mcts/solver/zones/tactician.h"

namespace tablut {

/// One thread's best-first search for a zone that holds a position. It always works on the line
/// whose proof looks cheapest, and at Black's turn on the reply that looks hardest. It finds deep
/// wins, but shows no absence of one.
class ZoneSearch {
 public:
  /// One of White's first moves that has been tried, and how it has gone.
  struct Try {
    Move move;
    float cost;
  };

  /// The game must not be over. `claims` may be null, if no other thread shares the table.
  ZoneSearch(const Game& game, int plies, const Guide& guide, ZoneFinder& finder, Budget& budget,
             Claims* claims = nullptr);
  ~ZoneSearch();
  ZoneSearch(const ZoneSearch&) = delete;
  ZoneSearch& operator=(const ZoneSearch&) = delete;

  /// Goes on for about so many evaluations. It may also go on after the budget has thrown.
  FoundZone advance(std::int64_t evaluations);
  /// Nothing is left to try.
  [[nodiscard]] bool exhausted() const;
  [[nodiscard]] int plies() const { return plies_; }
  /// If White moves first, the likeliest to be proved first.
  [[nodiscard]] std::vector<Try> tries() const;

 private:
  struct WhiteTurn;
  struct BlackTurn;

  /// Each works below its turn until that is won, or its cost passes `bound`, or it is time to
  /// pause. `plies` are left.
  FoundZone run(WhiteTurn& turn, float bound, int plies);
  FoundZone run(BlackTurn& turn, float bound, int plies);

  FoundZone open(WhiteTurn& turn, int plies);
  FoundZone open(BlackTurn& turn, int plies);
  FoundZone try_next_move(WhiteTurn& turn, int plies);
  void take_next_reply(BlackTurn& turn);
  float judge(Query& query);
  [[nodiscard]] bool pauses() const { return evaluations_left_ <= 0; }

  const Variant& variant_;
  int plies_;
  int last_ply_;  ///< Of the game, when no plies are left.
  Guide guide_;
  ZoneTable& table_;
  Budget& budget_;
  Claims* claims_;
  Meter meter_;
  Tactician tactician_;
  std::int64_t evaluations_left_ = 0;
  std::vector<Position> line_;  ///< White's turns, from the root to the one in hand.
  /// One of the two.
  std::unique_ptr<WhiteTurn> white_root_;
  std::unique_ptr<BlackTurn> black_root_;
};

}  // namespace tablut
