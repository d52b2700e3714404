#pragma once

#include <string>

#include "core/settings.h"

namespace tablut {

/// What each Slurm job asks for. An empty text or a 0 leaves the matter to the cluster.
struct SlurmOptions {
  std::string partition;
  int gpus = 0;
  int cpus = 0;
  std::string memory;
  std::string time;
  int warning_seconds = 60;
  std::string options;
  std::string trainer_options;
  std::string worker_options;

  void declare(Settings& settings);
};

}  // namespace tablut
