#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "core/notation.h"
#include "core/position_key.h"
#include "mcts/solver/checker.h"
#include "mcts/solver/solver.h"

namespace tablut {

/// Confident, and wrong at random. Threads may share it.
class MisleadingEvaluator final : public Evaluator {
 public:
  void evaluate(Batch batch) override {
    for (Query* query : batch) {
      const float white = static_cast<float>(hash_of(query->position) % 101) / 100;
      query->chances = {.white = white, .draw = 0, .black = 1 - white};
      std::ranges::transform(query->moves, query->logits.begin(), [](Move move) {
        return static_cast<float>(mix(move.from(), move.to()) % 5);
      });
    }
  }
};

using Win = std::optional<std::pair<Side, int>>;

inline Win win_of(const Solution& solution) {
  return solution.proof ? Win({solution.proof->winner, solution.proof->plies}) : std::nullopt;
}

inline std::string story_of(const Game& game) {
  return fmt::format("{}: {} then {}", describe(game.variant().rules()),
                     to_string(game.position_at(0)), to_string(game.moves()));
}

/// Checks the proof as its file would give it, and plays the main line. Returns how that ends.
inline Reason expect_sound(Game game, const Solution& solution) {
  const Certificate& proof = solution.proof.value();
  EXPECT_EQ(parse_certificate(to_text(proof)), proof);
  EXPECT_EQ(check(proof).fault, std::nullopt) << to_text(proof);
  for (const Move move : solution.line) game.play_checked(move);
  EXPECT_EQ(game.outcome().value().result, win_for(proof.winner));
  EXPECT_LE(std::ssize(solution.line), proof.plies);
  return game.outcome()->reason;
}

}  // namespace tablut
