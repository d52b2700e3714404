// Usage: analyse MODEL MOVES

#include <fmt/format.h>

#include "core/game_text.h"
#include "core/notation.h"
#include "tools/analysis/wording.h"
#include "tools/engine/engine.h"

int main(int argc, char** argv) try {
  if (argc != 3) return 2;
  const tablut::Model model(argv[1]);  // A checkpoint, a run, or the name of a preset.
  tablut::Engine engine({.rules = model.rules().value_or(tablut::Rules()), .model = model});

  tablut::Game game(engine.variant());
  tablut::play_move_list(game, argv[2]);
  const tablut::Analysis analysis = engine.analyze(game, {.visits = 1000}, {.most_moves = 3});

  fmt::print("{}\n", describe(analysis));
  for (const tablut::MoveAnalysis& move : analysis.moves)
    fmt::print("{}: {}\n", to_string(move.line), describe(move));
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
