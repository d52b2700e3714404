#include "mcts/solver/zones/zone_text.h"

#include <fmt/format.h>

#include <cctype>
#include <iterator>
#include <limits>
#include <utility>

#include "core/base/error.h"
#include "core/base/number.h"
#include "core/base/text.h"
#include "core/notation.h"

namespace tablut {
namespace {

constexpr char kAnything = '\0';

char letter_at(const Zone& zone, Square square) {
  if (square == zone.king) return 'K';
  if (zone.guards.has(square)) return 'T';
  if (zone.barred.has(square)) return zone.clear.has(square) ? 'e' : 'x';
  return zone.clear.has(square) ? 'o' : kAnything;
}

std::string squares_text(const Zone& zone) {
  std::string text;
  for (const Square square : Bitboard::all()) {
    if (file_of(square) == 0) text += '/';
    if (const char letter = letter_at(zone, square); letter != kAnything) {
      text += letter;
    } else if (std::isdigit(text.back()) != 0) {
      ++text.back();
    } else {
      text += '1';
    }
  }
  return text + '/';
}

Zone zone_from(std::string_view text) {
  const auto refuse = [&] { return InputError("{} is not a zone", excerpt(text)); };
  const std::string letters = lower_case(text);
  const std::vector<std::string_view> ranks = split(letters, "/");
  if (ranks.size() != kBoardSize) throw refuse();
  Zone zone;
  Bitboard kings;
  for (int rank = 0; rank < kBoardSize; ++rank) {
    int file = 0;
    for (const char letter : ranks[rank]) {
      if (file >= kBoardSize) throw refuse();
      const Bitboard square = Bitboard::of(square_at(file++, rank));
      if (letter == 'k') kings |= square;
      if (letter == 't') zone.guards |= square;
      if (letter == 'e' || letter == 'x') zone.barred |= square;
      if (letter == 'e' || letter == 'o') zone.clear |= square;
      if (letter >= '1' && letter <= '9') {
        file += letter - '1';
      } else if (std::string_view("ktexo").find(letter) == std::string_view::npos) {
        throw refuse();
      }
    }
    if (file != kBoardSize) throw refuse();
  }
  if (kings.count() != 1) throw refuse();
  zone.king = kings.first();
  return zone;
}

}  // namespace

std::string to_text(const ZoneStep& step) {
  const Zone& zone = step.zone;
  std::string text = fmt::format("{} {} {}", squares_text(zone), zone.plies,
                                 zone.mover == Side::kWhite ? to_string(zone.move) : "*");
  for (const ZoneId later : step.next) fmt::format_to(std::back_inserter(text), " {}", later + 1);
  return text;
}

ZoneStep zone_step_from(std::string_view text) {
  const std::vector<std::string_view> words = split(text);
  if (words.size() < 3) throw InputError("a zone needs its squares, its plies, and a move or *");
  ZoneStep step{zone_from(words[0]), {}};
  step.zone.plies = parse_number(words[1], 1, int{std::numeric_limits<std::uint8_t>::max()});
  if (words[2] == "*") {
    step.zone.mover = Side::kBlack;
  } else {
    step.zone.move = move_from(words[2]);
  }
  for (const std::string_view word : std::span(words).subspan(3))
    step.next.push_back(parse_number(word, 1U, std::numeric_limits<ZoneId>::max()) - 1);
  return step;
}

}  // namespace tablut
