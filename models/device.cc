#include "models/device.h"

#include <fmt/ranges.h>

#include <cstdlib>
#include <fstream>
#include <vector>

#include "core/base/counted.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "models/conv/cuda_evaluator.h"

namespace tablut {
namespace {

/// Turing, the first whose tensor cores take the kernel's instructions.
constexpr std::pair kLeastCapability{7, 5};

GpuSurvey survey_this_machine() {
#ifdef TABLUT_CUDA
  static const GpuSurvey survey = survey_cuda();
  return survey;
#else
  return {.gpus = {}, .why_none = "this program was built with no CUDA"};
#endif
}

std::string too_old(const Gpu& gpu) {
  return fmt::format("{} has compute capability {}, below the {} that is needed", gpu.name,
                     fmt::join(gpu.capability, "."), fmt::join(kLeastCapability, "."));
}

std::string why_no_gpu(const GpuSurvey& survey) {
  return survey.gpus.empty() ? survey.why_none : too_old(survey.gpus.front());
}

/// The CPU if none will do.
Device any_gpu(const GpuSurvey& survey) {
  std::vector<int> usable;
  for (int index = 0; index < std::ssize(survey.gpus); ++index) {
    if (survey.gpus[index].capability >= kLeastCapability) usable.push_back(index);
  }
  Device device = gpu_for_task(static_cast<int>(usable.size()));
  if (device.cuda) device.index = usable[device.index];
  return device;
}

bool slurm_gave_a_gpu() {
  const char* const count = std::getenv("SLURM_GPUS_ON_NODE");
  return count != nullptr && std::strtoul(count, nullptr, 10) > 0;
}

Device gpu_or_cpu(const GpuSurvey& survey, Device::Warner warn) {
  const Device device = any_gpu(survey);
  if (!device.cuda && (survey.failed || !survey.gpus.empty() || slurm_gave_a_gpu()))
    warn(fmt::format("the work goes to the CPU, and not to a GPU: {}", why_no_gpu(survey)));
  return device;
}

/// Throws InputError with the reason alone.
Device named_gpu(std::string_view name, const GpuSurvey& survey) {
  if (name == "cuda" || survey.gpus.empty()) {
    const Device device = any_gpu(survey);
    if (!device.cuda) throw InputError("{}", why_no_gpu(survey));
    return device;
  }
  for (Device device{.cuda = true}; device.index < std::ssize(survey.gpus); ++device.index) {
    if (name != device.name()) continue;
    const Gpu& gpu = survey.gpus[device.index];
    if (gpu.capability < kLeastCapability) throw InputError("{}", too_old(gpu));
    return device;
  }
  throw InputError("CUDA finds no such GPU: the last is cuda:{}", survey.gpus.size() - 1);
}

}  // namespace

bool built_with_cuda() {
#ifdef TABLUT_CUDA
  return true;
#else
  return false;
#endif
}

Device gpu_for_task(int gpus) {
  if (gpus == 0) return {};
  // MPI's come first, since an mpirun inside a Slurm job hands on that job's own.
  for (const char* name : {"OMPI_COMM_WORLD_LOCAL_RANK", "MPI_LOCALRANKID", "SLURM_LOCALID"}) {
    if (const char* rank = std::getenv(name))
      return {.cuda = true, .index = static_cast<int>(std::strtoul(rank, nullptr, 10) % gpus)};
  }
  return {.cuda = true};
}

Device find_device(std::string_view name, Device::Warner warn) {
  return find_device(name, warn, survey_this_machine);
}

Device find_device(std::string_view name, Device::Warner warn,
                   const std::function<GpuSurvey()>& survey) {
  const std::string wanted = lower_case(name);
  Device device;
  if (wanted == "auto") {
    device = gpu_or_cpu(survey(), warn);
  } else if (wanted == "cuda" || wanted.starts_with("cuda:")) {
    device = naming_source("device " + excerpt(name), [&] { return named_gpu(wanted, survey()); });
  } else if (wanted != "cpu") {
    throw InputError("device {} is not auto, cpu, cuda or cuda:N", excerpt(name));
  }
  device.warn = warn;
  return device;
}

std::string describe_hardware(Device device) {
  std::string processor = "a processor that gives no name";
  std::ifstream facts("/proc/cpuinfo");
  for (std::string line; std::getline(facts, line);) {
    if (!line.starts_with("model name")) continue;
    processor = trimmed(std::string_view(line).substr(line.find(':') + 1));
    break;
  }
  if (!device.cuda) return processor;
  return fmt::format("{} with {}", processor, survey_this_machine().gpus.at(device.index).name);
}

void warn_of_few_cores(int cores, std::string_view setting, const Warn& warn) {
  if (cores >= kCoresToFeedGpu) return;
  warn(fmt::format("self-play has {}, and the gpu preset needs about {} to keep a GPU busy; see {}",
                   counted(cores, "core"), kCoresToFeedGpu, setting));
}

}  // namespace tablut
