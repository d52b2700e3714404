#include "models/table/fine_patterns.h"

#include <algorithm>
#include <bitset>
#include <cstdlib>

#include "core/symmetry.h"
#include "models/table/patterns.h"

namespace tablut::table {
namespace {

using Turns = std::bitset<Symmetry::kCount>;
/// By a symmetry and a ring.
using TurnedRings = std::array<std::array<std::uint8_t, kRings>, Symmetry::kCount>;

constexpr int kMiddle = kBoardSize / 2;

int digit_of(int ring, std::size_t place) { return ring >> (6 - 2 * place) & 3; }

Step step_between(Square from, Square to) {
  return {file_of(to) - file_of(from), rank_of(to) - rank_of(from)};
}

TurnedRings turned_rings(const Ring& steps) {
  const Square centre = square_at(kMiddle, kMiddle);
  TurnedRings turned{};
  for (int turn = 0; turn < Symmetry::kCount; ++turn) {
    for (std::size_t place = 0; place < steps.size(); ++place) {
      const Square image = Symmetry(turn)(centre + square_at(steps[place][0], steps[place][1]));
      const auto new_place = std::ranges::find(steps, step_between(centre, image)) - steps.begin();
      for (int ring = 0; ring < kRings; ++ring)
        turned[turn][ring] |= digit_of(ring, place) << (6 - 2 * new_place);
    }
  }
  return turned;
}

/// Whether some square of a board could have these neighbours.
bool is_possible(int sides, int corners) {
  const auto is_off = [&](std::size_t side) { return digit_of(sides, side % 4) == kNoSquare; };
  for (std::size_t i = 0; i < 4; ++i) {
    if (is_off(i) && is_off(i + 2)) return false;
    if ((digit_of(corners, i) == kNoSquare) != (is_off(i) || is_off(i + 1))) return false;
  }
  return true;
}

std::vector<std::uint16_t> block_classes(const TurnedRings& sides) {
  const TurnedRings corners = turned_rings(kCornerSteps);
  std::vector<std::uint16_t> classes(std::size_t{kRings} * kRings);
  std::uint16_t count = 0;
  for (int block = 0; block < kRings * kRings; ++block) {
    if (!is_possible(block / kRings, block % kRings)) continue;
    int lowest = block;
    for (int turn = 0; turn < Symmetry::kCount; ++turn)
      lowest =
          std::min(lowest, sides[turn][block / kRings] * kRings + corners[turn][block % kRings]);
    classes[block] = lowest == block ? count++ : classes[lowest];
  }
  return classes;
}

/// Those after which the king is to the east, and no further north than that.
Turns turns_that_face(Square square, Square king) {
  Turns turns;
  for (int turn = 0; turn < Symmetry::kCount; ++turn) {
    const auto [east, north] = step_between(Symmetry(turn)(square), Symmetry(turn)(king));
    turns[turn] = east >= north && north >= 0;
  }
  return turns;
}

int zone_of(Step to_king) {
  const int near = std::min(std::abs(to_king[0]), std::abs(to_king[1]));
  const int far = std::max(std::abs(to_king[0]), std::abs(to_king[1]));
  if (far == 0) return 7;
  if (near == 0) return std::min(far, 3) - 1;
  if (near == 1) return far == 1 ? 3 : 4;
  return far <= 3 ? 5 : 6;
}

/// The king is `along` squares further on the line numbered `number`, and `across` lines away.
void describe_line(Bearings::Line& line, Square square, int number, int along, int across) {
  constexpr int kBands = 3;
  const int band = std::abs(number - kMiddle) / 2;
  const int distance = std::min(std::abs(across), kBands - 1);
  line.group[square] = along == 0 && across == 0 ? kBands * kBands * kSoldierKinds + band
                                                 : (distance * kBands + band) * kSoldierKinds;
  line.king_ahead[square] = along > 0 ? 0xff : 0;
  line.king_behind[square] = along < 0 ? 0xff : 0;
}

void add_faced_rings(Turns turns, const TurnedRings& turned, std::vector<std::uint8_t>& faced) {
  for (int ring = 0; ring < kRings; ++ring) {
    std::uint8_t& lowest = faced.emplace_back(kRings - 1);
    for (int turn = 0; turn < Symmetry::kCount; ++turn) {
      if (turns[turn]) lowest = std::min(lowest, turned[turn][ring]);
    }
  }
}

FinePatterns make_fine_patterns() {
  const TurnedRings sides = turned_rings(kSideSteps);
  FinePatterns patterns{.blocks = block_classes(sides), .faced_rings = {}, .bearings = {}};
  std::vector<Turns> facings;
  for (Square king = 0; king < kSquareCount; ++king) {
    Bearings& bearings = patterns.bearings[king];
    for (Square square = 0; square < kSquareCount; ++square) {
      const Turns turns = turns_that_face(square, king);
      bearings.facing[square] = std::ranges::find(facings, turns) - facings.begin();
      if (bearings.facing[square] == facings.size())
        add_faced_rings(facings.emplace_back(turns), sides, patterns.faced_rings);
      const Step to_king = step_between(square, king);
      bearings.zone[square] = zone_of(to_king) * kSoldierKinds;
      describe_line(bearings.file, square, file_of(square), to_king[1], to_king[0]);
      describe_line(bearings.rank, square, rank_of(square), to_king[0], to_king[1]);
    }
  }
  return patterns;
}

}  // namespace

const FinePatterns& FinePatterns::get() {
  static const FinePatterns patterns = make_fine_patterns();
  return patterns;
}

}  // namespace tablut::table
