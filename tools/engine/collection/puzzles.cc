#include "tools/engine/collection/puzzles.h"

#include <algorithm>
#include <stdexcept>

#include "core/game_json.h"
#include "core/notation.h"
#include "core/symmetry.h"
#include "core/tactics.h"
#include "mcts/solver/checker.h"
#include "mcts/solver/solver.h"

namespace tablut {
namespace {

constexpr std::int64_t kRefutingShare = 20;

bool is_only_win(Game& game, Move winning, int plies, Evaluator& evaluator,
                 const PuzzleOptions& options) {
  const Side mover = game.mover();
  std::int64_t nodes = kRefutingShare * options.nodes;
  return std::ranges::all_of(game.legal_moves(), [&](Move move) {
    if (move == winning) return true;
    game.play(move);
    bool refuted = false;
    if (game.over() || plies == 1) {
      refuted = !wins_within(game, mover, 0);
    } else if (nodes > 0) {
      const Solution other = solve(
          game, evaluator,
          {.max_plies = plies - 1, .limits = {.nodes = nodes, .keep_going = options.keep_going}});
      nodes -= other.nodes;
      refuted = other.proof ? other.proof->winner != mover : !other.stopped_by;
    }
    game.undo();
    return refuted;
  });
}

}  // namespace

std::optional<Puzzle> puzzle_at(const Variant& variant, const Position& position,
                                Evaluator& evaluator, const PuzzleOptions& options) {
  Game game(variant, position);
  if (game.legal_moves().size() < 2) return std::nullopt;
  const Solution win =
      solve(game, evaluator,
            {.max_plies = options.max_plies,
             .limits = {.nodes = options.nodes, .keep_going = options.keep_going}});
  if (!win.proof || win.proof->winner != game.mover() || !win.quickest) return std::nullopt;
  const int plies = win.proof->plies;
  if (plies < options.min_plies || !is_only_win(game, win.line.front(), plies, evaluator, options))
    return std::nullopt;
  if (const auto fault = check(*win.proof).fault)
    throw std::logic_error("the solver's proof fails its check: " + *fault);
  return Puzzle{.rules = variant.rules(),
                .position = position,
                .plies = plies,
                .line = win.line,
                .place = ""};
}

std::optional<Puzzle> PuzzleWalk::step() {
  const Move played = game_.moves[ply_];
  std::optional<Puzzle> puzzle;
  if (ply_ >= covered_until_) puzzle = puzzle_at(variant_, position_, evaluator_, options_);
  if (puzzle) {
    puzzle->place = game_.place;
    puzzle->ply = ply_;
    puzzle->missed = played != puzzle->line.front();
    if (!puzzle->missed) covered_until_ = ply_ + puzzle->plies;
  }
  apply_move(variant_, position_, played);
  ++ply_;
  return puzzle;
}

void PuzzleList::add(Puzzle puzzle) {
  std::string least = to_string(puzzle.position);
  for (const Symmetry symmetry : Symmetry::all())
    least = std::min(least, to_string(symmetry(puzzle.position)));
  if (seen_.insert(least + describe(puzzle.rules)).second) puzzles_.push_back(std::move(puzzle));
}

Json puzzles_json(const std::vector<Puzzle>& puzzles) {
  Json all = Json::array();
  for (const Puzzle& puzzle : puzzles) {
    all.push_back({{"position", to_string(puzzle.position)},
                   {"move", to_string(puzzle.line.front())},
                   {"plies", puzzle.plies},
                   {"line", move_names(puzzle.line)},
                   {"rules", describe(puzzle.rules)},
                   {"source", puzzle.place},
                   {"ply", puzzle.ply},
                   {"missed", puzzle.missed}});
  }
  return all;
}

}  // namespace tablut
