#include "tools/experiments/training_job.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/base/counted.h"
#include "core/base/digest.h"
#include "core/base/error.h"
#include "core/base/publish.h"
#include "tools/experiments/game_store.h"
#include "training/config/run_setup.h"
#include "training/data/run_checkpoints.h"
#include "training/distil.h"
#include "training/stages.h"

namespace tablut {
namespace {

Weights distil_once(const TrainingJob& job, const Checkpoint& teacher, const Resources& resources) {
  // One pupil serves all the variants that the teacher does not know.
  RunConfig config = job.config;
  if (!teacher.knows(config.rules)) config.rules = teacher.rules;
  const std::string recipe =
      fmt::format("teacher {} pupil {} seed {} positions {} rules {}", digest_of(teacher.weights),
                  describe(config.network), config.seed, config.training.distil_positions,
                  describe(config.rules));
  const std::filesystem::path path = job.distilled / fmt::format("{:016x}.h5", digest_of(recipe));
  if (std::filesystem::exists(path)) return read_checkpoint(path).weights;
  resources.observer.announce(fmt::format("Distilling {} into {}, over {}.", job.start_name,
                                          describe(config.network),
                                          counted(config.training.distil_positions, "position")));
  Weights pupil = distil(teacher.weights, config, resources.device, resources.threads);
  publish_folder(job.distilled);
  // Parts of a study that run together may each make the same one.
  write_checkpoint(path, {.rules = config.rules, .weights = pupil, .progress = {}, .optimiser = {}},
                   Precision::kSingle, Existing::kReplace);
  return pupil;
}

void begin_job(const TrainingJob& job, const Resources& resources) {
  if (!job.start) {
    create_run(job.run, job.config);
    return;
  }
  const Checkpoint model = job.start();
  create_run(job.run, job.config, model, job.start_name,
             [&](const Weights&, const RunConfig&) { return distil_once(job, model, resources); });
}

}  // namespace

double TrainingJob::share_left() const {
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

Checkpoint TrainingJob::finish(const Resources& resources) const {
  if (share_left() == 0) return read_latest_checkpoint(run);
  const auto& [device, threads, observer] = resources;
  if (!run.has_checkpoint()) begin_job(*this, resources);
  observer.announce(title);
  Trainer trainer(run, config, device, trainer_threads(device, threads));
  trainer.begin_stint(60 * config.minutes);
  SelfPlay self_play(run, config, device, threads, SelfPlay::kEndless, trainer.positions_left());
  run_both(self_play, trainer, config, device, threads, observer.watch(run, self_play, trainer));
  if (trainer.stint_over() && trainer.steps() == 0) {
    throw InputError("{}: {} gave no games to train on; use more, and a new directory",
                     run.root().string(), describe_budget(config));
  }
  // An experiment measures what training gives, so no match may take the stint back.
  if (trainer.stint_over()) trainer.accept_stint();
  observer.throw_if_stopped();
  return read_latest_checkpoint(run);
}

}  // namespace tablut
