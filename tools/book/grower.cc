#include "tools/book/grower.h"

#include <algorithm>
#include <map>
#include <utility>

namespace tablut {
namespace {

/// So a move that gives up 1% of the score is followed a ply less far.
constexpr float kPliesForAWholeScore = 100;
/// What a move is taken to give up, if its position's search thought too little of it to keep it.
constexpr float kUnknownLoss = 0.3F;
constexpr float kNowhere = 1e6;

/// What a move adds to the remoteness of the positions after it.
float stride_of(const BookMove& move, const BookMove& best, Side mover) {
  if (move.is_closed) return kNowhere;
  if (!best.chances) return 1;
  const float loss =
      move.chances ? best.chances->score(mover) - move.chances->score(mover) : kUnknownLoss;
  return 1 + kPliesForAWholeScore * loss;
}

float remoteness_after(const BookMove& move) { return move.next ? move.next->remoteness : 0; }

}  // namespace

void Grower::weigh(Entry& entry, Game& game, const std::vector<BookMove>& moves) {
  entry.remoteness = entry.visits > 0 ? kNowhere : 0;
  for (const BookMove& move : moves) {
    entry.remoteness = std::min(
        entry.remoteness, stride_of(move, moves.front(), game.mover()) + remoteness_after(move));
  }
}

std::vector<BookJob> Grower::plan(Game game, std::size_t count, Busy& busy) {
  struct Way {
    std::size_t from;  ///< Among those reached.
    Move move;
    float remoteness;
  };
  std::vector<Game> reached;
  std::multimap<float, Way> ways;
  std::set<std::string> seen;
  std::vector<BookJob> jobs;
  for (float remoteness = 0; jobs.size() < count;) {
    if (seen.insert(book_key(game)).second) {
      const auto [entry, moves] = visit(game);
      if (entry.visits == 0 && !entry.proof) {
        BookJob job{BookJob::Kind::kAnalyse, game, visits_};
        if (busy.insert(job.name()).second) jobs.push_back(std::move(job));
      } else if (!entry.proof) {
        for (const BookMove& move : moves) {
          const float after = remoteness + stride_of(move, moves.front(), game.mover());
          if (after < kNowhere)
            ways.emplace(after + remoteness_after(move), Way{reached.size(), move.move, after});
        }
        reached.push_back(game);
      }
    }
    if (ways.empty()) break;
    const Way way = ways.extract(ways.begin()).mapped();
    game = reached[way.from];
    game.play(way.move);
    remoteness = way.remoteness;
  }
  return jobs;
}

}  // namespace tablut
