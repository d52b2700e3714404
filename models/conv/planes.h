#pragma once

#include <array>
#include <cstdint>

#include "core/position.h"
#include "core/variant.h"

namespace tablut {

/// The network's inputs. Checkpoints depend on their order and meaning. Colours are never flipped.
enum Plane : std::uint8_t {
  kBlackSoldiers,
  kGuards,
  kKing,
  kWhiteToMove,  ///< The whole board or nothing, like the next two.
  kBlackToMove,  ///< One of the pair is always set, which shows the network the board's edge.
  kRepeated,
  kSpecialSquares,  ///< The throne, camps and hostile corners.
  kKingReach,
  kKingReachInTwo,
  kKingRoom,  ///< Connected to the king through squares free of Black.
  kOneLineOut,
  kTwoLinesOut,
  kGuardReach,
  kBlackReach,
  kCapturable,      ///< Pieces of either colour that one move could capture.
  kCaptureSquares,  ///< Where the mover can capture.
  kPlaneCount
};

/// For each square, a bit for each plane. So small that devices unpack it themselves.
using Planes = std::array<std::uint16_t, kSquareCount>;

Planes encode_planes(const Variant& variant, const Position& position, bool repeated);

}  // namespace tablut
