#include <fmt/format.h>

#include "core/base/error.h"
#include "tools/cli/training/commands.h"
#include "tools/cli/training/run_flags.h"
#include "tools/cli/training/training_monitor.h"
#include "tools/experiments/runs/run_rater.h"
#include "tools/experiments/runs/run_report.h"
#include "tools/experiments/runs/training_summary.h"
#include "training/data/run_checkpoints.h"
#include "training/stages.h"

namespace tablut {
namespace {

struct Train {
  RunFlags flags;
  std::optional<int> steps;
  bool follow = false;

  void declare(CLI::App& app) {
    app.description(
        "Turn a run's shards into checkpoints. By default, take the steps that are due");
    app.footer("Example: tablut-train --dir runs/stages --steps 200");
    auto* steps_option =
        app.add_option("--steps", steps, "Take this many at once, on whatever data there is")
            ->check(CLI::Range(1, 1'000'000'000));
    app.add_flag("--follow", follow, "Train on shards as they come, for the config's budget")
        ->excludes(steps_option);
    flags.declare(app, /*creates=*/false);
    steps_option->excludes("--minutes", "--positions");
  }

  [[nodiscard]] bool works_a_stint() const { return follow || flags.budget.given(); }

  void train(Trainer& trainer, const RunConfig& config) const {
    TrainingMonitor monitor(flags.directory(), nullptr, &trainer);
    if (works_a_stint()) {
      trainer.begin_stint(60 * config.minutes);
      run_trainer(trainer, monitor.watcher());
      return;
    }
    if (!trainer.has_data()) {
      throw InputError("{}: no games to train on: run tablut-selfplay first", flags.path);
    }
    if (!steps && trainer.steps_due() == 0) {
      fmt::print(stderr, "No step is due: play more games, or give --steps.\n");
    }
    run_steps(trainer, steps ? *steps : trainer.steps_due(), monitor.watcher());
  }

  void run() const {
    const RunDirectory directory = flags.directory();
    const Device device = flags.compute.device();
    directory.require_checkpoint();
    const RunConfig config = flags.open(device);
    Trainer trainer(directory, config, device, flags.compute.threads);
    const Checkpoint before = read_latest_checkpoint(directory);
    catch_interrupts();
    train(trainer, config);
    std::optional<GateMatch> gate;
    if (works_a_stint())
      gate = gate_stint(directory, config, trainer, device, flags.compute.threads, uninterrupted);
    write_run_report(directory, config,
                     RunRater(directory, config, device, flags.compute.threads).json());
    const TrainingSummary summary(directory, trainer, before, gate, interrupted());
    if (flags.json) {
      print_json(summary.json());
    } else {
      fmt::print("{}", summary.text());
    }
  }
};

}  // namespace

void declare_train(CLI::App& app) { attach<Train>(app); }

}  // namespace tablut
