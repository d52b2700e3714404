#include <fmt/format.h>

#include <thread>

#include "tools/cli/commands.h"
#include "tools/cli/flags.h"
#include "tools/cli/output.h"
#include "tools/cli/status_lines.h"
#include "tools/cluster/census.h"

namespace tablut {
namespace {

struct Stop {
  std::string path;
  double wait_seconds = 120;
  bool json = false;

  void declare(CLI::App& app) {
    app.description("Have all who work in a run save and leave, and cancel its Slurm jobs");
    app.footer("Example: tablut stop runs/big");
    app.add_option("--dir,dir", path, "A run, or a study on Slurm")->type_name("DIR")->required();
    app.add_option("--wait", wait_seconds, "Seconds to wait for them; 120 by default")
        ->check(CLI::Range(0.0, 86'400.0));
    declare_json_flag(app, json);
  }

  void run() const {
    const RunDirectory directory(path, warn);
    const Census before(directory);
    cancel(before.jobs);
    const Stopwatch clock;
    for (Census now = before; !now.empty(); now = Census(RunDirectory(path))) {
      // It is asked again, for the sake of any process that was only just starting.
      if (now.is_run) request_stop(directory);
      if (clock.seconds() >= wait_seconds)
        throw std::runtime_error("some have yet to stop; 'tablut status' shows which");
      std::this_thread::sleep_for(std::chrono::seconds(1));
    }
    if (json) {
      print_json({{"trainer", before.trainer_alive},
                  {"workers", before.workers.size()},
                  {"jobs", before.jobs.size()}});
    } else if (before.empty()) {
      fmt::print("Nothing was running.\n");
    } else {
      fmt::print("Stopped. Trainers: {}. Workers: {}. Slurm jobs: {}.\n",
                 before.trainer_alive ? 1 : 0, before.workers.size(), before.jobs.size());
    }
  }
};

}  // namespace

void declare_stop(CLI::App& app) { attach<Stop>(app); }

}  // namespace tablut
