#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "core/base/json.h"
#include "tools/engine/collection/game_set.h"
#include "tools/engine/engine.h"

// What was played in a position. A game counts if it passed through the position or a mirror image
// of it, by any order of moves, and then only the first time. Random moves of self-play do not,
// and nor do the controls of a study.
namespace tablut {

inline constexpr std::uint32_t kOpeningVisits = 800;

struct GameCounts {
  int games = 0;
  std::array<int, 3> results{};  ///< By Result. The other games have none.
  int ply_limit = 0;             ///< Those of the others that a cap cut off.

  void add(const BareGame& game);
  /// Over the games that have a result.
  [[nodiscard]] std::optional<double> white_score() const;
};

struct OpeningMove;

struct OpeningNode {
  GameCounts counts;               ///< Of the games that went on from here.
  std::vector<OpeningMove> moves;  ///< The most played first. The rarer ones may be left out.
};

struct OpeningMove {
  Move move;
  std::vector<Move> twins;  ///< Its mirror images, which `counts` includes.
  GameCounts counts;
  std::optional<Verdict> verdict;  ///< The engine's, if it has been asked.
  OpeningNode next;
};

struct TreeShape {
  int depth = 1;          ///< In plies.
  std::size_t width = 8;  ///< The most moves in a position.
  int least_games = 1;
};

/// Throws InputError if the tree would have more than 10,000 moves.
OpeningNode opening_tree(const Game& game, std::span<const std::vector<BareGame>* const> games,
                         const TreeShape& shape);

/// Adds a task for each move's verdict. The tree must stay where it is until they are done.
void ask_for_verdicts(Engine& engine, const Game& game, OpeningNode& tree, const Effort& effort,
                      const Engine::KeepGoing& keep_going = nullptr);

/// `docs/collections.md` gives the names.
Json opening_tree_json(const OpeningNode& tree);

}  // namespace tablut
