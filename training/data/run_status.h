#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/stopwatch.h"
#include "training/data/process.h"
#include "training/data/run_directory.h"

// What the processes of a run tell each other besides shards and checkpoints. It is news, not
// data: none of it is synced, and what cannot be read is taken as not there.
namespace tablut {

class Ticker;

/// A process that has been silent for so long is taken for dead.
inline constexpr double kSilenceSeconds = 30;

struct WorkerNews {
  int number = 0;
  std::string device;
  bool waiting = false;
  std::int64_t checkpoint = 0;
  std::int64_t games = 0;
  double positions_per_second = 0;
  double evaluations_per_second = 0;
};

enum class TrainerState : std::uint8_t { kLoading, kTraining, kWaiting, kFinished };
inline constexpr std::array<std::string_view, 4> kTrainerStateNames{"loading", "training",
                                                                    "waiting", "finished"};

struct TrainerNews {
  TrainerState state = TrainerState::kLoading;
  std::string device;
  std::int64_t steps = 0;
  double steps_per_second = 0;
  /// Positions that have not had their share of training.
  std::int64_t lead = 0;
  /// Those that must be played before another step is due.
  std::int64_t positions_wanted = 0;
  /// Whether it trains on shards as they come. The next two mean nothing otherwise.
  bool follows = false;
  /// The positions that may await its next look before workers should pause.
  std::int64_t room = 0;
  double seconds_left = 0;
};

template <typename News>
struct Status {
  Process process;
  double time = 0;  ///< Since 1970, by the writer's clock.
  bool left = false;
  News news;

  /// A death on this machine shows at once. With any other, the clocks must roughly agree.
  [[nodiscard]] bool alive() const;
};

/// Keeps a process's status file fresh, from a thread of its own.
template <typename News>
class Heartbeat {
 public:
  /// The first beat is at once. When this object goes, so does a worker's file; the trainer's
  /// stays, and says that it has left.
  Heartbeat(std::filesystem::path path, News news,
            std::chrono::milliseconds period = std::chrono::milliseconds(500));
  ~Heartbeat();
  Heartbeat(const Heartbeat&) = delete;
  Heartbeat& operator=(const Heartbeat&) = delete;

  /// For the next beat. Throws the cause if the last twenty beats have all failed,
  /// since the others will soon take this process for dead.
  void tell(News news);

 private:
  void beat(bool left);

  std::filesystem::path path_;
  std::mutex mutex_;
  News news_;
  int failures_in_a_row_ = 0;
  std::string last_failure_;
  std::unique_ptr<Ticker> ticker_;
};

/// Of the present trainer, or else of the last.
std::optional<Status<TrainerNews>> read_trainer_status(const RunDirectory& run);
/// Of the workers that have not left: the living, and those that died lately.
std::vector<Status<WorkerNews>> read_worker_statuses(const RunDirectory& run);

/// Asks every process that works in the run now to save and leave. Later ones take no notice.
void request_stop(const RunDirectory& run);

class StopListener {
 public:
  explicit StopListener(const RunDirectory& run, const TimeSource& time = TimeSource::real());

  /// Whether a stop has been requested since this object was made. Cheap enough to call often.
  bool heard();

 private:
  std::filesystem::path path_;
  std::string old_request_;
  bool heard_ = false;
  Stopwatch since_look_;
};

}  // namespace tablut
