#include "tools/book/repertoire.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "core/base/error.h"
#include "tools/analysis/wording.h"
#include "tools/book/book_moves.h"

namespace tablut {
namespace {

class RepertoireWriter {
 public:
  RepertoireWriter(const Book& book, const RepertoireOptions& options)
      : book_(book), options_(options) {}

  RecordedLine line_from(Game& game, int plies) {
    const std::optional<Entry> entry = game.over() ? std::nullopt : book_.find(game);
    if (!entry || plies <= 0) return {};
    RecordedLine main;
    for (const BookMove& move : wanted(book_moves(book_, game, *entry), game.mover())) {
      RecordedLine line = line_by(game, move, plies);
      if (main.empty()) {
        main = std::move(line);
      } else {
        main.front().variations.push_back(std::move(line));
      }
    }
    return main;
  }

 private:
  [[nodiscard]] std::vector<BookMove> wanted(std::vector<BookMove> moves, Side mover) const {
    std::erase_if(moves, [](const BookMove& move) { return !move.chances; });
    if (moves.empty()) return moves;
    const float least = moves.front().chances->score(mover) - options_.margin;
    const auto is_poor = [&](const BookMove& move) {
      // A reply is of no use in a repertoire without its answer.
      return mover == options_.side || move.chances->score(mover) < least || !move.next;
    };
    moves.erase(
        std::remove_if(moves.begin() + (mover == options_.side ? 1 : 0), moves.end(), is_poor),
        moves.end());
    return moves;
  }

  RecordedLine line_by(Game& game, const BookMove& move, int plies) {
    RecordedMove first{move.move};
    RecordedLine rest = with_move(game, move.move, [&]() -> RecordedLine {
      if (seen_.insert(book_key(game)).second) {
        // A line ends with the side's own move.
        return line_from(game, std::max(plies - 1, game.mover() == options_.side ? 1 : 0));
      }
      first.comment = "Another line has this position, or its mirror image.";
      return {};
    });
    if (rest.empty()) {
      add_comment(first.comment, describe(Verdict{sharpened(*move.chances, kStrongPlayPower),
                                                  proofs_hold(game) ? move.proof : std::nullopt}));
    }
    rest.insert(rest.begin(), std::move(first));
    return rest;
  }

  const Book& book_;
  const RepertoireOptions& options_;
  std::set<std::string> seen_;
};

}  // namespace

RecordedGame repertoire(const Book& book, const Game& game, const RepertoireOptions& options) {
  Game line = game;
  const RecordedLine rest = RepertoireWriter(book, options).line_from(line, options.plies);
  if (rest.empty()) throw InputError("the book has no line from this position");
  RecordedGame record = record_of(game);
  add_tag(record, "event", fmt::format("A repertoire for {}", name_of(options.side)));
  record.moves.insert(record.moves.end(), rest.begin(), rest.end());
  return record;
}

}  // namespace tablut
