#include "tools/experiments/runs/rated_run.h"

#include <fmt/format.h>

#include <cmath>

#include "core/base/counted.h"
#include "core/base/error.h"
#include "core/wording.h"
#include "models/checkpoint.h"
#include "tools/experiments/runs/run_report.h"
#include "training/config/run_setup.h"
#include "training/data/run_checkpoints.h"
#include "training/stages.h"

namespace tablut {

RatedRun::RatedRun(const RunDirectory& directory, const RunConfig& config, Device device,
                   int threads)
    : directory_(directory),
      config_(config),
      device_(device),
      threads_(threads),
      trainer_(directory, config, device, trainer_threads(device, threads)),
      first_(read_first_checkpoint(directory)),
      rater_(directory, config, device, threads) {
  write_report();
}

void RatedRun::write_report() const { write_run_report(directory_, config_, rater_.json()); }

void RatedRun::play_and_train(Observer& observer) {
  SelfPlay self_play(directory_, config_, device_, threads_, SelfPlay::kEndless,
                     trainer_.positions_left());
  const Watcher watch = observer.watch(directory_, self_play, trainer_);
  Stopwatch since_rating;
  run_both(
      self_play, trainer_, config_, device_, threads_, [&](std::optional<double> seconds_left) {
        // Training pauses now and then, to rate a checkpoint that thinning will keep.
        if (since_rating.seconds() >= 60 * config_.rating.minutes) {
          self_play.allow_threads(0);
          const auto keep_going = [&] { return !observer.stopped() && !trainer_.stint_over(); };
          const std::int64_t steps = directory_.lasting_steps().back();
          rater_.rate(steps, keep_going);
          rater_.place(steps, keep_going);
          write_report();
          since_rating.restart();
        }
        return watch(seconds_left);
      });
}

StintResult RatedRun::train(Observer& observer) {
  store_config(directory_, config_);
  trainer_.begin_stint(60 * config_.minutes);
  observer.announce(fmt::format(
      "{} {}: {} rules, {}, on {} with {}, {}.",
      trainer_.played().games > 0 ? "Resuming" : "Starting", directory_.root().string(),
      describe(config_.rules, config_.mixture), describe(first_.weights), device_.name(),
      counted(threads_, "thread"),
      config_.positions > 0
          ? "up to " + describe_budget(config_)
          : "for " + counted(std::round(*trainer_.seconds_left() / 0.6) / 100, "minute")));
  play_and_train(observer);

  const auto keep_going = [&] { return !observer.stopped(); };
  const auto gate = gate_stint(directory_, config_, trainer_, device_, threads_, keep_going);
  StintResult result{
      .summary = {directory_, trainer_, first_, gate, observer.stopped()},
      .against_start = rater_.play(trainer_.steps(), first_.progress.steps, keep_going),
      .ratings = {}};
  rater_.rate(trainer_.steps(), keep_going);
  rater_.place(trainer_.steps(), keep_going);
  rater_.test_trend(keep_going);
  result.ratings = rater_.json();
  write_report();
  if (observer.stopped()) result.summary.mark_interrupted();
  return result;
}

Json rate_run(const RunDirectory& directory, const RunConfig& config, int checkpoints,
              const Resources& resources) {
  RunRater rater(directory, config, resources.device, resources.threads);
  std::vector<std::int64_t> candidates = directory.lasting_steps();
  candidates.push_back(directory.checkpoint_steps().back());
  const std::vector<std::int64_t> chosen = spread_out(candidates, checkpoints);
  if (chosen.empty()) {
    throw InputError("{}: nothing to rate: it has only one checkpoint", directory.root().string());
  }
  for (const std::int64_t steps : chosen) {
    const auto keep_going = [&] {
      return resources.observer.keep_going([&] { return "rating step " + with_commas(steps); });
    };
    rater.rate(steps, keep_going);
    rater.place(steps, keep_going);
    if (steps == chosen.back()) rater.test_trend(keep_going);
  }
  write_run_report(directory, config, rater.json());
  return rater.json();
}

Json rate_models(std::span<const std::string> names, const Rules& rules,
                 const RatingOptions& options, std::int64_t seed, const Warn& warn,
                 const Resources& resources) {
  std::vector<Checkpoint> networks;
  for (const std::string& name : names) networks.push_back(read_model(name, warn));
  const Scale scale(rules, options.visits, options.games, seed);
  Json json = scale.json();
  json["rules"] = describe(rules);
  for (std::size_t i = 0; i < names.size(); ++i) {
    const std::string& name = names[i];
    if (!networks[i].knows(rules)) warn(trained_for_others(name, networks[i].rules, rules));
    std::optional<Json> placing = scale.place(
        networks[i].weights,
        names_a_run(name) ? GameStore(RunDirectory(name).matches()) : GameStore(), resources.device,
        resources.threads,
        [&] { return resources.observer.keep_going([&] { return "rating " + name; }); });
    resources.observer.throw_if_stopped();
    placing.value().update({{"model", name}, {"visits", options.visits}});
    json["models"].push_back(*placing);
  }
  return json;
}

}  // namespace tablut
