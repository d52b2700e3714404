#include "models/table/features.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "core/captures.h"
#include "core/movement.h"
#include "core/tactics.h"
#include "models/table/patterns.h"

namespace tablut::table {
namespace {

/// A byte for each square, padded so that loops over it are whole vectors.
constexpr std::size_t kPadded = 96;
using Bytes = std::array<std::uint8_t, kPadded>;

/// Each byte's eight bits, one to a byte.
constexpr auto kSpreadBits = [] {
  std::array<std::uint64_t, 256> table{};
  for (std::uint64_t byte = 0; byte < table.size(); ++byte) {
    for (std::size_t bit = 0; bit < 8; ++bit) table[byte] |= (byte >> bit & 1) << (8 * bit);
  }
  return table;
}();

/// For each square, a bit from each set. The first set's is the highest.
template <std::size_t kSets>
Bytes bits_of(const std::array<Bitboard, kSets>& sets) {
  std::array<std::array<std::uint8_t, sizeof(Bitboard)>, kSets> bytes;
  std::memcpy(bytes.data(), sets.data(), sizeof(bytes));
  std::array<std::uint64_t, kPadded / 8> words{};
#pragma GCC unroll 11
  for (std::size_t word = 0; word < (kSquareCount + 7) / 8; ++word) {
    for (const auto& set : bytes) words[word] = 2 * words[word] + kSpreadBits[set[word]];
  }
  return std::bit_cast<Bytes>(words);
}

/// What the rules imply about each square.
struct Insight {
  /// Two sets for each direction: the two bits of the first piece that way.
  std::array<Bitboard, 2 * kDirections.size()> ends;
  std::array<Bitboard, 8> tactics;
  Bitboard king_reach;
  Bitboard room;   ///< Connected to the king through squares free of Black.
  Bitboard route;  ///< Where he would go with the second of two moves to an exit.
};

Bitboard route_from(const Variant& variant, Bitboard launches, Bitboard empty) {
  Bitboard route;
  for (const Direction direction : kDirections) {
    const Bitboard ahead = slides(variant, launches, direction, empty);
    for (Bitboard head = ahead & variant.escapes(); head.any();
         head = step(head, opposite(direction)) & ahead) {
      route |= head;
    }
  }
  return route;
}

/// What `side` can capture by arriving on `arrivals`. Only Black's victims can include the king.
Attacks threats(const Variant& variant, const Board& board, Side side, Bitboard arrivals) {
  Attacks found = attacks(variant, board, side, arrivals);
  if (side == Side::kWhite) return found;
  if (const Bitboard traps = king_traps(variant, board) & arrivals; traps.any()) {
    found.victims |= Bitboard::of(board.king);
    found.from |= traps;
  }
  return found;
}

Insight insight_into(const Variant& variant, const Position& position) {
  const Bitboard king = Bitboard::of(position.king);
  const Bitboard occupied = position.occupied();
  const Bitboard empty = ~occupied;
  const Bitboard open_to_black = open_to_soldiers(variant, position, Side::kBlack);
  const Bitboard open_to_guards = open_to_soldiers(variant, position, Side::kWhite);
  Insight insight;
  Bitboard black_reach;
  Bitboard white_reach;
#pragma GCC unroll 4
  for (const Direction direction : kDirections) {
    const Bitboard by_black = slides(variant, position.black, direction, open_to_black);
    const Bitboard by_guards = slides(variant, position.guards, direction, open_to_guards);
    const Bitboard by_king = open_ray(variant, position.king, direction, occupied);
    const auto up_to_a_piece = [&](Bitboard passed) {
      return step(passed | king | by_king, direction);
    };
    insight.ends[2UL * direction] = up_to_a_piece(position.guards | by_guards);
    insight.ends[2UL * direction + 1] = up_to_a_piece(position.black | by_black);
    black_reach |= by_black & variant.soldier_stops();
    white_reach |= by_guards & variant.soldier_stops();
    insight.king_reach |= by_king & variant.king_stops();
  }
  if (variant.king_is_hammer()) white_reach |= insight.king_reach;

  const bool white_moves = position.mover == Side::kWhite;
  const Side waiter = opponent(position.mover);
  const Bitboard their_reach = white_moves ? black_reach : white_reach;
  const Attacks ours =
      threats(variant, position, position.mover, white_moves ? white_reach : black_reach);
  const Attacks theirs = threats(variant, position, waiter, their_reach);
  // With one of the mover's soldiers on every empty square, the victims are the unsafe squares.
  Board crowded = position;
  (white_moves ? crowded.guards : crowded.black) = empty;
  const Bitboard unsafe = attacks(variant, crowded, waiter, their_reach).victims;

  const Launches launches = king_launches(variant, position);
  insight.tactics = {insight.king_reach,
                     slides(variant, insight.king_reach, empty | king) & variant.king_stops(),
                     launches.one_line,
                     launches.two_lines,
                     ours.from | ours.victims,
                     theirs.from | theirs.victims,
                     unsafe,
                     their_reach};
  insight.room = flood(king, ~position.black);
  if (const Bitboard near = launches.one_line & insight.king_reach; near.any())
    insight.route = route_from(variant, near, empty | king);
  return insight;
}

/// What lies next to each square, in any of the eight directions.
class Surroundings {
 public:
  explicit Surroundings(const Bytes& contents) {
    padded_.fill(kOffBoard);
    std::copy_n(contents.begin(), kSquareCount, padded_.begin() + kMargin);
  }

  /// Four digits for each square: what lies at those steps in file and rank.
  template <int kKinds, std::array<std::array<int, 2>, 4> kSteps>
  [[nodiscard]] std::array<std::uint16_t, kPadded> ring() const {
    std::array<std::uint16_t, kPadded> patterns;
    for (std::size_t square = 0; square < kPadded; ++square) {
      const std::uint8_t high = at(square, kSteps[0]) * kKinds + at(square, kSteps[1]);
      const std::uint8_t low = at(square, kSteps[2]) * kKinds + at(square, kSteps[3]);
      patterns[square] = high * kKinds * kKinds + low;
    }
    return patterns;
  }

 private:
  static constexpr std::size_t kMargin = 16;
  /// For a step west, none, and east: all ones where it stays on the board.
  static constexpr auto kStays = [] {
    std::array<Bytes, 3> stays{};
    for (Square square = 0; square < kSquareCount; ++square) {
      stays[0][square] = file_of(square) > 0 ? 0xff : 0;
      stays[1][square] = 0xff;
      stays[2][square] = file_of(square) < kBoardSize - 1 ? 0xff : 0;
    }
    return stays;
  }();

  [[nodiscard]] std::uint8_t at(std::size_t square, std::array<int, 2> step) const {
    const std::uint8_t stays = kStays[step[0] + 1][square];
    return (padded_[kMargin + square + square_at(step[0], step[1])] & stays) | (kOffBoard & ~stays);
  }

  std::array<std::uint8_t, kPadded + 2 * kMargin> padded_;
};

constexpr std::array<std::array<int, 2>, 4> kSideSteps{{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}};
constexpr std::array<std::array<int, 2>, 4> kCornerSteps{{{1, 1}, {1, -1}, {-1, -1}, {-1, 1}}};

constexpr std::array<std::uint16_t, kTableCount> first_rows(Side mover) {
  std::array<std::uint16_t, kTableCount> first{};
  for (std::size_t table = 0, rows = 0; table < kTableCount; rows += 2 * kTableRows[table++])
    first[table] = rows + (mover == Side::kWhite ? 0 : kTableRows[table]);
  return first;
}

constexpr std::array kFirstRows{first_rows(Side::kWhite), first_rows(Side::kBlack)};

void look_up_squares(const Variant& variant, const Position& position, const Insight& insight,
                     Features& features) {
  const Bitboard king = Bitboard::of(position.king);
  const Bitboard special =
      (variant.throne() | variant.camps() | variant.hostile_corners()) - position.occupied();
  const Bytes marked =
      bits_of(std::array{special, position.guards | king, position.black | king | special});
  Bytes pieces;
  for (std::size_t i = 0; i < kPadded; ++i) pieces[i] = marked[i] < kOffBoard ? marked[i] : 0;
  const auto sides = Surroundings(marked).ring<kSideKinds, kSideSteps>();
  const auto corners = Surroundings(pieces).ring<kCornerKinds, kCornerSteps>();
  const Bytes ends = bits_of(insight.ends);
  const Bytes tactics = bits_of(insight.tactics);
  const Bytes ways = bits_of(std::array{insight.room, insight.route});

  const PatternClasses& classes = PatternClasses::get();
  const auto first = kFirstRows[static_cast<std::size_t>(position.mover)];
  const std::size_t king_first = std::size_t{kSquareCount} * position.king;
  auto& rows = features.square_rows;
  // The classes come first, since a loop that looks them up cannot be one of vectors.
  for (std::size_t rank = 0, square = 0; rank < kBoardSize; ++rank) {
#pragma GCC unroll 9
    for (std::size_t file = 0; file < kBoardSize; ++file, ++square) {
      // A piece that travels north is the first one to the south, and so on round.
      const unsigned ring = ends[square];
      const auto line_ends = [](unsigned digits) { return (digits & 3) << 2 | (digits >> 4 & 3); };
      rows[2][square] = classes.sides[sides[square]];
      rows[3][square] = classes.corners[corners[square]];
      rows[4][square] = classes.ends[ring];
      rows[5][square] = classes.lines[square * 16 + line_ends(ring)];
      rows[6][square] = classes.lines[(file * kBoardSize + rank) * 16 + line_ends(ring >> 2)];
    }
  }
  for (std::size_t square = 0; square < kSquareCount; ++square) {
    const std::uint16_t piece = pieces[square];
    const auto row = [&](Table table, int pattern) {
      return static_cast<std::uint16_t>(first[table] + pattern * kPieceKinds + piece);
    };
    rows[0][square] = row(kOffset, classes.offset[king_first + square] * 4 + ways[square]);
    // The pair of squares already tells whether it is the king's.
    rows[1][square] = first[kKing] + classes.king[king_first + square] * (kPieceKinds - 1) +
                      (piece == kTheKing ? 0 : piece);
    rows[2][square] = row(kSides, rows[2][square]);
    rows[3][square] = row(kCorners, rows[3][square]);
    rows[4][square] = row(kEnds, rows[4][square]);
    rows[5][square] = row(kLines, rows[5][square]);
    rows[6][square] = row(kLines, rows[6][square]);
    rows[7][square] = row(kTactics, tactics[square]);
  }
}

std::array<std::uint16_t, kBoardLookups> board_rows(const Situation& situation,
                                                    const Insight& insight) {
  const Position& position = situation.position;
  const auto& first = kFirstRows[static_cast<std::size_t>(position.mover)];
  const int material =
      std::min(position.black.count(), 16) * 9 + std::min(position.guards.count(), 8);
  const int quiet = std::min(static_cast<int>(std::sqrt(situation.quiet_plies)), 11);
  const int room = insight.room.count() / 4 * 9 + (insight.king_reach.count() + 1) / 2;
  return {static_cast<std::uint16_t>(first[kMaterial] + material),
          static_cast<std::uint16_t>(first[kClock] + 2 * quiet + (situation.repeated ? 1 : 0)),
          static_cast<std::uint16_t>(first[kRoom] + room)};
}

/// `kind` is 0 for a draw by `max_plies`, 1 for White's loss by it, and 2 for `max_quiet_plies`.
std::uint16_t limit_row(Side mover, int kind, int limit, int plies) {
  constexpr int kRows = kTableRows[kLimits] / 3;
  constexpr int kExact = kRows / 2;
  const int left = limit - plies;
  if (left <= 0 || left >= kExact << 4) return 0;
  // The last plies have a row each. Before them, there are four rows to each doubling.
  const int doublings = std::bit_width(static_cast<unsigned>(left / kExact)) - 1;
  const int row = left < kExact ? left : kExact + 4 * doublings + (left >> doublings) / 4 % 4;
  return kFirstRows[static_cast<std::size_t>(mover)][kLimits] + kind * kRows + row;
}

}  // namespace

Features features_of(const Variant& variant, const Situation& situation) {
  const Position& position = situation.position;
  const Insight insight = insight_into(variant, position);
  Features features;
  look_up_squares(variant, position, insight, features);
  features.board_rows = board_rows(situation, insight);
  const Rules& rules = variant.rules();
  features.limit_rows = {
      limit_row(position.mover, rules.has_deadline() ? 1 : 0, rules.max_plies, situation.plies),
      limit_row(position.mover, 2, rules.max_quiet_plies, situation.quiet_plies)};
  const Bytes open =
      bits_of(std::array{variant.crossable() - variant.camps() - position.occupied()});
  for (Square square = 0; square < kSquareCount; ++square) features.open[square] = -open[square];
  features.king = position.king;
  features.mover = position.mover;
  return features;
}

}  // namespace tablut::table
