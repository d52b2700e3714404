#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

#include "core/base/json.h"
#include "mcts/evaluator.h"
#include "tools/engine/collection/game_set.h"

namespace tablut {

/// The side to move wins in exactly `plies`, and no other first move wins as quickly. The position
/// stands alone: the game's earlier positions count for no repetition.
struct Puzzle {
  Rules rules;
  Position position;
  int plies = 0;
  std::vector<Move> line;  ///< Best play for both sides.
  std::string place;       ///< That of its game.
  int ply = 0;             ///< The moves that had been played in it.
  bool missed = false;     ///< The player made another move.
};

struct PuzzleOptions {
  static constexpr int kMostPlies = 15;

  int min_plies = 3;
  int max_plies = 7;
  /// The solver's nodes for finding a win. Showing that it is the only one may take 20 times more.
  std::int64_t nodes = 200'000;
  std::function<bool()> keep_going = [] { return true; };
};

/// Has the solver prove the win, its checker confirm that, and the solver refute every other move.
/// Nothing if the position is no puzzle, or if the nodes run out before that is known.
std::optional<Puzzle> puzzle_at(const Variant& variant, const Position& position,
                                Evaluator& evaluator, const PuzzleOptions& options);

/// Goes through a game, a position at a time. All that it is given must outlive it.
class PuzzleWalk {
 public:
  PuzzleWalk(const Variant& variant, const BareGame& game, Evaluator& evaluator,
             const PuzzleOptions& options)
      : variant_(variant), game_(game), evaluator_(evaluator), options_(options) {}

  [[nodiscard]] bool done() const { return ply_ == std::ssize(game_.moves); }
  /// The rest of a win that has been given as a puzzle is not given again.
  std::optional<Puzzle> step();

 private:
  const Variant& variant_;
  const BareGame& game_;
  Evaluator& evaluator_;
  const PuzzleOptions& options_;
  Position position_ = game_.start;
  int ply_ = 0;
  int covered_until_ = 0;
};

/// Keeps one of all the puzzles that are the same but for a mirroring.
class PuzzleList {
 public:
  void add(Puzzle puzzle);
  [[nodiscard]] const std::vector<Puzzle>& puzzles() const { return puzzles_; }

 private:
  std::vector<Puzzle> puzzles_;
  std::unordered_set<std::string> seen_;
};

/// `docs/collections.md` gives the names.
Json puzzles_json(const std::vector<Puzzle>& puzzles);

}  // namespace tablut
