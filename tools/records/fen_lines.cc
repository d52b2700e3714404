#include "tools/records/fen_lines.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/game_text.h"

namespace tablut {
namespace {

struct Dialect {
  std::string_view black;  ///< The letters for each kind of piece.
  std::string_view guard;
  std::string_view black_moves;  ///< The side to move, in lower case.
  std::string_view white_moves;
};

constexpr Dialect kTaflZero{"aA", "dD", "a", "d"};
constexpr Dialect kBerlin{"r", "R", "s", "w"};

/// A line in its parts.
struct FenLine {
  explicit FenLine(std::string_view line) : words(split(line.substr(0, line.find('#')))) {
    for (const std::string_view command : {"position", "fen"}) {
      if (words.empty() || lower_case(words[0]) != command) continue;
      words.erase(words.begin());
      is_command = true;
    }
    const auto mark = std::ranges::find(words, "moves", lower_case);
    if (words.end() - mark > 1) moves = from_to(mark[1], words.back());
    words.erase(mark, words.end());
  }

  [[nodiscard]] std::string_view board() const { return words.empty() ? "" : words[0]; }

  [[nodiscard]] RecordedGame with_moves(RecordedGame record) const {
    MoveListReader reader;
    record.moves = parse_line(moves, reader);
    record.result = reader.result();
    record.reason = reader.ending().reason;
    return record;
  }

  std::vector<std::string_view> words;  ///< From the board to any moves.
  std::string_view moves;
  bool is_command = false;
};

template <const Dialect& kDialect>
bool begins_fen(std::string_view line, std::string_view /*rest*/) {
  const std::string_view board = FenLine(line).board();
  const std::string soldiers = fmt::format("{}{}", kDialect.black, kDialect.guard);
  return std::ranges::count(board, '/') > 3 && is_made_of(board, "/0123456789kK" + soldiers) &&
         board.find_first_of(soldiers) != std::string_view::npos;
}

Board board_from_the_top(std::string_view text, const Dialect& dialect) {
  std::string board(text);
  for (char& letter : board) {
    if (letter == 'k') letter = 'K';
    if (contains(dialect.black, {&letter, 1})) letter = 't';
    if (contains(dialect.guard, {&letter, 1})) letter = 'T';
  }
  std::vector<std::string_view> ranks = split(board, "/");
  if (ranks.size() != kBoardSize)
    throw InputError("the board has {} ranks, and only 9 by 9 is supported", ranks.size());
  std::ranges::reverse(ranks);
  return parse_board(fmt::to_string(fmt::join(ranks, "/")));
}

template <const Dialect& kDialect>
RecordedGame parse_fen(const GameText& game) {
  return naming_line(game.first_line, [&] {
    const FenLine line(game.text);
    const Board board = board_from_the_top(line.board(), kDialect);
    const std::string side = line.words.size() > 1 ? lower_case(line.words[1]) : "";
    if (side != kDialect.black_moves && side != kDialect.white_moves) {
      throw InputError("the board is not followed by {} or {}, for the side to move",
                       kDialect.black_moves, kDialect.white_moves);
    }
    for (const std::string_view word : std::span(line.words).subspan(2)) {
      if (!is_made_of(word, "0123456789-"))
        throw InputError("{} stands where 'moves' should", excerpt(word));
    }
    RecordedGame record;
    record.start = Position{board, side == kDialect.black_moves ? Side::kBlack : Side::kWhite};
    return line.with_moves(std::move(record));
  });
}

bool begins_uci(std::string_view text, std::string_view /*rest*/) {
  const FenLine line(text);
  return line.is_command &&
         (lower_case(line.board()) == "startpos" || std::ranges::count(line.board(), '/') > 3);
}

RecordedGame parse_uci(const GameText& game) {
  return naming_line(game.first_line, [&] {
    const FenLine line(game.text);
    RecordedGame record;
    if (const std::string start = fmt::to_string(fmt::join(line.words, " "));
        lower_case(start) != "startpos") {
      set_start(record, start);
    }
    return line.with_moves(std::move(record));
  });
}

}  // namespace

constexpr Format kTaflZeroFormat{"TaflZero's positions", begins_fen<kTaflZero>, each_line,
                                 parse_fen<kTaflZero>};
constexpr Format kBerlinFormat{"TU Berlin's positions", begins_fen<kBerlin>, each_line,
                               parse_fen<kBerlin>};
constexpr Format kUciFormat{"UCI's position commands", begins_uci, each_line, parse_uci};

}  // namespace tablut
