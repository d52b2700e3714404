#pragma once

#include <functional>
#include <string_view>

#include "models/interface/device.h"
#include "models/interface/gpu_survey.h"

namespace tablut {

bool built_with_cuda();

/// Of `gpus` GPUs, the one for this process: the tasks that srun or mpirun starts on a machine
/// take one each. With none, it is the CPU.
Device gpu_for_task(int gpus);

/// Reads `auto`, `cpu`, `cuda` or `cuda:N`. Throws InputError if there is no such device, or if it
/// is too old. `auto` takes the CPU instead, and warns unless there is simply no GPU.
/// The device keeps `warn`.
Device find_device(std::string_view name, Device::Warner warn = ignore_warning);

/// The same, on the machine that `survey` describes. It is not called for the CPU.
Device find_device(std::string_view name, Device::Warner warn,
                   const std::function<GpuSurvey()>& survey);

/// The processor's make and model, and the GPU's if the device is one.
std::string describe_hardware(Device device);

/// The `gpu` preset's searches need about so many cores to keep a card busy.
inline constexpr int kCoresToFeedGpu = 12;

/// Warns if self-play on a GPU has fewer. `setting` is what gives it more.
void warn_of_few_cores(int cores, std::string_view setting, const Warn& warn);

}  // namespace tablut
