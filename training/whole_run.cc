#include "training/whole_run.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/base/error.h"
#include "training/config/run_setup.h"
#include "training/data/run_checkpoints.h"
#include "training/stages.h"

namespace tablut {

double training_left(const RunDirectory& run, const RunConfig& config) {
  if (!run.has_checkpoint()) return 1;
  RunConfig stored = open_run(run, {});
  stored.slurm = config.slurm;
  if (const auto changes = differences(stored, config); !changes.empty()) {
    throw InputError("{}: it was trained with {}, and the settings now say {}; use a new directory",
                     run.root().string(), fmt::join(changes, ", "),
                     fmt::join(differences(config, stored), ", "));
  }
  const TrainingProgress progress = read_latest_checkpoint(run).progress;
  if (config.positions == 0)
    return std::max(0.0, 1 - progress.total_seconds / (60 * config.minutes));
  // Less than a step's worth is never trained on.
  const auto budget = static_cast<double>(config.positions);
  const double left = budget - progress.positions_used;
  return progress.steps > 0 && left < config.training.batch / config.training.reuse ? 0
                                                                                    : left / budget;
}

void train_network(const RunDirectory& run, const RunConfig& config, Device device, int threads,
                   Onlooker& onlooker) {
  if (!run.has_checkpoint()) create_run(run, config);
  Trainer trainer(run, config, device, trainer_threads(device, threads));
  trainer.begin_stint(60 * config.minutes);
  SelfPlay self_play(run, config, device, threads, SelfPlay::kEndless, trainer.positions_left());
  run_both(self_play, trainer, config, device, threads, onlooker.watch(run, self_play, trainer));
  if (trainer.stint_over() && trainer.steps() == 0) {
    throw InputError("{}: {} gave no games to train on; use more, and a new directory",
                     run.root().string(), describe_budget(config));
  }
  if (trainer.stint_over()) trainer.accept_stint();
  onlooker.throw_if_stopped();
}

}  // namespace tablut
