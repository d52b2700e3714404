#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/game.h"
#include "mcts/player.h"

namespace tablut {

/// A game to play on from where it stands. One player may take both sides.
struct Fixture {
  Game game;
  Player* white;
  Player* black;
};

struct PlayedGame {
  Game game;
  Outcome outcome;                  ///< The game's own, or by the pool's options, or a forfeit.
  std::vector<Decision> decisions;  ///< One for each move played after the fixture's opening.
  std::string remark;               ///< Why a game was forfeited.
};

/// Feeds a pool with games and takes their results. A table is a number below the pool's size; it
/// holds one game at a time, so players can be kept for each.
class Organiser {
 public:
  virtual ~Organiser() = default;

  /// Nothing closes the table.
  virtual std::optional<Fixture> next_game(int table) = 0;
  virtual void game_over(int table, PlayedGame played) = 0;
  /// Asked after each round of batches. It may block to pause the pool; false abandons the games in
  /// play.
  virtual bool keep_playing() = 0;
};

struct PoolOptions {
  int tables = 1;
  /// Games are drawn once this many plies have followed the opening.
  int max_plies = 300;
  /// Whether a game ends once a fort has stood for a while, or stands at that limit.
  bool ends_forts = false;
};

/// The one game loop. Plays many games on the calling thread until every table has closed.
/// The tables form two halves: one searches while the other's batch is being evaluated.
void play_games(Organiser& organiser, const PoolOptions& options);

}  // namespace tablut
