#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "mcts/solver/zones/defence.h"
#include "mcts/solver/zones/zone_finder.h"

namespace tablut {

/// One thread's ways to a zone that need no network. Each win is within `plies`.
class Tactician {
 public:
  Tactician(const Variant& variant, ZoneFinder& finder, Meter& meter)
      : variant_(variant), finder_(finder), table_(finder.table()), meter_(meter) {}

  /// By an open line, or by the table.
  FoundZone known_win(const Position& position, int plies);
  /// For White's turn: that, or a threat to escape after which every reply is known to lose.
  FoundZone quick_win(const Position& position, int plies);
  /// For White's turn: by the moves of a zone that does not quite fit. It soon gives up.
  FoundZone imitate(ZoneId model, const Position& position, int plies);

  /// The one of `zones` that is best to imitate.
  [[nodiscard]] FoundZone likest(std::span<const ZoneId> zones, const Board& board) const;

  /// Closes the replies that are known to lose within `plies` after them.
  void answer_known_replies(Defence& defence, int plies);

  /// These two put a zone in the table.
  FoundZone win_by(const Position& position, Move move, ZoneId next);
  ZoneId conclude(const Defence& defence);

 private:
  /// The first open line in this direction or a later one.
  FoundZone escape(const Board& board, int first_direction = 0);
  FoundZone win_by_threat(const Position& position, Move move, int plies);
  FoundZone follow(ZoneId model, const Position& position, int plies);
  template <typename Answer>
  FoundZone beat(Defence& defence, const Answer& answer);

  const Variant& variant_;
  ZoneFinder& finder_;
  ZoneTable& table_;
  Meter& meter_;
  std::int64_t imitation_ends_at_ = 0;
  /// By the king's square and his direction. Each is made when it is first needed.
  std::array<std::array<FoundZone, kDirections.size()>, kSquareCount> escapes_;
};

}  // namespace tablut
