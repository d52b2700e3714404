#include "tools/arena/baseline/alpha_beta.h"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <functional>
#include <tuple>

#include "core/captures.h"
#include "core/movement.h"
#include "core/position_key.h"
#include "core/tactics.h"
#include "tools/arena/baseline/evaluation.h"

namespace tablut {
namespace {

/// Less the plies to the win.
constexpr int kWin = 100'000;
constexpr int kMaxDepth = 60;
/// Threats can go on for ever; past this ply they are no longer free.
constexpr int kLastExtension = 20;

bool is_decisive(int score) { return std::abs(score) > kWin - 1000; }

/// The table counts a win's plies from its own position, and the search from the root.
int seen_from(int score, int plies_earlier) {
  if (!is_decisive(score)) return score;
  return score > 0 ? score - plies_earlier : score + plies_earlier;
}

/// The score of a position that needs no search.
std::optional<int> known_score(Game& game, int ply) {
  if (const auto outcome = game.outcome()) {
    if (outcome->result == Result::kDraw) return 0;
    return outcome->result == win_for(game.mover()) ? kWin - ply : ply - kWin;
  }
  // Whoever could repeat once can do so again.
  if (game.repeated() && game.variant().rules().repetition == Rules::Repetition::kDraw) return 0;
  if (king_decides(game.variant(), game.position())) return kWin - ply - 1;
  if (king_can_fork(game)) return kWin - ply - 3;
  return std::nullopt;
}

bool is_threatened(const Game& game) {
  Position passed = game.position();
  passed.mover = opponent(passed.mover);
  return king_decides(game.variant(), passed);
}

std::size_t table_size(std::int64_t nodes) {
  return std::bit_ceil(static_cast<std::size_t>(std::clamp<std::int64_t>(nodes, 1 << 10, 1 << 20)));
}

}  // namespace

AlphaBetaPlayer::AlphaBetaPlayer(const AlphaBetaLimits& limits, int blurred_plies)
    : limits_(limits),
      blurred_plies_(blurred_plies),
      table_(table_size(limits.nodes)),
      merits_(2UL * kSquareCount * kSquareCount) {}

void AlphaBetaPlayer::new_game(std::uint64_t seed) {
  seed_ = seed;
  std::ranges::fill(table_, Entry());
  std::ranges::fill(merits_, 0);
  depth_ = 0;
}

std::optional<Decision> AlphaBetaPlayer::think(const Game& game, QueryQueue& /*queue*/) {
  Game board = game;
  MoveList moves = moves_that_mind_the_king(board);
  if (moves.empty()) moves = game.legal_moves();
  if (depth_++ == 0) {
    began_ = std::chrono::steady_clock::now();
    nodes_ = 0;
    stopped_ = false;
    best_ = moves[0];
    for (int& value : merits_) value /= 2;
  }
  const int score = search_moves(board, moves, depth_, 0, {-kWin, kWin});
  if (!stopped_ && !is_decisive(score) && moves.size() > 1 && depth_ < kMaxDepth)
    return std::nullopt;
  depth_ = 0;
  return Decision::only(best_);
}

bool AlphaBetaPlayer::out_of_budget() {
  constexpr std::int64_t kNodesPerLook = 256;
  stopped_ = stopped_ || nodes_ >= limits_.nodes ||
             (limits_.movetime && nodes_ % kNodesPerLook == 0 &&
              std::chrono::steady_clock::now() - began_ >= *limits_.movetime);
  return stopped_;
}

int& AlphaBetaPlayer::merit(Side side, Move move) {
  return merits_[(static_cast<int>(side) * kSquareCount + move.from()) * kSquareCount + move.to()];
}

int AlphaBetaPlayer::evaluate(const Game& game, int ply) const {
  constexpr int kBlur = 25;
  const int score = static_evaluation(game.variant(), game.position());
  if (game.plies() - ply >= blurred_plies_) return score;
  return score + static_cast<int>(mix(seed_, hash_of(game.position())) % (2 * kBlur + 1)) - kBlur;
}

int AlphaBetaPlayer::search(Game& game, int depth, int ply, Window window) {
  if (out_of_budget()) return 0;
  ++nodes_;
  if (const std::optional<int> score = known_score(game, ply)) return *score;
  if (ply < kLastExtension && is_threatened(game)) depth = std::max(depth, 0) + 1;
  if (depth <= 0) return evaluate(game, ply);

  const std::uint64_t key = hash_of(game.position());
  if (const Entry& entry = table_[key % table_.size()]; entry.key == key && entry.depth >= depth) {
    const int score = seen_from(entry.score, ply);
    if (entry.bound != Bound::kAtMost && score >= window.beta) return score;
    if (entry.bound != Bound::kAtLeast && score <= window.alpha) return score;
  }
  const MoveList moves = moves_that_mind_the_king(game);
  return moves.empty() ? ply + 2 - kWin : search_moves(game, moves, depth, ply, window);
}

std::vector<Move> AlphaBetaPlayer::ordered(const Position& position, const Variant& variant,
                                           const MoveList& moves, Move first) {
  const Bitboard captures = attacks(variant, position, position.mover, ~position.occupied()).from;
  const Bitboard launches = king_launches(variant, position).one_line;
  std::vector<Move> order(moves.begin(), moves.end());
  std::ranges::stable_sort(order, std::greater(), [&](Move move) {
    const bool forcing = (move.from() == position.king ? launches : captures).has(move.to());
    return std::tuple(move == first, forcing, merit(position.mover, move));
  });
  return order;
}

int AlphaBetaPlayer::search_moves(Game& game, const MoveList& moves, int depth, int ply,
                                  Window window) {
  const std::uint64_t key = hash_of(game.position());
  Entry& slot = table_[key % table_.size()];
  const Move first = ply == 0 ? best_ : slot.move;
  Entry found{.key = key,
              .score = -kWin,
              .depth = static_cast<std::int8_t>(depth),
              .bound = Bound::kAtMost};
  int tried = 0;
  for (const Move move : ordered(game.position(), game.variant(), moves, first)) {
    const int reduction =
        depth >= 3 && tried >= 4 ? 1 + static_cast<int>(depth >= 4 && tried >= 16) : 0;
    // After the first move, a null window shows most cheaply that the others are no better.
    int score = kWin;
    if (tried++ > 0)
      score = search_move(game, move, depth - reduction, ply, {window.alpha, window.alpha + 1});
    if (score > window.alpha && (tried == 1 || reduction > 0 || score < window.beta)) {
      score = search_move(game, move, depth, ply, window);
    }
    if (stopped_) return 0;
    if (score > found.score) {
      found.score = score;
      found.move = move;
      if (ply == 0) best_ = move;
    }
    if (score >= window.beta) {
      found.bound = Bound::kAtLeast;
      merit(game.mover(), move) += depth * depth;
      break;
    }
    if (score > window.alpha) {
      found.bound = Bound::kExact;
      window.alpha = score;
    }
  }
  slot = found;
  slot.score = seen_from(found.score, -ply);
  return found.score;
}

int AlphaBetaPlayer::search_move(Game& game, Move move, int depth, int ply, Window window) {
  game.play(move);
  const int score = -search(game, depth - 1, ply + 1, {-window.beta, -window.alpha});
  game.undo();
  return score;
}

}  // namespace tablut
