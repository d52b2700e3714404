#include "tools/experiments/balance/study_trainer.h"

#include <algorithm>
#include <ranges>

#include "core/base/digest.h"
#include "core/base/error.h"
#include "tools/experiments/balance/measurer.h"
#include "training/config/run_setup.h"
#include "training/data/run_checkpoints.h"

namespace tablut {
namespace {

void require_same_start(const RunDirectory& run, const StartingPoint& from) {
  const std::string began =
      read_origin(run).value_or(RunOrigin()).from.value_or(std::string(StartingPoint::kNothing));
  // A later release may ship another network, which is no reason to train again.
  const bool same =
      from.name == StartingPoint::kShipped ? shipped_as(began).has_value() : began == from.name;
  if (!same) {
    throw InputError("{}: it was begun from {}, and the settings now say {}; use a new directory",
                     run.root().string(), began, from.name);
  }
}

}  // namespace

TrainingJob StudyTrainer::job(const NamedRules& variant, int seed) const {
  TrainingJob job{
      .run = directory.run(variant.rules, fmt::format("seed-{}", seed)),
      .config = study.run_config(variant.rules, seed),
      .title = fmt::format("Training {}{}", variant.name,
                           seed > 0 ? fmt::format(", seed {} of {}", seed, study.seeds) : ""),
      .start_name = study.from.name,
      .distilled = directory.starts()};
  if (job.run.has_checkpoint()) {
    require_same_start(job.run, study.from);
    const std::int64_t stored = open_run(job.run, {}).positions;
    std::optional<std::int64_t> positions = job.config.positions;
    while (positions && positions != stored) positions = study.budget_after(*positions);
    job.config.positions = positions.value_or(job.config.positions);
  } else if (study.from.name == StartingPoint::kShipped) {
    job.start_name = shipped_for(variant.rules);
    job.start = [name = job.start_name] { return shipped_network(name).value(); };
  } else if (study.from.name != StartingPoint::kNothing) {
    job.start = [model = study.from.model, warn = directory.warn()] {
      return read_model(model, warn);
    };
  }
  return job;
}

std::int64_t StudyTrainer::budget(const NamedRules& variant) const {
  std::int64_t most = 0;
  for (int seed = 1; seed <= study.seeds; ++seed)
    most = std::max(most, job(variant, seed).config.positions);
  return most;
}

RunDirectory StudyTrainer::train(const NamedRules& variant, int seed, std::int64_t positions,
                                 const Resources& resources) const {
  TrainingJob next = job(variant, seed);
  if (next.config.positions != positions) {
    std::ignore = next.share_left();  // It refuses other settings, before they would be replaced.
    next.config.positions = positions;
    if (next.run.has_checkpoint()) store_config(next.run, next.config);
  }
  if (positions > study.training.positions) next.title += ", on to " + describe_budget(next.config);
  next.title += ".";
  if (next.share_left() == 0) return next.run;
  const auto stages = earlier_stages(next.run, next.finish(resources).progress.steps);
  const auto measured = std::views::values(stages);
  next.run.keep_only_end_checkpoints({measured.begin(), measured.end()});
  return next.run;
}

Checkpoint StudyTrainer::train_on(const Checkpoint& network, const RunConfig& config,
                                  const std::string& purpose, const std::string& title,
                                  const Resources& resources) const {
  const std::string key =
      fmt::format("network {} positions {}", digest_of(network.weights), config.positions);
  const RunDirectory run =
      directory.run(config.rules, fmt::format("{}-{:016x}", purpose, digest_of(key)));
  // The network's own settings have been checked. What another release derived from them stands.
  const TrainingJob job{.run = run,
                        .config = run.has_checkpoint() ? open_run(run, {}) : config,
                        .title = title,
                        .start = [&] { return network; },
                        .start_name = "an earlier run of this folder"};
  Checkpoint last = job.finish(resources);
  run.keep_only_end_checkpoints();
  return last;
}

}  // namespace tablut
