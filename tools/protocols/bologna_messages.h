#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/move.h"
#include "core/outcome.h"

// The JSON that the Tablut Challenge's referee speaks.
namespace tablut {

struct RefereeState {
  /// Nothing only at the end, where a referee may take a captured king off.
  std::optional<Board> board;
  /// Exactly one of these is set.
  std::optional<Side> mover;
  std::optional<Result> result;
};

/// Throws InputError.
RefereeState parse_referee_state(std::string_view message);

std::string name_message(std::string_view name);
std::string move_message(Move move, Side mover);

}  // namespace tablut
