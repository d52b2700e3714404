#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "core/game.h"
#include "tools/arena/player_spec.h"

namespace tablut {

/// The host's side of a protocol, for one run of an outside engine.
class EngineDialect {
 public:
  struct Question {
    std::string lines;  ///< May be empty.
    /// The first word of the answer.
    std::string_view awaited;
    /// Whether the answer's second word is the engine's move.
    bool asks_for_move = false;
  };

  virtual ~EngineDialect() = default;

  /// False if the engine must be started afresh for it.
  virtual bool new_game() = 0;
  /// Each call follows the answer to the last. Sooner or later one asks for the move.
  virtual Question next_question(const Game& game) = 0;
  /// What to say to any other line. Throws Subprocess::Failure if the engine gives up with it.
  virtual std::optional<std::string> reply_to(std::string_view line, const Game& game) = 0;
  [[nodiscard]] virtual std::string farewell() const = 0;
};

/// Any `clock` is the engine's, and must outlive the dialect.
std::unique_ptr<EngineDialect> make_dialect(const PlayerSpec& spec,
                                            const GameClock* clock = nullptr);

/// The spec's, or the default if it has no limit at all.
int engine_movetime_ms(const PlayerSpec& spec);

}  // namespace tablut
