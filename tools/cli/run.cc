#include <fmt/format.h>

#include "tools/arena/openings.h"
#include "tools/cli/commands.h"
#include "tools/cli/flags.h"
#include "tools/cli/match_report.h"
#include "tools/cli/progress.h"
#include "tools/cli/training_report.h"
#include "training/stages.h"

namespace tablut {
namespace {

constexpr int kCheckVisits = 16;

/// A short match of the latest network against the one that the run began with.
MatchSummary check_learning(const RunDirectory& directory, const Checkpoint& first,
                            const RunConfig& config, Device device, int threads) {
  const Variant variant(config.rules);
  PlayerSpec spec;
  spec.kind = PlayerSpec::Kind::kMcts;
  spec.visits = kCheckVisits;
  const auto contestant = [&](const Checkpoint& checkpoint) {
    return make_contestant(spec, make_evaluator(variant, checkpoint.weights, device));
  };
  const MatchOptions options{
      .games = 40, .threads = threads, .seed = static_cast<std::uint64_t>(config.seed)};
  return watch_match(contestant(read_checkpoint(directory.latest_checkpoint())), contestant(first),
                     default_openings(variant, options.games / 2, options.seed), options);
}

void print_next_steps(const std::string& program, const std::string& directory) {
  fmt::print(
      "\nTry next:\n  {0} analyze --model {1}\n  {0} match {2} random\n"
      "  {0} run --dir {1} --minutes 30\n",
      shell_word(program), shell_word(directory),
      shell_word("mcts:model=" + directory + ",visits=64"));
}

struct Run {
  RunFlags flags;

  void declare(CLI::App& app) {
    app.description("Train by self-play; the same command resumes");
    app.footer("Example: tablut run --config cpu --dir runs/cpu --minutes 10");
    flags.declare(app, /*creates=*/true);
  }

  void run() const {
    const RunDirectory directory = flags.directory();
    const Device device = flags.compute.device();
    const int threads = flags.compute.threads;
    const RunConfig config = flags.open();
    const Checkpoint first =
        read_checkpoint(directory.checkpoint(directory.checkpoint_steps().front()));
    Trainer trainer(directory, config, device, trainer_threads(device, threads));
    // Only now, since loading a large window is slow and leaves nothing to save.
    catch_interrupts();
    store_config(directory, config);
    trainer.begin_stint(60 * config.minutes);
    fmt::print(stderr, "{} {}: {} rules, {}, on {} with {} threads, for {:.3g} minutes.\n",
               trainer.played().games > 0 ? "Resuming" : "Starting", flags.path,
               describe(config.rules), describe(first.weights), device.name(), threads,
               trainer.seconds_left() / 60);
    {
      SelfPlay self_play(directory, config, device, threads);
      TrainingMonitor monitor(&self_play, &trainer);
      run_both(self_play, trainer, config, device, threads, monitor.watcher());
    }

    const TrainingSummary summary(directory, trainer, first);
    const MatchSummary match = check_learning(directory, first, config, device, threads);
    if (flags.json) {
      Json json = summary.json();
      json["against_start"] = interrupted() ? Json() : match_json(match);
      print_json(json);
      return;
    }
    summary.print();
    if (interrupted()) {
      fmt::print("The same command goes on from here.\n");
      return;
    }
    fmt::print("\nAgainst the network it began with, at {} visits, it scored {}.\n", kCheckVisits,
               describe_score(match));
    if (match.score_interval[0] <= 0.5)
      fmt::print("That is no clear gain yet: train for longer.\n");
    print_next_steps(program_invocation_name, flags.path);
  }
};

}  // namespace

void declare_run(CLI::App& app) { attach<Run>(app); }

}  // namespace tablut
