#include "tools/cli/training/slurm_flags.h"

#include <fmt/format.h>

#include "core/base/error.h"
#include "core/base/json.h"
#include "core/base/shell_word.h"
#include "core/wording.h"
#include "tools/cli/status_lines.h"
#include "training/cluster/gpu_request.h"
#include "training/cluster/slurm.h"

namespace tablut {

CLI::Option* SlurmFlags::declare(CLI::App& app, const std::string& workers_help) {
  CLI::Option* const slurm =
      app.add_flag("--slurm", wanted, "Submit the work to Slurm, as the [slurm] settings say");
  app.add_option("--workers", workers, workers_help)->check(CLI::Range(1, 100'000))->needs(slurm);
  command = &app;
  return slurm;
}

SlurmOptions SlurmFlags::resolve(SlurmOptions options) const {
  const CLI::Option* const threads = command->get_option("--threads");
  if (threads->count() > 0) options.cpus = threads->as<int>();
  const CLI::Option* const device = command->get_option("--device");
  try {
    check_gpu_request(options, device->count() > 0 ? device->as<std::string>() : "auto",
                      built_with_cuda(), warn);
  } catch (const InputError& refusal) {
    if (command->count("--dry-run") == 0) throw;
    warn(fmt::format("this would be refused: {}", refusal.what()));
  }
  return options;
}

void print_scripts(const JobPlan& plan, const SlurmOptions& slurm, bool json) {
  const std::string first = plan.first.script(slurm);
  const std::string second = plan.second.script(slurm);
  if (json) {
    print_json({{"scripts", {{plan.first.role, first}, {plan.second.role, second}}}});
    return;
  }
  fmt::print("==> {} <==\n{}\n==> {}, with --dependency={} on the first <==\n{}",
             plan.first.script_path().string(), first, plan.second.script_path().string(),
             plan.dependency, second);
}

void submit_and_tell(const JobPlan& plan, const SlurmOptions& slurm, bool json) {
  const auto [first, second] = submit(plan, slurm);
  const std::string logs = job_folder(plan.first.directory);
  if (json) {
    print_json({{"jobs", {{plan.first.role, first}, {plan.second.role, second}}}, {"logs", logs}});
    return;
  }
  fmt::print("Submitted job {} ({}) and job {} ({}). Their logs go to {}.\n", first,
             plan.first.role, second, plan.second.role, logs);
  fmt::print("  {0} status {1}\n  {0} stop {1}\n", shell_word(program_invocation_name),
             shell_word(plan.first.directory));
}

}  // namespace tablut
