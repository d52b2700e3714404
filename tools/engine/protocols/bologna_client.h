#pragma once

#include <chrono>
#include <functional>
#include <string>

#include "tools/engine/engine.h"
#include "tools/engine/protocols/bologna_link.h"
#include "tools/engine/protocols/bologna_messages.h"
#include "tools/records/record.h"

namespace tablut {

struct BolognaOptions {
  Side side = Side::kWhite;
  /// The referee's limit for a move. The client keeps a margin of its own.
  double seconds = 60;
  std::uint32_t visits = SearchOrder().visits;
  std::string name = "Tablut";
  bool ponders = false;
};

/// Plays one game of the Tablut Challenge. The referee sends boards, not moves, so the client works
/// the moves out and keeps the history that repetitions need.
class BolognaClient {
 public:
  /// Called after each move that the client has sent, off its clock.
  using MoveWatcher = std::function<void(const Analysis&)>;

  /// The engine must outlive it.
  BolognaClient(Engine& engine, BolognaOptions options);

  /// Until the game ends or `keep_going` says no. Throws RefereeFailure.
  void play(BolognaLink& link, const std::function<bool()>& keep_going, const MoveWatcher& watch);

  /// The game so far, however play() ended.
  [[nodiscard]] RecordedGame record() const;

 private:
  void take(const RefereeState& state);
  void follow(const Board& board);
  void think(BolognaLink& link, const MoveWatcher& watch);

  Engine& engine_;
  BolognaOptions options_;
  bool began_ = false;
  /// False once a message has overtaken the search.
  bool wants_move_ = false;
  /// A move has been sent, and the referee has yet to show it.
  bool awaits_echo_ = false;
  std::optional<Result> result_;
  /// Moves that the referee played on from, though by these rules they ended the game.
  std::string earlier_moves_;
};

}  // namespace tablut
