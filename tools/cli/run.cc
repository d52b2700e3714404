#include <fmt/format.h>

#include "core/error.h"
#include "tools/arena/run_rater.h"
#include "tools/cli/commands.h"
#include "tools/cli/flags.h"
#include "tools/cli/match_report.h"
#include "tools/cli/slurm_flags.h"
#include "tools/cli/training_monitor.h"
#include "tools/cli/training_report.h"
#include "tools/cluster/slurm.h"
#include "tools/process/shell_word.h"
#include "tools/report/run_report.h"
#include "training/data/run_checkpoints.h"
#include "training/stages.h"

namespace tablut {
namespace {

void print_next_steps(const std::string& program, const std::string& directory) {
  fmt::print(
      "\nTry next:\n  {0} analyze --model {1}\n  {0} match {2} random\n"
      "  {0} run --dir {1} --minutes 30\n",
      shell_word(program), shell_word(directory),
      shell_word("mcts:model=" + directory + ",visits=64"));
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
        plan_run_jobs(flags.path, slurm.workers.value_or(1), options, flags.compute.device_name);
    if (dry_run) {
      print_scripts(plan, options, flags.json);
      return;
    }
    require_no_jobs(flags.path);
    if (const auto trainer = read_trainer_status(directory); trainer && trainer->alive()) {
      throw InputError("{}: another trainer is working in this directory ({})", flags.path,
                       trainer->process.describe());
    }
    store_config(directory, flags.open(Device()));
    submit_and_tell(plan, options, flags.json);
  }

  /// Training pauses now and then, to rate a checkpoint that thinning will keep.
  void train(Trainer& trainer, RunRater& rater, const RunConfig& config, Device device) const {
    const RunDirectory directory = flags.directory();
    SelfPlay self_play(directory, config, device, flags.compute.threads, SelfPlay::kEndless,
                       trainer.positions_left());
    TrainingMonitor monitor(directory, &self_play, &trainer);
    const Watcher show_progress = monitor.watcher();
    Stopwatch since_rating;
    run_both(self_play, trainer, config, device, flags.compute.threads,
             [&](std::optional<double> seconds_left) {
               if (since_rating.seconds() >= 60 * config.rating.minutes) {
                 self_play.allow_threads(0);
                 rater.rate(directory.lasting_steps().back(),
                            [&] { return !interrupted() && !trainer.stint_over(); });
                 write_run_report(directory, config, rater.table());
                 since_rating = {};
               }
               return show_progress(seconds_left);
             });
  }

  void run() const {
    if (slurm.wanted) {
      hand_to_slurm();
      return;
    }
    const RunDirectory directory = flags.directory();
    const Device device = flags.compute.device();
    const int threads = flags.compute.threads;
    const RunConfig config = flags.open(device);
    Trainer trainer(directory, config, device, trainer_threads(device, threads));
    const Checkpoint first = read_first_checkpoint(directory);
    RunRater rater(directory, config, device, threads);
    write_run_report(directory, config, rater.table());
    // Only now, since loading a large window is slow and leaves nothing to save.
    catch_interrupts();
    store_config(directory, config);
    trainer.begin_stint(60 * config.minutes);
    fmt::print(
        stderr, "{} {}: {} rules, {}, on {} with {} thread{}, {}.\n",
        trainer.played().games > 0 ? "Resuming" : "Starting", flags.path, describe(config.rules),
        describe(first.weights), device.name(), threads, threads == 1 ? "" : "s",
        config.positions > 0 ? "up to " + describe_budget(config)
                             : fmt::format("for {:.3g} minutes", *trainer.seconds_left() / 60));
    train(trainer, rater, config, device);

    const TrainingSummary summary(directory, trainer, first);
    const auto keep_going = [] { return !interrupted(); };
    const std::optional<MatchSummary> match =
        rater.play(trainer.steps(), first.progress.steps, keep_going);
    rater.rate(trainer.steps(), keep_going);
    write_run_report(directory, config, rater.table());
    if (flags.json) {
      Json json = summary.json();
      json["against_start"] = match ? match_json(*match) : Json();
      print_json(json);
      return;
    }
    summary.print();
    if (!match) {
      fmt::print("The same command goes on from here.\n");
      return;
    }
    fmt::print("\nAgainst the network it began with, at {} visits, it scored {}.\n",
               config.rating.visits, describe_score(*match));
    if (match->score_interval[0] <= 0.5)
      fmt::print("That is no clear gain yet: train for longer.\n");
    fmt::print("Charts: {}\n", directory.report().string());
    print_next_steps(program_invocation_name, flags.path);
  }
};

}  // namespace

void declare_run(CLI::App& app) { attach<Run>(app); }

}  // namespace tablut
