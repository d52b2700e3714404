#include "training/cluster/gpu_request.h"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <utility>
#include <vector>

#include "core/base/error.h"
#include "core/base/text.h"
#include "models/device.h"

namespace tablut {
namespace {

using OptionValues = std::map<std::string_view, std::string_view>;

/// As in sbatch, an option's last value stands. An option that takes none gets the next word.
void read_options(std::string_view line, OptionValues& values) {
  const std::vector<std::string_view> words = split(line, " \"'");
  for (std::size_t i = 0; i < words.size(); ++i) {
    const bool is_short = words[i].starts_with("-G");
    const std::string_view name = words[i].substr(0, is_short ? 2 : words[i].find('='));
    std::string_view value = words[i].substr(name.size());
    if (value.starts_with('=')) value.remove_prefix(1);
    if (value.empty() && i + 1 < words.size()) value = words[i + 1];
    values[is_short ? "--gpus" : name] = value;
  }
}

/// Each is a list such as `gpu:a100:2,tmp:10G`, `gres/gpu=1` or, for GPUs alone, `a100:2`.
bool names_a_gpu(std::string_view option, std::string_view list) {
  const bool only_gpus = option == "--gpus" || option.starts_with("--gpus-per-");
  if (!only_gpus && option != "--gres" && option != "--tres-per-task") return false;
  return std::ranges::any_of(split(list, ","), [&](std::string_view resource) {
    const std::vector<std::string_view> parts = split(resource, ":=/");
    return !parts.empty() && parts.back() != "0" &&
           (only_gpus || std::ranges::count(parts, "gpu") > 0);
  });
}

}  // namespace

bool asks_for_gpu(const SlurmOptions& slurm, const std::string& own_options) {
  OptionValues values;
  if (slurm.gpus > 0) values["--gres"] = "gpu";
  read_options(slurm.options, values);
  read_options(own_options, values);
  // These override a script's own.
  for (const auto& [variable, option] :
       {std::pair("SBATCH_GRES", "--gres"), std::pair("SBATCH_GPUS", "--gpus"),
        std::pair("SBATCH_GPUS_PER_NODE", "--gpus-per-node"),
        std::pair("SBATCH_GPUS_PER_TASK", "--gpus-per-task")}) {
    if (const char* const value = std::getenv(variable)) values[option] = value;
  }
  return std::ranges::any_of(values,
                             [](const auto& one) { return names_a_gpu(one.first, one.second); });
}

void check_gpu_request(const SlurmOptions& slurm, std::string_view device, bool has_cuda,
                       const Warn& warn) {
  const bool for_workers = asks_for_gpu(slurm, slurm.worker_options);
  const bool asked = for_workers || asks_for_gpu(slurm, slurm.trainer_options);
  if (lower_case(device) == "cpu") {
    if (asked) warn("the jobs ask for a GPU, which --device cpu leaves idle; see slurm.gpus");
    return;
  }
  if (!has_cuda && (asked || lower_case(device).starts_with("cuda"))) {
    throw InputError(
        "the jobs are for a GPU, and this program was built with no CUDA: build it with "
        "TABLUT_CUDA=1 ./dev build, or ask for none (slurm.gpus=0)");
  }
  // If Slurm chooses the number, the job warns in its log.
  if (for_workers && slurm.cpus > 0) warn_of_few_cores(slurm.cpus, "slurm.cpus", warn);
}

}  // namespace tablut
