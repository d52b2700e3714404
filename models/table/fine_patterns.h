#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "models/table/square_bytes.h"

namespace tablut::table {

/// Fine patterns tell of a nearby square only whether it is empty, Black's, White's or this.
inline constexpr std::uint8_t kNoSquare = 3;
inline constexpr int kColourKinds = 4;
/// The patterns of four such digits.
inline constexpr int kRings = 256;

/// How each square lies to the king. A zone or a group is the first of three sets of rows, one for
/// each kind of soldier or none. The king's own square has a single set.
struct Bearings {
  struct Line {
    Bytes group;  ///< By the line's distance from the king, and from the edge.
    /// All ones where he is further north or east than the square, and where he is less far.
    Bytes king_ahead, king_behind;
  };

  Bytes zone;    ///< By his distance, and whether he is in line.
  Bytes facing;  ///< Which turns of the board bring him into one eighth of the square's view.
  Line file, rank;
};

struct FinePatterns {
  /// The class of a square's eight neighbours, by the ring of its sides and that of its corners.
  std::vector<std::uint16_t> blocks;
  /// By a facing and a ring of sides: that ring after such a turn.
  std::vector<std::uint8_t> faced_rings;
  std::array<Bearings, kSquareCount> bearings;  ///< By the king's square.

  static const FinePatterns& get();
};

}  // namespace tablut::table
