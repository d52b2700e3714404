#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>

#include "core/base/random.h"
#include "core/base/stopwatch.h"
#include "models/interface/learner.h"
#include "training/config/run_config.h"
#include "training/data/claim.h"
#include "training/data/metrics.h"
#include "training/data/run_directory.h"
#include "training/data/run_status.h"
#include "training/data/speedometer.h"
#include "training/learner/replay_feed.h"
#include "training/learner/weight_average.h"

namespace tablut {

/// Turns a run's shards into checkpoints, on the calling thread, going on from the latest one
/// that is sound.
class Trainer {
 public:
  /// Throws InputError if the run has a trainer already.
  Trainer(const RunDirectory& directory, const RunConfig& config, Device device, int threads,
          const TimeSource& time = TimeSource::real());

  /// Goes on with an unfinished stint of this length, or else begins one. If the config has a
  /// budget in positions, the stint lasts until the run has played and trained on them instead.
  void begin_stint(double seconds);
  [[nodiscard]] bool stint_over() const;
  [[nodiscard]] double stint_progress() const;
  /// Under a budget in positions it is an estimate, and there is none at first.
  [[nodiscard]] std::optional<double> seconds_left() const;
  /// The most that self-play should still make.
  [[nodiscard]] std::int64_t positions_left() const;

  /// Saves. If the stint is over, the run's workers learn that too.
  void end_stint();

  /// The checkpoint that the stint began from, if that was a trained network and has been changed.
  [[nodiscard]] std::optional<std::int64_t> incumbent() const;
  /// These two close a stint that has been saved, so that the next one begins gently. The second
  /// makes the incumbent the latest checkpoint again, one step on.
  void accept_stint();
  void reject_stint();
  /// The positions that the network had learnt from when the stint began.
  [[nodiscard]] double learnt_before() const;

  /// Reads any new shards.
  void refresh();

  /// Positions played that have not had their share of training.
  [[nodiscard]] double lead() const;
  /// The steps that the fixed ratio of training to fresh data allows now.
  [[nodiscard]] std::int64_t steps_due() const;
  [[nodiscard]] bool has_data() const { return feed_.training().size() > 0; }

  /// Whether it has had no step to take for the config's patience, and no worker is alive. It warns
  /// if so.
  bool is_deserted();

  /// Takes one step, due or not, and saves if it is time to. There must be data.
  /// `progress`, from 0 to 1, is the place in the learning rate's decay.
  void step(double progress);

  /// Publishes a checkpoint and its line of metrics, unless no step has been taken since the last.
  void save();

  /// The losses of any network of this run on a fixed draw of the held-out positions.
  [[nodiscard]] std::optional<Losses> validate(const Checkpoint& checkpoint) const;

  [[nodiscard]] std::int64_t steps() const { return steps_; }
  [[nodiscard]] const ShardSize& played() const { return feed_.total(); }
  /// Nothing until this object has saved.
  [[nodiscard]] const std::optional<TrainingReport>& last_report() const { return last_report_; }

 private:
  [[nodiscard]] double stint_seconds() const {
    return saved_.stint_seconds + since_save_.seconds();
  }
  [[nodiscard]] std::optional<Losses> validate(Learner& learner) const;
  void go_on_from(Checkpoint checkpoint);
  void tell_status();
  void publish();
  void lighten_older_checkpoints();

  RunDirectory directory_;
  Claim claim_;
  TrainerNews news_;
  Heartbeat<TrainerNews> heartbeat_;
  RunConfig config_;
  Device device_;
  int threads_;
  ReplayFeed feed_;
  std::unique_ptr<Learner> learner_;
  std::optional<WeightAverage> average_;
  Random random_;

  TrainingProgress saved_;  ///< As of `since_save_`'s start.
  /// The newest checkpoints that this object has saved, which hold the optimiser's state.
  std::deque<std::int64_t> whole_steps_;
  Stopwatch since_save_;
  Stopwatch idle_;
  std::int64_t steps_ = 0;
  /// Since the stint was begun or resumed, and the positions used and played by then.
  Stopwatch since_begun_;
  double used_when_begun_ = 0;
  std::int64_t played_when_begun_ = 0;
  double positions_used_ = 0;
  double learning_rate_ = 0;
  Speedometer speed_;
  Tally fresh_;
  std::optional<TrainingReport> last_report_;
};

}  // namespace tablut
