#pragma once

#include <string>
#include <string_view>

#include "core/base/warn.h"
#include "training/config/slurm_options.h"

namespace tablut {

/// Whether a job with these options of its own asks for a GPU: by `slurm.gpus`, by sbatch's
/// options, or by sbatch's variables in the environment.
bool asks_for_gpu(const SlurmOptions& slurm, const std::string& own_options);

/// Throws InputError if the jobs are meant for a GPU and the build has no CUDA. Warns if they would
/// leave one idle. `device` is as --device has it.
void check_gpu_request(const SlurmOptions& slurm, std::string_view device, bool has_cuda,
                       const Warn& warn);

}  // namespace tablut
