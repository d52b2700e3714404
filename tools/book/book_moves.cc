#include "tools/book/book_moves.h"

#include <algorithm>
#include <functional>
#include <tuple>

#include "core/tactics.h"

namespace tablut {
namespace {

/// The game stands after the move.
void look_after(const Book& book, Game& game, BookMove& move) {
  if (const std::optional<Outcome> end = game.outcome()) {
    move.is_closed = true;
    move.chances = Chances::certain(end->result);
    if (end->result != Result::kDraw && !ended_by_repetition(game))
      move.proof = Proof{end->result, 1};
    return;
  }
  if (king_decides(game.variant(), game.position())) {
    move.proof = Proof{win_for(game.mover()), 2};
  } else if (move.next = book.find(game); move.next && move.next->proof) {
    move.proof = move.next->proof->one_ply_earlier();
  }
  move.is_closed = move.proof || game.repeated();
  if (move.proof) {
    move.chances = Chances::certain(move.proof->result);
  } else if (!move.is_closed && move.next && move.next->has_chances()) {
    move.chances = move.next->chances;
  }
}

}  // namespace

bool ended_by_repetition(const Game& game) {
  return game.ended_by_history() && (game.outcome()->reason == Reason::kRepetition ||
                                     game.outcome()->reason == Reason::kNoMoves);
}

std::vector<BookMove> book_moves(const Book& book, Game& game, const Entry& entry) {
  const std::vector<Symmetry> symmetries = symmetries_of(game.position());
  const MoveList legal = game.legal_moves();
  const Side mover = game.mover();
  std::vector<BookMove> moves;
  for (const Move move : legal) {
    const auto is_twin = [&](Move other) {
      return std::ranges::any_of(symmetries, [&](Symmetry turn) { return turn(move) == other; });
    };
    if (symmetries.size() > 1) {
      const auto leader = std::ranges::find_if(moves, is_twin, &BookMove::move);
      if (leader != moves.end()) {
        leader->twins.push_back(move);
        continue;
      }
    }
    BookMove& added = moves.emplace_back(BookMove{move});
    const auto searched = std::ranges::find_if(entry.searched, is_twin, &Entry::Searched::move);
    if (searched != entry.searched.end()) added.chances = searched->chances;
    with_move(game, move, [&] { look_after(book, game, added); });
    const bool repeats = added.is_closed && !added.proof;
    if (!repeats && entry.winning_move && is_twin(*entry.winning_move) &&
        preference(entry.proof, mover) > preference(added.proof, mover)) {
      added.proof = entry.proof;
      added.chances = entry.chances;
      added.is_closed = true;
    }
  }
  std::ranges::stable_sort(moves, std::greater(), [&](const BookMove& move) {
    const int standing = preference(move.proof, mover);
    return std::tuple(standing, move.chances ? move.chances->score(mover) : -1);
  });
  return moves;
}

void back_up(Entry& entry, const Game& game, const std::vector<BookMove>& moves) {
  const BookMove& best = moves.front();
  if (best.chances && !entry.proof) entry.chances = *best.chances;
  const int standing = preference(best.proof, game.mover());
  // A move that the history forbids might hold after other moves.
  if (standing == 0 || (standing < 0 && !game.forbidden_moves().empty())) return;
  Entry news;
  news.proof = best.proof;
  if (standing > 0) news.winning_move = best.move;
  entry.add(news);
}

}  // namespace tablut
