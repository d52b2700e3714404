#include "tools/experiments/balance/study_trainer.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "core/base/counted.h"
#include "core/base/error.h"
#include "core/base/publish.h"
#include "training/config/run_setup.h"
#include "training/data/run_checkpoints.h"
#include "training/distil.h"
#include "training/whole_run.h"

namespace tablut {
namespace {

/// Near the rate on which training ends. At the full rate, a finished network loses more than a
/// challenger's short run wins back.
constexpr double kChallengerRate = 0.0002;

}  // namespace

StudyTrainer::StudyTrainer(const Study& study, StudyDirectory directory, Device device, int threads,
                           Onlooker& onlooker)
    : study_(study),
      directory_(std::move(directory)),
      device_(device),
      threads_(threads),
      onlooker_(onlooker) {}

RunConfig StudyTrainer::config_of(const Rules& rules, int seed, std::int64_t positions) const {
  RunConfig config = study_.run_config(rules, seed);
  config.positions = positions;
  return config;
}

std::int64_t StudyTrainer::budget_of(const RunDirectory& run) const {
  const std::int64_t first = study_.training.positions;
  if (study_.max_positions == 0 || !run.has_checkpoint()) return first;
  const std::int64_t stored = open_run(run, {}).positions;
  std::optional<std::int64_t> positions = first;
  while (positions && positions != stored) positions = study_.budget_after(*positions);
  return positions.value_or(first);
}

std::int64_t StudyTrainer::budget(const Rules& rules) const {
  std::int64_t most = 0;
  for (int seed = 1; seed <= study_.seeds; ++seed)
    most = std::max(most, budget_of(directory_.run(rules, seed)));
  return most;
}

void StudyTrainer::require_same_start(const RunDirectory& run) const {
  if (!run.has_checkpoint()) return;
  const std::string began =
      read_origin(run).value_or(RunOrigin()).from.value_or(std::string(StartingPoint::kNothing));
  // A later release may ship a nearer network, which is no reason to train again.
  const bool same = study_.from.name == StartingPoint::kShipped
                        ? std::ranges::count(presets(), began, &Preset::name) > 0
                        : began == study_.from.name;
  if (!same) {
    throw InputError("{}: it was begun from {}, and the settings now say {}; use a new directory",
                     run.root().string(), began, study_.from.name);
  }
}

double StudyTrainer::share_left(const Rules& rules, int seed) const {
  const RunDirectory run = directory_.run(rules, seed);
  require_same_start(run);
  const std::int64_t own = budget_of(run);
  const double left = training_left(run, config_of(rules, seed, own));
  if (own == 0) return left;
  return (static_cast<double>(budget(rules) - own) + left * static_cast<double>(own)) /
         static_cast<double>(study_.training.positions);
}

Weights StudyTrainer::distilled(const Checkpoint& teacher, const std::string& name,
                                RunConfig config) const {
  // Under the teacher's own rules, so that one pupil serves every variant.
  config.rules = teacher.rules;
  const std::filesystem::path path = directory_.start(
      fmt::format("teacher {} pupil {} seed {} positions {}", digest_of(teacher.weights),
                  describe(config.network), config.seed, config.training.distil_positions));
  if (std::filesystem::exists(path)) return read_checkpoint(path).weights;
  onlooker_.announce(fmt::format("Distilling {} into {}, over {}.", name, describe(config.network),
                                 counted(config.training.distil_positions, "position")));
  Weights pupil = distil(teacher.weights, config, device_, threads_);
  publish_folder(path.parent_path());
  write_checkpoint(path,
                   {.rules = config.rules, .weights = pupil, .progress = {}, .optimiser = {}});
  return pupil;
}

void StudyTrainer::begin(const RunDirectory& run, const RunConfig& config) const {
  const StartingPoint& from = study_.from;
  if (from.name == StartingPoint::kNothing) {
    create_run(run, config);
    return;
  }
  const bool nearest = from.name == StartingPoint::kShipped;
  const std::string name = nearest ? nearest_shipped(config.rules) : from.name;
  const Checkpoint model =
      nearest ? shipped_network(name).value() : read_model(from.model, directory_.warn());
  create_run(run, config, model, name, [&](auto&&...) { return distilled(model, name, config); });
}

void StudyTrainer::train(const NamedRules& variant, int seed, std::int64_t positions) const {
  const RunDirectory run = directory_.run(variant.rules, seed);
  const bool grows = budget_of(run) != positions;
  if (share_left(variant.rules, seed) == 0 && !grows) return;
  const RunConfig config = config_of(variant.rules, seed, positions);
  if (!run.has_checkpoint()) begin(run, config);
  if (grows) store_config(run, config);
  onlooker_.announce(fmt::format(
      "Training {}{}{}.", variant.name,
      seed > 0 ? fmt::format(", seed {} of {}", seed, study_.seeds) : "",
      positions > study_.training.positions ? ", on to " + describe_budget(config) : ""));
  train_network(run, config, device_, threads_, onlooker_);
}

Checkpoint StudyTrainer::train_sequel(const Checkpoint& network, const RunConfig& config,
                                      const std::string& purpose, const std::string& line) const {
  const RunDirectory run = directory_.sequel(
      config.rules, purpose,
      fmt::format("network {} positions {}", digest_of(network.weights), config.positions));
  if (training_left(run, config) > 0) {
    if (!run.has_checkpoint()) create_run(run, config, network, "an earlier run of this folder");
    onlooker_.announce(line);
    train_network(run, config, device_, threads_, onlooker_);
    run.keep_only_end_checkpoints();
  }
  return read_latest_checkpoint(run);
}

Checkpoint StudyTrainer::train_challenger(const NamedRules& variant, const Subject& subject,
                                          Side side) const {
  const bool white = side == Side::kWhite;
  RunConfig config = config_of(variant.rules, subject.seed, study_.challenger_positions);
  config.self_play.side = white ? SelfPlayOptions::Sides::kWhite : SelfPlayOptions::Sides::kBlack;
  // It is judged from the rules' own start, so that is where it must look for a plan.
  config.starts.usual_share = std::max(config.starts.usual_share, 0.5);
  config.training.learning_rate = std::min(config.training.learning_rate, kChallengerRate);
  return train_sequel(subject.stages.back().checkpoint, config, white ? "white" : "black",
                      fmt::format("Training a challenger for {} in {}, seed {} of {}.",
                                  name_of(side), variant.name, subject.seed, study_.seeds));
}

}  // namespace tablut
