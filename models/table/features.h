#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <string_view>

#include "core/variant.h"
#include "models/interface/situation.h"

// The table network's inputs. Checkpoints depend on the meaning and the order of every row.
//
// All turns and mirror images of a pattern share one row. Every rule option treats the eight
// symmetries alike, so the network does too, and learns from each position what eight would teach.
namespace tablut::table {

/// The first seven are looked up by each square, together with what stands on it; the rest, once.
enum Table : std::uint8_t {
  kOffset,    ///< How far the king is, and whether the square is in his room or on his way out.
  kKing,      ///< The square and the king's.
  kSides,     ///< Its four neighbours.
  kCorners,   ///< The four diagonal ones.
  kEnds,      ///< The first piece in each direction.
  kLines,     ///< Its place in a line, and that line's two ends. For its rank, and for its file.
  kTactics,   ///< The king's moves, and captures.
  kMaterial,  ///< The two sides' soldiers.
  kClock,     ///< The plies since the last capture, and whether the position has stood before.
  kRoom,      ///< The size of the king's room, and how many moves he has.
  kLimits,    ///< The plies left before a limit, if there is one in sight.
  kTableCount
};

inline constexpr std::array<std::string_view, kTableCount> kTableNames{
    "offset",  "king",     "sides", "corners", "ends",  "lines",
    "tactics", "material", "clock", "room",    "limits"};

/// Fine tables tell more patterns apart, for as many look-ups, and need more games to fill. Their
/// `kCorners` has all eight neighbours, and `kLines` the two nearest squares each way. Those lines,
/// `kEnds` and `kTactics` also depend on where the king is.
enum class Detail : std::uint8_t { kCoarse = 1, kFine };

using TableRows = std::array<std::size_t, kTableCount>;
inline constexpr TableRows kCoarseRows{720, 2583, 924, 480, 220, 1480, 1024, 153, 24, 189, 96};
inline constexpr TableRows kFineRows{720, 2583, 924, 4428, 5632, 7680, 5632, 153, 24, 189, 96};

/// For one side to move. Each side has rows of its own: White's, and then Black's.
constexpr const TableRows& table_rows(Detail detail) {
  return detail == Detail::kFine ? kFineRows : kCoarseRows;
}

/// Rows are numbered through all the tables, in their order.
constexpr std::size_t first_row(Detail detail, std::size_t table) {
  return 2 * std::accumulate(table_rows(detail).begin(), table_rows(detail).begin() + table,
                             std::size_t{0});
}

inline constexpr std::size_t kSquareLookups = 8;
inline constexpr std::size_t kBoardLookups = 3;
inline constexpr std::size_t kLimitLookups = 2;

struct Features {
  std::array<std::array<std::uint16_t, kSquareCount>, kSquareLookups> square_rows;
  std::array<std::uint16_t, kBoardLookups> board_rows;
  /// For `max_plies` and for `max_quiet_plies`. 0 stands for no row.
  std::array<std::uint16_t, kLimitLookups> limit_rows;
  /// All ones where a piece can pass, else zero.
  std::array<std::int32_t, kSquareCount> open;
  Square king;
  Side mover;
};

Features features_of(const Variant& variant, const Situation& situation, Detail detail);

}  // namespace tablut::table
