#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/game.h"

// What a move does, as a coach would say it. All but a loss of pieces along a search's line is
// exact, and needs no network.
namespace tablut {

struct MoveReason {
  enum class Kind : std::uint8_t { kDoes, kThreatens, kStops, kAllows };
  static constexpr std::array<std::string_view, 4> kKindNames{"does", "threatens", "stops",
                                                              "allows"};

  Kind kind;
  /// It follows the move's name: "threatens to capture d4".
  std::string text;
  /// What it allows or forces is played after the move. A threat is played after the move and a
  /// pass, and what it stops after a pass in its place. In a route, only the king moves.
  std::vector<Move> line;
  /// Whether the line can be played after the move, as it stands.
  bool follows = false;
};

/// For the first move of `line`, which may go on with best play. Wins of up to three moves are
/// seen. The weightiest reason is first. Throws InputError unless there is such a move.
std::vector<MoveReason> reasons_for(Game game, std::span<const Move> line);

}  // namespace tablut
