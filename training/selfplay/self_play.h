#pragma once

#include <atomic>
#include <cstdint>
#include <future>
#include <limits>
#include <memory>
#include <mutex>
#include <vector>

#include "core/variant.h"
#include "models/network_evaluator.h"
#include "training/data/game_record.h"
#include "training/data/run_directory.h"
#include "training/run_config.h"
#include "training/stopwatch.h"

namespace tablut {

/// Plays games on threads of its own from the moment it is made. Its owner's thread does all the
/// file work, by calling poll() often.
class SelfPlay {
 public:
  static constexpr std::int64_t kEndless = std::numeric_limits<std::int64_t>::max() / 2;

  /// Starts `games` games in all, with the run's latest checkpoint.
  SelfPlay(RunDirectory directory, const RunConfig& config, Device device, int threads,
           std::int64_t games = kEndless);
  ~SelfPlay();

  /// Writes a shard if one is due, and takes up a new checkpoint. Rethrows a thread's failure.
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
  /// Positions that the network has judged. Cache hits do not count.
  [[nodiscard]] std::int64_t evaluations() const { return evaluations_; }

 private:
  class Worker;

  void write_finished_games();
  void take_up_new_checkpoint();

  RunDirectory directory_;
  RunConfig config_;
  Variant variant_;
  int worker_number_;
  std::atomic<std::int64_t> checkpoint_steps_;
  std::unique_ptr<NetworkEvaluator> network_;

  std::atomic<std::int64_t> games_to_start_;
  std::atomic<std::uint64_t> games_started_ = 0;
  std::atomic<std::int64_t> evaluations_ = 0;
  /// Below zero, the threads stop.
  std::atomic<int> allowed_threads_;
  std::mutex mutex_;
  std::vector<GameRecord> finished_games_;

  Tally written_;
  int shards_written_ = 0;
  Stopwatch since_shard_;
  Stopwatch since_look_;
  std::vector<std::future<void>> threads_;
};

}  // namespace tablut
