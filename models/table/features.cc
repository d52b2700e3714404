#include "models/table/features.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "models/table/fine_patterns.h"
#include "models/table/insight.h"
#include "models/table/patterns.h"
#include "models/table/square_bytes.h"

namespace tablut::table {
namespace {

using FirstRows = std::array<std::uint16_t, kTableCount>;

/// By the detail and the side to move.
constexpr auto kFirstRows = [] {
  std::array<std::array<FirstRows, 2>, 2> first{};
  for (const Detail detail : {Detail::kCoarse, Detail::kFine}) {
    for (std::size_t table = 0; table < kTableCount; ++table) {
      auto& [white, black] = first[detail == Detail::kFine ? 1 : 0];
      white[table] = first_row(detail, table);
      black[table] = white[table] + table_rows(detail)[table];
    }
  }
  return first;
}();

/// Finds the rows that the squares sum.
class SquareLookUp {
 public:
  SquareLookUp(const Position& position, const Insight& insight, const FirstRows& first,
               Features& features)
      : king_(position.king),
        pieces_(bits_of(std::array{position.guards | Bitboard::of(king_),
                                   position.black | Bitboard::of(king_)})),
        ends_(bits_of(insight.ends)),
        tactics_(bits_of(insight.tactics)),
        first_(first),
        rows_(features.square_rows) {}

  /// Those that are alike at either detail. `special` squares are empty.
  void shared(const Insight& insight, Bitboard special) {
    Bytes marked = bits_of(std::array{special});
    for (std::size_t i = 0; i < kPadded; ++i) marked[i] = pieces_[i] + (-marked[i] & kEmptySpecial);
    const auto sides = Surroundings(marked, kOffBoard).ring<kSideKinds, kSideSteps>();
    const Bytes ways = bits_of(std::array{insight.room, insight.route});
    const std::size_t king_first = std::size_t{kSquareCount} * king_;
    const std::uint16_t* const offsets = &classes_.offset[king_first];
    const std::uint16_t* const pairs = &classes_.king[king_first];
    // Classes come first, since a loop that looks them up cannot be one of vectors.
    Column kinds;
    for (std::size_t square = 0; square < kSquareCount; ++square)
      kinds[square] = classes_.sides[sides[square]];
    fill(0, kOffset, [&](std::size_t at) { return with_piece(offsets[at] * 4 + ways[at], at); });
    fill(1, kKing, [&](std::size_t at) { return pairs[at] * kSoldierKinds + soldier(at); });
    fill(2, kSides, [&](std::size_t at) { return with_piece(kinds[at], at); });
  }

  void coarse() {
    const auto corners = Surroundings(pieces_, kOffBoard).ring<kCornerKinds, kCornerSteps>();
    std::array<Column, 4> kinds;
    for (std::size_t rank = 0, square = 0; rank < kBoardSize; ++rank) {
#pragma GCC unroll 9
      for (std::size_t file = 0; file < kBoardSize; ++file, ++square) {
        // A piece that travels north is the first one to the south, and so on round.
        const unsigned ring = ends_[square];
        const auto line_ends = [](unsigned digits) {
          return (digits & 3) << 2 | (digits >> 4 & 3);
        };
        kinds[0][square] = classes_.corners[corners[square]];
        kinds[1][square] = classes_.ends[ring];
        kinds[2][square] = classes_.lines[square * 16 + line_ends(ring)];
        kinds[3][square] = classes_.lines[(file * kBoardSize + rank) * 16 + line_ends(ring >> 2)];
      }
    }
    fill(3, kCorners, [&](std::size_t at) { return with_piece(kinds[0][at], at); });
    fill(4, kEnds, [&](std::size_t at) { return with_piece(kinds[1][at], at); });
    fill(5, kLines, [&](std::size_t at) { return with_piece(kinds[2][at], at); });
    fill(6, kLines, [&](std::size_t at) { return with_piece(kinds[3][at], at); });
    fill(7, kTactics, [&](std::size_t at) { return with_piece(tactics_[at], at); });
  }

  void fine() {
    const FinePatterns& patterns = FinePatterns::get();
    const Bearings& bearings = patterns.bearings[king_];
    Bytes colours;
    for (std::size_t i = 0; i < kPadded; ++i)
      colours[i] = std::min<std::uint8_t>(pieces_[i], kGuard);
    const Surroundings near(colours, kNoSquare);
    const auto sides = near.ring<kColourKinds, kSideSteps>();
    const auto corners = near.ring<kColourKinds, kCornerSteps>();
    Column blocks;
    Bytes ends;
    for (std::size_t square = 0; square < kSquareCount; ++square) {
      blocks[square] = patterns.blocks[sides[square] * kRings + corners[square]];
      ends[square] = patterns.faced_rings[bearings.facing[square] * kRings + ends_[square]];
    }
    const auto in_group = [this](const Bytes& groups, const Bytes& bytes) {
      return [&, this](std::size_t at) { return (groups[at] + soldier(at)) * kRings + bytes[at]; };
    };
    fill(3, kCorners, [&](std::size_t at) { return with_piece(blocks[at], at); });
    fill(4, kEnds, in_group(bearings.zone, ends));
    fill(5, kLines, in_group(bearings.file.group, windows<kNorth>(near, bearings.file)));
    fill(6, kLines, in_group(bearings.rank.group, windows<kEast>(near, bearings.rank)));
    fill(7, kTactics, in_group(bearings.zone, tactics_));
  }

 private:
  using Column = std::array<std::uint16_t, kSquareCount>;

  template <typename Row>
  void fill(std::size_t lookup, Table table, const Row& row) {
    const std::uint16_t first = first_[table];
    std::uint16_t* const rows = rows_[lookup].data();
#pragma omp simd
    for (std::size_t square = 0; square < kSquareCount; ++square)
      rows[square] = first + row(square);
  }

  [[nodiscard]] int with_piece(int pattern, std::size_t square) const {
    return pattern * kPieceKinds + pieces_[square];
  }
  /// For a pattern that already tells whether the square is the king's.
  [[nodiscard]] std::uint8_t soldier(std::size_t square) const {
    return pieces_[square] == kTheKing ? 0 : pieces_[square];
  }

  /// One of 16: the next two squares, or if they are empty, the first piece beyond.
  template <Direction kWay>
  [[nodiscard]] std::uint8_t half_line(const Surroundings& near, std::size_t square) const {
    constexpr Step kOne = kSideSteps[kWay];
    const std::uint8_t next = near.at(square, kOne);
    const std::uint8_t both = next * kColourKinds + near.at(square, {2 * kOne[0], 2 * kOne[1]});
    const std::uint8_t end = ends_[square] >> (6 - 2 * opposite(kWay)) & 3;
    // Nothing lies behind a square that is off the board, which leaves three numbers free.
    const std::uint8_t far = end == kEmpty ? 0 : kNoSquare * kColourKinds - 1 + end;
    return both == 0 ? far : both;
  }

  /// The two halves of each square's line, first the one toward the king.
  template <Direction kWay>
  [[nodiscard]] Bytes windows(const Surroundings& near, const Bearings::Line& line) const {
    Bytes both;
    for (std::size_t square = 0; square < kPadded; ++square) {
      const std::uint8_t ahead = half_line<kWay>(near, square);
      const std::uint8_t behind = half_line<opposite(kWay)>(near, square);
      both[square] = std::min<std::uint8_t>((ahead << 4 | behind) | line.king_behind[square],
                                            (behind << 4 | ahead) | line.king_ahead[square]);
    }
    return both;
  }

  const PatternClasses& classes_ = PatternClasses::get();
  Square king_;
  Bytes pieces_, ends_, tactics_;
  const FirstRows& first_;
  std::array<Column, kSquareLookups>& rows_;
};

std::array<std::uint16_t, kBoardLookups> board_rows(const Situation& situation,
                                                    const Insight& insight,
                                                    const FirstRows& first) {
  const Position& position = situation.position;
  const int material =
      std::min(position.black.count(), 16) * 9 + std::min(position.guards.count(), 8);
  const int quiet = std::min(static_cast<int>(std::sqrt(situation.quiet_plies)), 11);
  const int room = insight.room.count() / 4 * 9 + (insight.king_reach.count() + 1) / 2;
  return {static_cast<std::uint16_t>(first[kMaterial] + material),
          static_cast<std::uint16_t>(first[kClock] + 2 * quiet + (situation.repeated ? 1 : 0)),
          static_cast<std::uint16_t>(first[kRoom] + room)};
}

/// `kind` is 0 for a draw by `max_plies`, 1 for White's loss by it, and 2 for `max_quiet_plies`.
std::uint16_t limit_row(const FirstRows& first, int kind, int limit, int plies) {
  constexpr int kRows = kCoarseRows[kLimits] / 3;
  constexpr int kExact = kRows / 2;
  const int left = limit - plies;
  if (left <= 0 || left >= kExact << 4) return 0;
  // The last plies have a row each. Before them, there are four rows to each doubling.
  const int doublings = std::bit_width(static_cast<unsigned>(left / kExact)) - 1;
  const int row = left < kExact ? left : kExact + 4 * doublings + (left >> doublings) / 4 % 4;
  return first[kLimits] + kind * kRows + row;
}

}  // namespace

Features features_of(const Variant& variant, const Situation& situation, Detail detail) {
  const Position& position = situation.position;
  const Insight insight = insight_into(variant, position);
  Features features;
  const bool is_fine = detail == Detail::kFine;
  const FirstRows& first = kFirstRows[is_fine ? 1 : 0][static_cast<std::size_t>(position.mover)];
  SquareLookUp squares(position, insight, first, features);
  squares.shared(insight, (variant.throne() | variant.camps() | variant.hostile_corners()) -
                              position.occupied());
  is_fine ? squares.fine() : squares.coarse();
  features.board_rows = board_rows(situation, insight, first);
  const Rules& rules = variant.rules();
  features.limit_rows = {
      limit_row(first, rules.has_deadline() ? 1 : 0, rules.max_plies, situation.plies),
      limit_row(first, 2, rules.max_quiet_plies, situation.quiet_plies)};
  const Bytes open =
      bits_of(std::array{variant.crossable() - variant.camps() - position.occupied()});
  for (Square square = 0; square < kSquareCount; ++square) features.open[square] = -open[square];
  features.king = position.king;
  features.mover = position.mover;
  return features;
}

}  // namespace tablut::table
