#include "models/device.h"

#include "core/error.h"
#include "core/text.h"
#include "models/cuda_evaluator.h"

namespace tablut {
namespace {

#ifdef TABLUT_CUDA
constexpr std::string_view kNoGpu = "CUDA finds no such GPU";
int gpu_count() { return cuda_device_count(); }
#else
constexpr std::string_view kNoGpu = "this program was built with a LibTorch that has no CUDA";
int gpu_count() { return 0; }
#endif

}  // namespace

std::string Device::name() const { return cuda ? fmt::format("cuda:{}", index) : "cpu"; }

Device find_device(std::string_view name) {
  const std::string wanted = lower_case(name);
  if (wanted == "cpu") return {};
  if (wanted == "auto") return {.cuda = gpu_count() > 0};
  for (int index = 0; index < gpu_count(); ++index) {
    const Device gpu{.cuda = true, .index = index};
    if (wanted == "cuda" || wanted == gpu.name()) return gpu;
  }
  if (wanted == "cuda" || wanted.starts_with("cuda:")) {
    throw InputError("device {}: {}", excerpt(name), kNoGpu);
  }
  throw InputError("device {} is not auto, cpu, cuda or cuda:N", excerpt(name));
}

}  // namespace tablut
