#pragma once

#include <atomic>
#include <cstdint>
#include <future>
#include <limits>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "core/base/stopwatch.h"
#include "training/config/run_config.h"
#include "training/data/run_directory.h"
#include "training/data/run_status.h"
#include "training/data/shard_game.h"
#include "training/data/speedometer.h"
#include "training/selfplay/sitting.h"

namespace tablut {

/// Plays games on threads of its own from the moment it is made. Its owner's thread does all the
/// file work, by calling poll() often.
class SelfPlay {
 public:
  static constexpr std::int64_t kEndless = std::numeric_limits<std::int64_t>::max() / 2;

  /// Plays with the run's latest checkpoint. It starts `games` games at most, and none once its
  /// finished ones hold `positions`.
  SelfPlay(RunDirectory directory, const RunConfig& config, Device device, int threads,
           std::int64_t games = kEndless, std::int64_t positions = kEndless);
  ~SelfPlay();

  /// Writes a shard if one is due, takes up a new checkpoint, and keeps the worker's status true.
  /// Rethrows a thread's failure.
  void poll();

  /// Pauses all but `count` of the threads.
  void allow_threads(int count);

  /// Starts no more games. Those in play go on: dropping them would favour short games.
  void wind_down() { games_to_start_ = 0; }
  /// Whether every game has been played out.
  [[nodiscard]] bool finished() const;

  /// Abandons the games in play, and writes the finished ones.
  void stop();

  /// The games that this object has written.
  [[nodiscard]] const Tally& written() const { return written_; }
  /// Of the last half minute.
  [[nodiscard]] double evaluations_per_second() const { return evaluation_speed_.per_second(); }
  /// Positions that the network has judged. Cache hits do not count.
  [[nodiscard]] std::int64_t evaluations() const { return evaluations_; }

 private:
  class Worker;

  std::shared_ptr<Venue> venue_for(const Rules& rules);
  void write_finished_games();
  void take_up_new_checkpoint();
  void note(const TrainingProgress& progress);
  [[nodiscard]] WorkerNews news() const;

  RunDirectory directory_;
  RunConfig config_;
  Device device_;
  int worker_number_;
  std::atomic<std::int64_t> checkpoint_steps_;
  /// Nothing unless only one side learns.
  std::optional<Weights> fixed_weights_;
  /// For the run's own rules. It takes up each new checkpoint, and any other keeps its first.
  std::shared_ptr<Venue> home_;

  std::atomic<std::int64_t> games_to_start_;
  std::int64_t positions_wanted_;
  std::atomic<std::int64_t> positions_finished_ = 0;
  std::atomic<std::uint64_t> games_started_ = 0;
  std::atomic<std::int64_t> evaluations_ = 0;
  /// Below zero, the threads stop.
  std::atomic<int> allowed_threads_;
  std::mutex mutex_;  ///< For the next two.
  std::shared_ptr<const Weights> weights_;
  std::vector<ShardGame> finished_games_;

  Tally written_;
  double shard_positions_ = 0;
  int shards_written_ = 0;
  Stopwatch since_shard_;
  Stopwatch since_look_;
  std::int64_t last_steps_tried_ = 0;
  Speedometer position_speed_;
  Speedometer evaluation_speed_;
  Heartbeat<WorkerNews> heartbeat_;
  std::vector<std::future<void>> threads_;
};

}  // namespace tablut
