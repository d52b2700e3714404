#include "training/config/run_config.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/base/counted.h"
#include "core/base/error.h"

namespace tablut {

void RunConfig::declare(Settings& settings) {
  settings.number("minutes", minutes, {0.001, 1e6}, "The length of a stint of training.");
  settings.number("positions", positions, {0, std::int64_t{1} << 50},
                  "Unless 0, it replaces the minutes: the run ends when it has played so many.");
  settings.number("seed", seed, {0, std::numeric_limits<std::int64_t>::max()},
                  "Every random choice comes from it.");
  settings.text(
      "rules", nullptr, [this](std::string_view name) { rules = load_rules(std::string(name)); },
      "A preset or a file, in place of a [rules] table.");
  const auto section = [&](std::string_view name, auto& options) {
    settings.section(name);
    options.declare(settings);
  };
  section("rules", rules);
  section("mixture", mixture);
  settings.section("network");
  declare_network(settings, network);
  section("search", search);
  section("starts", starts);
  section("selfplay", self_play);
  section("replay", replay);
  section("training", training);
  section("rating", rating);
  section("slurm", slurm);
}

double RunConfig::refresh_positions(const TrainingProgress& progress) const {
  if (training.refresh_share == 0) return std::numeric_limits<double>::infinity();
  const auto share_of = [&](std::int64_t window) {
    return training.refresh_share *
           static_cast<double>(std::max<std::int64_t>(window, replay.first_window));
  };
  // An inherited window is far wider than a short run, whose stages a study still has to measure.
  return std::clamp(progress.positions_used / 2, share_of(0),
                    share_of(replay.window_size(std::llround(progress.positions_learnt()))));
}

std::string describe_budget(const RunConfig& config) {
  return config.positions > 0 ? counted(config.positions, "position")
                              : counted(config.minutes, "minute");
}

void check_same_run(const RunConfig& config, const Checkpoint& checkpoint,
                    const RunDirectory& directory) {
  if (config.rules != checkpoint.rules) {
    throw InputError("{}: its rules are {}, so it cannot go on with {}; use a new directory",
                     directory.root().string(), describe(checkpoint.rules), describe(config.rules));
  }
  if (config.mixture.has_others() != checkpoint.mixture.has_others()) {
    throw InputError(
        "{}: it plays {} rules, so it cannot go on with {} rules; use a new directory, with --from",
        directory.root().string(), describe(checkpoint.rules, checkpoint.mixture),
        describe(config.rules, config.mixture));
  }
  const Architecture& stored = checkpoint.weights.architecture;
  if (config.network != stored) {
    throw InputError(
        "{}: its network's architecture has {}, so it cannot go on with {}; use a new directory",
        directory.root().string(), fmt::join(differences(stored, config.network), ", "),
        fmt::join(differences(config.network, stored), ", "));
  }
}

}  // namespace tablut
