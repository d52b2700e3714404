#include "tools/book/reading.h"

#include <algorithm>

#include "core/base/error.h"
#include "tools/book/book_moves.h"

namespace tablut {
namespace {

constexpr std::size_t kLongestBookLine = 12;
/// Each move of a line costs a look at all its rivals, so only so many moves get one.
constexpr std::size_t kMovesWithLines = 5;

/// It begins with `move`.
std::vector<Move> line_from(const Book& book, Game game, BookMove move) {
  std::vector<Move> line{move.move};
  while (move.next && line.size() < kLongestBookLine) {
    game.play(move.move);
    if (game.over() || game.repeated()) break;
    move = book_moves(book, game, *move.next).front();
    if (!move.chances) break;
    line.push_back(move.move);
  }
  return line;
}

}  // namespace

Game open_game(Game game) {
  if (game.over()) throw InputError("the game is over, so a book has nothing to say of it");
  return game;
}

std::optional<Analysis> analysis_in(const Book& book, Game game) {
  std::optional<Entry> entry = book.find(game);
  if (!entry) return std::nullopt;
  const std::vector<BookMove> moves = book_moves(book, game, *entry);
  back_up(*entry, game, moves);
  const bool holds = proofs_hold(game);
  const auto verdict = [&](const Chances& chances, std::optional<Proof> proof) {
    return Verdict{chances, holds ? proof : std::nullopt};
  };
  Analysis analysis(verdict(entry->chances, entry->proof));
  analysis.visits = entry->visits;
  analysis.stopped = Stop::kBook;
  for (const BookMove& move : moves) {
    if (!move.chances) {
      analysis.unsearched.push_back({move.move, 0});
      continue;
    }
    MoveAnalysis told{verdict(*move.chances, move.proof), move.move, 0, 0, {move.move}, move.twins};
    for (const Entry::Searched& searched : entry->searched) {
      if (searched.move != move.move && std::ranges::count(move.twins, searched.move) == 0)
        continue;
      told.visits = searched.visits;
      told.prior = searched.prior;
    }
    if (analysis.moves.size() < kMovesWithLines) told.line = line_from(book, game, move);
    analysis.moves.push_back(std::move(told));
  }
  // The search is of no use if every move that it kept is refuted, or if they are ranked by a proof
  // that may not hold.
  if (!moves.front().chances || (!holds && entry->proof)) analysis.visits = 0;
  analysis.sharpen(kStrongPlayPower);
  return analysis;
}

bool knows_more(const std::optional<Analysis>& one, const std::optional<Analysis>& other) {
  const auto worth = [](const Analysis& analysis) {
    return std::tuple(analysis.proof.has_value(), analysis.visits, analysis.moves.size());
  };
  return one && (!other || worth(*one) > worth(*other));
}

std::optional<Analysis> better_of(std::optional<Analysis> one, std::optional<Analysis> other) {
  return knows_more(other, one) ? std::move(other) : std::move(one);
}

std::optional<Analysis> Bookshelf::look_up(const Game& game, FromShipped shipped) const {
  const std::scoped_lock lock(mutex_);
  const Rules& rules = game.variant().rules();
  if (rules_ != rules) shipped_ = Book::shipped(rules);
  rules_ = rules;
  const auto found_in = [&](const std::optional<Book>& book) {
    return book && book->rules() == rules ? analysis_in(*book, game) : std::nullopt;
  };
  std::optional<Analysis> known = found_in(shipped_);
  if (known && shipped == FromShipped::kProofs) known->visits = 0;
  return better_of(found_in(own_), std::move(known));
}

}  // namespace tablut
