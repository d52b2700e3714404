#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/base/shell_word.h"
#include "tools/arena/match_report.h"
#include "tools/cli/training/commands.h"
#include "tools/cli/training/run_flags.h"
#include "tools/cli/training/slurm_flags.h"
#include "tools/cli/training/terminal_observer.h"
#include "tools/experiments/runs/rated_run.h"
#include "training/cluster/census.h"
#include "training/data/run_checkpoints.h"

namespace tablut {
namespace {

/// `improved` is whether the stint left the network clearly stronger.
void print_next_steps(const RunDirectory& directory, bool improved) {
  const std::string program = shell_word(program_invocation_name);
  const std::string path = directory.root().string();
  fmt::print("\nTry next:\n");
  if (improved) {
    fmt::print(
        "  {0} analyze --model {1}\n  {0} match {2} mcts:visits=64  # Against the shipped "
        "network\n",
        program, shell_word(path), shell_word("mcts:model=" + path + ",visits=64"));
  }
  // A stint adds in proportion to its share of all that the network has learnt from.
  const TrainingProgress progress = read_latest_checkpoint(directory).progress;
  constexpr double kRound = 100'000;
  const double more = std::max(3 * progress.positions_used, progress.positions_learnt() / 4);
  fmt::print("  {} run --dir {} --positions {:.0f}{}\n", program, shell_word(path),
             kRound * std::ceil((progress.positions_used + more) / kRound),
             improved ? "" : "  # This stint was too short to show a gain");
}

struct Run {
  RunFlags flags;
  SlurmFlags slurm;
  bool dry_run = false;

  void declare(CLI::App& app) {
    app.description("Train by self-play; the same command resumes");
    app.footer(
        "Examples:\n  tablut run --config cpu --dir runs/cpu --minutes 10\n"
        "  tablut run --config gpu --dir runs/big --slurm --workers 4 --set slurm.partition=gpu");
    flags.declare(app, /*creates=*/true);
    CLI::Option* const on_slurm =
        slurm.declare(app, "Self-play jobs beside the trainer; 1 by default");
    app.add_flag("--dry-run", dry_run, "Only print the scripts")->needs(on_slurm);
  }

  void hand_to_slurm() const {
    const RunDirectory directory = flags.directory();
    const SlurmOptions options = slurm.resolve(plan_run(directory, flags.request()).config.slurm);
    const JobPlan plan =
        plan_run_jobs(flags.path, slurm.workers.value_or(1), options, flags.compute.arguments());
    if (dry_run) {
      print_scripts(plan, options, flags.json);
      return;
    }
    require_no_trainer(directory);
    store_config(directory, flags.open({.backend = flags.compute.backend()}));
    submit_and_tell(plan, options, flags.json);
  }

  void run() const {
    if (slurm.wanted) {
      hand_to_slurm();
      return;
    }
    const RunDirectory directory = flags.directory();
    const Device device = flags.compute.device();
    const RunConfig config = flags.open(device);
    if (searches_on_gpu(config.network, device))
      warn_of_few_cores(flags.compute.threads, "--threads", device.warn);
    RatedRun run(directory, config, device, flags.compute.threads);
    catch_interrupts();
    TerminalObserver observer;
    const auto [summary, match, ratings] = run.train(observer);
    if (flags.json) {
      Json json = summary.json();
      json["against_start"] = match ? match_json(*match) : Json();
      for (const char* key : {"scale", "placing", "trend"}) json[key] = ratings[key];
      print_json(json);
      return;
    }
    fmt::print("{}", summary.text());
    if (!match) {
      fmt::print("The same command goes on from here.\n");
      return;
    }
    fmt::print("\n{}\n", ratings["conclusion"].get<std::string>());
    for (const Json& line : ratings["standing"]) fmt::print("{}\n", line.get<std::string>());
    fmt::print("Charts: {}\n", directory.report().string());
    const MatchSummary& result = summary.gate() ? summary.gate()->summary : *match;
    print_next_steps(directory, result.score_interval[0] > 0.5);
  }
};

}  // namespace

void declare_run(CLI::App& app) { attach<Run>(app); }

}  // namespace tablut
