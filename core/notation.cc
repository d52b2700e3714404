#include "core/notation.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>
#include <vector>

#include "core/base/error.h"
#include "core/base/text.h"

namespace tablut {
namespace {

/// The symbol of what stands on `square`, from four: Black, guard, king, empty.
char symbol_at(const Board& board, Square square, std::string_view symbols) {
  if (board.black.has(square)) return symbols[0];
  if (board.guards.has(square)) return symbols[1];
  return square == board.king ? symbols[2] : symbols[3];
}

bool take(std::string_view& text, std::string_view prefix) {
  const bool found = text.starts_with(prefix);
  if (found) text.remove_prefix(prefix.size());
  return found;
}

std::optional<Square> take_square(std::string_view& text) {
  take(text, "k");
  if (text.size() < 2) return std::nullopt;
  const int file = text[0] - 'a';
  const int rank = text[1] - '1';
  if (file < 0 || file >= kBoardSize || rank < 0 || rank >= kBoardSize) return std::nullopt;
  text.remove_prefix(2);
  return square_at(file, rank);
}

/// A file and a rank, from 0, on a board of any size that tafl is played on.
std::optional<std::pair<int, int>> take_any_square(std::string_view& text) {
  constexpr int kLargestBoard = 19;
  if (text.size() > 2 && text[0] == 'k' && text[1] >= 'a') text.remove_prefix(1);
  if (text.empty()) return std::nullopt;
  const int file = text[0] - 'a';
  int rank = 0;
  text.remove_prefix(std::from_chars(text.data() + 1, text.data() + text.size(), rank).ptr -
                     text.data());
  if (file < 0 || file >= kLargestBoard || rank < 1 || rank > kLargestBoard) return std::nullopt;
  return std::pair(file, rank - 1);
}

void parse_rank(std::string_view text, int rank, Board& board, Bitboard& kings) {
  int file = 0;
  for (const char symbol : text) {
    if (symbol >= '1' && symbol <= '9') {
      file += symbol - '0';
      continue;
    }
    if (symbol != 't' && symbol != 'T' && symbol != 'K') {
      throw InputError("rank {} of the board holds {}, which is not t, T, K or a digit from 1 to 9",
                       rank + 1, excerpt({&symbol, 1}));
    }
    Bitboard& soldiers = symbol == 't' ? board.black : board.guards;
    if (file < kBoardSize)
      (symbol == 'K' ? kings : soldiers) |= Bitboard::of(square_at(file, rank));
    ++file;
  }
  if (file != kBoardSize) {
    throw InputError("rank {} of the board has {} squares, not {}", rank + 1, file, kBoardSize);
  }
}

}  // namespace

std::string square_name(Square square) {
  return {static_cast<char>('a' + file_of(square)), static_cast<char>('1' + rank_of(square))};
}

std::string to_string(Move move) { return square_name(move.from()) + "-" + square_name(move.to()); }

std::string to_string(std::span<const Move> moves) {
  std::string text;
  for (const Move move : moves) text += (text.empty() ? "" : " ") + to_string(move);
  return text;
}

std::string to_string(const Board& board) {
  std::string text = "/";
  for (const Square square : Bitboard::all()) {
    const char symbol = symbol_at(board, square, "tTK1");
    if (symbol == '1' && text.back() >= '1' && text.back() < '9') {
      ++text.back();
    } else {
      text += symbol;
    }
    if (file_of(square) == kBoardSize - 1) text += '/';
  }
  return text;
}

std::string to_string(const Position& position) {
  const Board& board = position;
  return to_string(board) + (position.mover == Side::kWhite ? " w" : " b");
}

std::string plies_text(int plies) {
  return fmt::format("{} {}", plies, plies == 1 ? "ply" : "plies");
}

std::string diagram(const Board& board) {
  std::string text;
  for (int rank = kBoardSize - 1; rank >= 0; --rank) {
    text += static_cast<char>('1' + rank);
    for (int file = 0; file < kBoardSize; ++file) {
      text += {' ', symbol_at(board, square_at(file, rank), "bwK.")};
    }
    text += '\n';
  }
  return text + "  a b c d e f g h i\n";
}

std::string as_typed(std::string_view word) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 7> kSigns{{{" ", ""},
                                                                                 {"\u2010", "-"},
                                                                                 {"\u2011", "-"},
                                                                                 {"\u2013", "-"},
                                                                                 {"\u2014", "-"},
                                                                                 {"\u2212", "-"},
                                                                                 {"\u00D7", "x"}}};
  std::string typed;
  while (!word.empty()) {
    const auto sign =
        std::ranges::find_if(kSigns, [&](const auto& one) { return take(word, one.first); });
    typed += sign != kSigns.end() ? sign->second : word.substr(0, 1);
    if (sign == kSigns.end()) word.remove_prefix(1);
  }
  return lower_case(typed);
}

std::string_view why_no_move(std::string_view word) {
  const std::string typed = as_typed(word);
  std::string_view rest = typed;
  const auto from = take_any_square(rest);
  take(rest, "-");
  const auto to = take_any_square(rest);
  if (from && to && (from->first == to->first || from->second == to->second) &&
      std::max({from->first, from->second, to->first, to->second}) >= kBoardSize) {
    return "belongs to a larger board, such as 11 by 11, and only 9 by 9 is supported";
  }
  return "is not a move from a1 to i9, such as e3-b3";
}

std::optional<MarkedMove> parse_marked_move(std::string_view word) {
  const std::string lower = as_typed(word);
  std::string_view rest = lower;
  const std::optional<Square> from = take_square(rest);
  take(rest, "-");
  const std::optional<Square> to = take_square(rest);
  Bitboard marks;
  while (take(rest, "x") || take(rest, "/")) {
    const std::optional<Square> captured = take_square(rest);
    if (!captured) return std::nullopt;
    marks |= Bitboard::of(*captured);
  }
  const bool ends_well = rest.empty() || rest == "+" || rest == "++" || rest == "-" || rest == "--";
  if (!from || !to || !ends_well) return std::nullopt;
  return MarkedMove{{*from, *to}, marks};
}

std::optional<Move> parse_move(std::string_view word) {
  const std::optional<MarkedMove> marked = parse_marked_move(word);
  return marked ? std::optional(marked->move) : std::nullopt;
}

std::optional<Side> parse_side(std::string_view word) {
  const std::string side = lower_case(word);
  if (side == "w" || side == "white") return Side::kWhite;
  if (side == "b" || side == "black") return Side::kBlack;
  return std::nullopt;
}

MarkedMove marked_move_from(std::string_view word) {
  if (const std::optional<MarkedMove> move = parse_marked_move(word)) return *move;
  throw InputError("{} {}", excerpt(word), why_no_move(word));
}

Move move_from(std::string_view word) { return marked_move_from(word).move; }

Side side_from(std::string_view word) {
  if (const std::optional<Side> side = parse_side(word)) return *side;
  throw InputError("the side is {}, not w or b", excerpt(word));
}

Board parse_board(std::string_view text) {
  const std::vector<std::string_view> ranks = split(trimmed(text), "/");
  if (ranks.size() != kBoardSize) {
    throw InputError("the board {} needs {} ranks between slashes, and has {}", excerpt(text),
                     kBoardSize, ranks.size());
  }
  Board board;
  Bitboard kings;
  for (int rank = 0; rank < kBoardSize; ++rank) parse_rank(ranks[rank], rank, board, kings);
  if (kings.count() != 1) throw InputError("the board needs one king, and has {}", kings.count());
  board.king = kings.first();
  return board;
}

Position parse_position(std::string_view text, Side default_mover) {
  std::vector<std::string_view> words = split(text);
  while (words.size() > 2 && is_made_of(words.back(), "0123456789-")) words.pop_back();
  if (words.empty() || words.size() > 2) {
    throw InputError("the position {} is not a board followed by w or b", excerpt(text));
  }
  const Board board = parse_board(words[0]);
  if (words.size() == 1) return {board, default_mover};
  return {board, side_from(words[1])};
}

}  // namespace tablut
