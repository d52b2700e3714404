#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/move.h"
#include "core/outcome.h"
#include "mcts/game_pool.h"
#include "mcts/player.h"

namespace tablut {

/// How a self-play game began. Shards store these numbers.
enum class Start : std::uint8_t {
  kUsual,   ///< From the rules' own start.
  kRandom,  ///< After a few random plies.
  kBranch,  ///< After part of an earlier game, and mostly one random ply.
};

inline constexpr std::array<std::string_view, 3> kStartNames{"usual", "random", "branch"};

/// A record keeps the likeliest moves of each policy, at most this many.
inline constexpr std::size_t kMaxPolicyMoves = 64;

/// A finished self-play game.
struct ShardGame {
  Rules rules;
  std::uint64_t number = 0;      ///< In the order in which its worker started them.
  std::uint64_t checkpoint = 0;  ///< The training steps behind the network that finished it.
  Start start = Start::kUsual;
  Outcome outcome{};
  std::vector<Move> moves;          ///< All of them, from the rules' start.
  std::vector<Decision> decisions;  ///< For the last of them: those that were searched.

  [[nodiscard]] std::size_t opening_plies() const { return moves.size() - decisions.size(); }
};

/// Takes a game's rules, moves, outcome and decisions, trimming each policy.
ShardGame shard_game_of(PlayedGame played);

/// Counts games by their endings.
struct Tally {
  std::int64_t games = 0;
  std::int64_t positions = 0;  ///< The searched ones.
  std::int64_t white = 0;
  std::int64_t draw = 0;  ///< Real draws only.
  std::int64_t black = 0;
  std::int64_t ply_limit = 0;

  void add(const ShardGame& game);
};

/// "White 61%, draw 2%, Black 35%, ply limit 2%".
std::string describe(const Tally& tally);

}  // namespace tablut
