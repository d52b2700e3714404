#include "tools/cli/book/standing.h"

#include <fmt/format.h>

#include <utility>

#include "core/base/counted.h"
#include "core/notation.h"
#include "tools/analysis/analysis_json.h"
#include "tools/analysis/wording.h"
#include "tools/book/book_moves.h"

namespace tablut {
namespace {

struct BookStanding {
  BookStanding(const Book& book, Game& game)
      : entry(book.find(game).value_or(Entry())), holds(proofs_hold(game)) {
    for (const BookMove& move : book_moves(book, game, entry)) {
      const int images = 1 + static_cast<int>(move.twins.size());
      moves += images;
      if (holds && preference(move.proof, game.mover()) < 0) refuted += images;
    }
  }

  [[nodiscard]] Verdict verdict() const {
    return {sharpened(entry.chances, kStrongPlayPower), holds ? entry.proof : std::nullopt};
  }

  Entry entry;
  bool holds;
  int moves = 0;
  int refuted = 0;
};

}  // namespace

std::string standing_text(const Book& book, Game game) {
  const BookStanding standing(book, game);
  std::string text = counted(book.size(), "position") + ".";
  if (standing.entry.has_chances()) text += fmt::format(" {}.", describe(standing.verdict()));
  if (standing.entry.proof && !standing.holds)
    text += " It has a proof, which a repetition of earlier moves might spoil.";
  if (standing.refuted > 0 && !standing.entry.proof) {
    text += fmt::format(" {} of {}'s {} moves are refuted.", standing.refuted,
                        name_of(game.mover()), standing.moves);
  }
  return text;
}

Json standing_json(const Book& book, Game game) {
  const BookStanding standing(book, game);
  return {{"rules", describe(book.rules())},
          {"positions", book.size()},
          {"position", to_string(game.position())},
          {"verdict", standing.entry.has_chances() ? verdict_json(standing.verdict()) : Json()},
          {"legal_moves", standing.moves},
          {"refuted", standing.refuted}};
}

}  // namespace tablut
