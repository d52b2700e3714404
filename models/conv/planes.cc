#include "models/conv/planes.h"

#include <cstring>

#include "core/captures.h"
#include "core/movement.h"
#include "core/tactics.h"

namespace tablut {
namespace {

using PlaneSets = std::array<Bitboard, kPlaneCount>;

PlaneSets derive(const Variant& variant, const Position& position, bool repeated) {
  const auto whole_board_if = [](bool set) { return set ? Bitboard::all() : Bitboard(); };
  const Bitboard king = Bitboard::of(position.king);
  const Bitboard empty = ~position.occupied();
  const Bitboard king_reach = destinations(variant, position, position.king);
  const Bitboard guard_reach = soldier_reach(variant, position, Side::kWhite);
  const Bitboard black_reach = soldier_reach(variant, position, Side::kBlack);
  const Launches launches = king_launches(variant, position);
  const Attacks by_white =
      attacks(variant, position, Side::kWhite,
              variant.king_is_hammer() ? guard_reach | king_reach : guard_reach);
  Attacks by_black = attacks(variant, position, Side::kBlack, black_reach);
  if (const Bitboard traps = king_traps(variant, position) & black_reach; traps.any()) {
    by_black.victims |= king;
    by_black.from |= traps;
  }

  PlaneSets sets;
  sets[kBlackSoldiers] = position.black;
  sets[kGuards] = position.guards;
  sets[kKing] = king;
  sets[kWhiteToMove] = whole_board_if(position.mover == Side::kWhite);
  sets[kBlackToMove] = whole_board_if(position.mover == Side::kBlack);
  sets[kRepeated] = whole_board_if(repeated);
  sets[kSpecialSquares] = variant.throne() | variant.camps() | variant.hostile_corners();
  sets[kKingReach] = king_reach;
  sets[kKingReachInTwo] = slides(variant, king_reach, empty | king) & variant.king_stops();
  sets[kKingRoom] = flood(king, ~position.black);
  sets[kOneLineOut] = launches.one_line;
  sets[kTwoLinesOut] = launches.two_lines;
  sets[kGuardReach] = guard_reach;
  sets[kBlackReach] = black_reach;
  sets[kCapturable] = by_white.victims | by_black.victims;
  sets[kCaptureSquares] = position.mover == Side::kWhite ? by_white.from : by_black.from;
  return sets;
}

/// Each byte's eight bits, one to a 16-bit lane.
constexpr auto kSpreadBits = [] {
  std::array<std::array<std::uint16_t, 8>, 256> table{};
  for (std::size_t byte = 0; byte < table.size(); ++byte) {
    for (std::size_t bit = 0; bit < 8; ++bit) table[byte][bit] = (byte >> bit) & 1;
  }
  return table;
}();

}  // namespace

Planes encode_planes(const Variant& variant, const Position& position, bool repeated) {
  using Lanes [[gnu::vector_size(16)]] = std::uint16_t;
  std::array<Lanes, (kSquareCount + 7) / 8> groups{};
  const PlaneSets sets = derive(variant, position, repeated);
  for (int plane = 0; plane < kPlaneCount; ++plane) {
    for (std::size_t group = 0; group < groups.size(); ++group) {
      const std::uint64_t word = group < 8 ? sets[plane].low() : sets[plane].high();
      Lanes bits;
      std::memcpy(&bits, kSpreadBits[(word >> (group % 8 * 8)) & 0xff].data(), sizeof(bits));
      groups[group] |= bits << plane;
    }
  }
  Planes planes;
  std::memcpy(planes.data(), groups.data(), sizeof(planes));
  return planes;
}

}  // namespace tablut
