#include <fmt/format.h>

#include "core/base/counted.h"
#include "core/base/json.h"
#include "core/wording.h"
#include "tools/cli/training/commands.h"
#include "tools/cli/training/run_flags.h"
#include "tools/cli/training/training_monitor.h"
#include "training/selfplay/worker_loop.h"

namespace tablut {
namespace {

struct SelfPlayCommand {
  RunFlags flags;
  std::optional<int> games;
  bool follow = false;

  void declare(CLI::App& app) {
    app.description("Play games with a run's latest checkpoint, and write them as shards");
    app.footer("Example: tablut-selfplay --dir runs/stages --config cpu --games 500");
    app.add_option("--games", games, "Stop after this many games, not after the config's budget")
        ->check(CLI::Range(1, 1'000'000'000));
    app.add_flag("--follow", follow,
                 "Wait for the trainer when it is away, and end with its stint");
    flags.declare(app, /*creates=*/true);
  }

  void run() const {
    const Device device = flags.compute.device();
    const RunConfig config = flags.open(device);
    if (searches_on_gpu(config.network, device))
      warn_of_few_cores(flags.compute.threads, "--threads", device.warn);
    catch_interrupts();
    const bool on_budget = (!games && !follow) || flags.budget.given();
    const bool timed = on_budget && config.positions == 0;
    Pacer pacer(flags.directory(), config, follow);
    SelfPlay self_play(flags.directory(), config, device, flags.compute.threads,
                       games ? *games : SelfPlay::kEndless,
                       on_budget && !timed ? config.positions : SelfPlay::kEndless);
    const Stopwatch clock;
    run_self_play(self_play, timed ? std::optional(60 * config.minutes) : std::nullopt,
                  TrainingMonitor(flags.directory(), &self_play, nullptr).watcher(), &pacer);

    const Tally& written = self_play.written();
    const double speed = static_cast<double>(self_play.evaluations()) / clock.seconds();
    if (flags.json) {
      Json json = written;
      json["evaluations_per_second"] = speed;
      json["interrupted"] = interrupted();
      print_json(json);
    } else {
      fmt::print("Wrote {} ({}) at {} evaluations/s.\n{}\n", counted(written.games, "game"),
                 counted(written.positions, "position"), with_commas(std::llround(speed)),
                 describe(written));
    }
  }
};

}  // namespace

void declare_selfplay(CLI::App& app) { attach<SelfPlayCommand>(app); }

}  // namespace tablut
