#include <fmt/format.h>

#include "core/base/json.h"
#include "core/wording.h"
#include "tools/cli/flags.h"
#include "tools/cli/status_lines.h"
#include "tools/cli/training/commands.h"
#include "training/cluster/census.h"

namespace tablut {
namespace {

struct StopCommand {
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
    const Census before = stop_everyone(RunDirectory(path, warn), wait_seconds);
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

void declare_stop(CLI::App& app) { attach<StopCommand>(app); }

}  // namespace tablut
