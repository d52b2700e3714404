#include "tools/cli/compute_flags.h"

#include <sched.h>

#include <algorithm>
#include <limits>
#include <thread>

#include "core/base/text.h"
#include "core/limits.h"
#include "models/families.h"
#include "tools/cli/status_lines.h"

namespace tablut {
namespace {

/// Slurm and taskset allow fewer than the machine has.
int allowed_cores() {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
  return static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
}

}  // namespace

void ComputeFlags::declare(CLI::App& app) {
  threads = allowed_cores();
  app.add_option("--threads", threads, "Cores to use; all by default")
      ->check(CLI::Range(1, kMaxThreads));
  app.add_option("--device", device_name, "Where the network runs")->type_name("auto|cpu|cuda[:N]");
  app.add_option("--backend", backend_name,
                 "What runs the network: the tuned kernels by default, or plain LibTorch")
      ->type_name("tuned|libtorch")
      ->transform(CLI::IsMember({"tuned", "libtorch"}, CLI::ignore_case).description(""));
  app.add_option("--seed", seed, "Decides every random choice")
      ->check(CLI::Range(std::int64_t{0}, std::numeric_limits<std::int64_t>::max(), "FROM 0"));
}

Device ComputeFlags::device() const {
  Device device = find_device(device_name, warn);
  device.backend = backend();
  return device;
}

Backend ComputeFlags::backend() const {
  return backend_name == "libtorch" ? Backend::kLibTorch : Backend::kTuned;
}

std::vector<std::string> ComputeFlags::arguments() const {
  return {"--device", device_name, "--backend", backend_name};
}

std::string_view ComputeFlags::usual_family() const {
  return default_family(lower_case(device_name).starts_with("cuda") ? Device{.cuda = true}
                                                                    : find_device(device_name));
}

}  // namespace tablut
