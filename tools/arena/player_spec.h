#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "mcts/puct.h"
#include "tools/arena/clock.h"

namespace tablut {

/// A player as the command line names it. A limit of 0 is one that was not given.
struct PlayerSpec {
  enum class Kind : std::uint8_t { kRandom, kAlphaBeta, kMcts, kEngine };
  enum class Protocol : std::uint8_t { kUci, kOpenTafl };

  Kind kind = Kind::kRandom;
  Protocol protocol = Protocol::kUci;
  std::string model;
  std::vector<std::string> command;
  /// For a UCI engine: names and values.
  std::vector<std::pair<std::string, std::string>> engine_options;
  int visits = 0;  ///< Or nodes.
  int movetime_ms = 0;
  std::optional<TimeControl> clock = std::nullopt;
  double timeout_seconds = 0;
  PuctOptions search{};  // NOLINT(*-redundant-member-init): so it may be left out.
};

/// Reads `random`, `alphabeta:nodes=N`, `mcts:model=M,visits=N` or
/// `engine:movetime=MS,cmd=COMMAND`. Throws InputError.
PlayerSpec parse_player(std::string_view text);

}  // namespace tablut
