#include "mcts/solver/zones/zone_text.h"

#include <fmt/format.h>

#include <algorithm>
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

constexpr char kAnything = '.';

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

/// A letter for each square, with `kAnything` for those of the digits. Empty if a rank is not
/// whole.
std::string spelt_out(std::string_view text) {
  const std::string letters = lower_case(text);
  std::string squares;
  for (const std::string_view rank : split(letters, "/")) {
    const std::size_t end = squares.size() + kBoardSize;
    for (const char letter : rank.substr(0, kBoardSize + 1)) {
      const bool is_count = letter >= '1' && letter <= '9';
      squares.append(is_count ? letter - '0' : 1, is_count ? kAnything : letter);
    }
    if (squares.size() != end) return {};
  }
  return squares;
}

Zone zone_from(std::string_view text) {
  const std::string letters = spelt_out(text);
  const auto squares_of = [&](std::string_view wanted) {
    return squares_where([&](int file, int rank) {
      return wanted.find(letters[square_at(file, rank)]) != std::string_view::npos;
    });
  };
  if (letters.size() != kSquareCount || letters.find_first_not_of("ktexo.") != std::string::npos ||
      std::ranges::count(letters, 'k') != 1) {
    throw InputError("{} is not a zone", excerpt(text));
  }
  return {.barred = squares_of("ex"),
          .guards = squares_of("t"),
          .clear = squares_of("eo"),
          .king = squares_of("k").first()};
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
