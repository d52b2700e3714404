#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>

#include "core/base/stopwatch.h"
#include "mcts/player.h"
#include "tools/analysis/time_for_move.h"

namespace tablut {

struct TimeControl {
  std::chrono::milliseconds base{};
  std::chrono::milliseconds increment{};
};

/// Reads `SECONDS` or `SECONDS+INCREMENT`. Throws InputError.
TimeControl parse_time_control(std::string_view text);

/// One player's clock for a game.
class GameClock {
 public:
  explicit GameClock(TimeControl control, const TimeSource& time = TimeSource::real())
      : control_(control), watch_(time) {}

  void new_game();
  void start();
  /// These two throw Forfeit if the time has run out. The second also adds the increment.
  void check() const;
  void stop();

  [[nodiscard]] bool running() const { return running_; }
  [[nodiscard]] std::chrono::milliseconds left() const;
  [[nodiscard]] std::chrono::milliseconds increment() const { return control_.increment; }

 private:
  using Seconds = std::chrono::duration<double>;

  TimeControl control_;
  Stopwatch watch_;
  Seconds left_ = control_.base;  ///< As of the last stop.
  bool running_ = false;
};

/// One of our own players, which shares out its clock's time as the engine does.
template <typename Searcher>
class ClockedPlayer final : public Player {
 public:
  ClockedPlayer(TimeControl control, std::unique_ptr<Searcher> player)
      : clock_(control), player_(std::move(player)) {}

  void new_game(std::uint64_t seed) override {
    clock_.new_game();
    player_->new_game(seed);
  }

  std::optional<Decision> think(const Game& game, QueryQueue& queue) override {
    if (!clock_.running()) {
      constexpr std::chrono::milliseconds kOverhead(20);
      player_->set_time(time_for_move(clock_.left(), clock_.increment(), 0, kOverhead));
      clock_.start();
    }
    std::optional<Decision> decision = player_->think(game, queue);
    if (decision) clock_.stop();
    return decision;
  }

 private:
  GameClock clock_;
  std::unique_ptr<Searcher> player_;
};

}  // namespace tablut
