#include "training/stages.h"

#include <algorithm>

#include "core/base/stopwatch.h"

namespace tablut {
namespace {

/// Looks for shards now and then, and takes a step if one is due.
void train_or_rest(Trainer& trainer, Stopwatch& since_look) {
  constexpr double kLookSeconds = 0.25;
  if (since_look.lap(kLookSeconds)) trainer.refresh();
  if (trainer.steps_due() > 0) {
    trainer.step(trainer.stint_progress());
  } else {
    rest();
  }
}

}  // namespace

void run_steps(Trainer& trainer, std::int64_t steps, const Watcher& watch) {
  const Stopwatch clock;
  std::optional<double> left;
  std::int64_t done = 0;
  while (done < steps && watch(left)) {
    const double progress = static_cast<double>(++done) / static_cast<double>(steps);
    trainer.step(progress - 1 / static_cast<double>(steps));
    left = clock.seconds() * (1 / progress - 1);
  }
  trainer.save();
  if (done > 0 && done == steps) trainer.accept_stint();
}

void run_trainer(Trainer& trainer, const Watcher& watch) {
  Stopwatch since_look;
  while (!trainer.stint_over() && watch(trainer.seconds_left()) && !trainer.is_deserted()) {
    train_or_rest(trainer, since_look);
  }
  trainer.end_stint();
}

int trainer_threads(Device device, int threads) {
  // For a GPU, the trainer only prepares batches.
  return device.cuda ? std::clamp(threads / 6, 1, 4) : std::max(1, threads / 2);
}

void run_both(SelfPlay& self_play, Trainer& trainer, const RunConfig& config, Device device,
              int threads, const Watcher& watch) {
  Stopwatch since_look;
  while (!self_play.finished() && watch(trainer.seconds_left())) {
    const bool ending = trainer.positions_left() == 0;
    if (ending) self_play.wind_down();
    const std::int64_t written = self_play.written().games;
    self_play.poll();
    if (self_play.written().games != written) trainer.refresh();
    if (ending || trainer.steps_due() == 0) {
      self_play.allow_threads(threads);
    } else if (trainer.lead() > config.training.max_lead) {
      self_play.allow_threads(0);
    } else {
      self_play.allow_threads(threads - trainer_threads(device, threads));
    }
    train_or_rest(trainer, since_look);
  }
  const bool played_out = self_play.finished();
  self_play.stop();
  if (played_out && config.positions > 0) {
    trainer.refresh();
    while (trainer.steps_due() > 0 && watch(0)) trainer.step(trainer.stint_progress());
  }
  trainer.end_stint();
}

}  // namespace tablut
