#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/game.h"
#include "mcts/evaluator.h"
#include "mcts/proof.h"
#include "mcts/puct.h"
#include "tools/analysis/strong_play.h"

// What is known of one position.
namespace tablut {

struct Verdict {
  Chances chances;
  std::optional<Proof> proof = std::nullopt;
  /// Whether the proof's length is known to be that of best play. Otherwise it is a bound.
  bool exact = false;
  /// With no proof, about how long the network expects the game to go on, if it can tell.
  std::optional<float> plies_left = std::nullopt;

  /// The same, as the verdict on the move that led here: the plies count that move too.
  [[nodiscard]] Verdict one_ply_earlier() const;
};

/// Its proof's plies count the move itself.
struct MoveAnalysis : Verdict {
  Move move;
  std::uint32_t visits;
  float prior;
  std::vector<Move> line;   ///< Best play, beginning with the move.
  std::vector<Move> twins;  ///< Its mirror images, which `prior` includes.
};

struct Analysis : Verdict {
  explicit Analysis(const Verdict& verdict) : Verdict(verdict) {}

  std::uint32_t visits = 0;
  /// A fort that stands now, which the chances allow for.
  std::optional<Fort> fort;
  /// Best first: the moves that were searched or proven. Empty only if the game is over.
  std::vector<MoveAnalysis> moves;
  /// The other moves, with their priors.
  std::vector<MoveShare> unsearched;
  /// Nothing while the search goes on.
  std::optional<Stop> stopped;
  /// What its chances and its moves' have been sharpened by.
  float power = 1;

  void sharpen(float by);
  /// With the search's own chances, which tell moves apart where one side is far ahead.
  [[nodiscard]] Analysis unsharpened() const;
};

/// Reads a search whose root has been visited. A move that it left out is listed only if proven.
Analysis summarise(const PuctDriver& driver, std::size_t most_moves = kMaxMoves);
Analysis summarise(Outcome outcome);

/// The moves by which the king would escape if White were to move now. None once the game is over.
std::vector<Move> escape_lines(const Game& game);

}  // namespace tablut
