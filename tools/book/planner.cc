#include "tools/book/planner.h"

namespace tablut {

void Planner::record(Game game, const Entry& news) {
  visit(game, news);
  while (game.plies() > 0) {
    game.undo();
    game.waive_repetition();
    visit(game);
  }
}

Planner::Visit Planner::visit(Game& game, const Entry& news) {
  Visit seen{book_.find(game).value_or(Entry()), {}};
  Entry& entry = seen.entry;
  entry.add(news);
  seen.moves = book_moves(book_, game, entry);
  back_up(entry, game, seen.moves);
  if (!entry.proof) weigh(entry, game, seen.moves);
  if (entry.has_chances() || entry.work > 0 || entry.work_left > 0) book_.put(game, entry);
  return seen;
}

}  // namespace tablut
