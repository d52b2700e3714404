#pragma once

#include <string>

#include "core/base/settings.h"

namespace tablut {

/// What each Slurm job asks for. An empty text, or 0 for a number, leaves the matter to the
/// cluster.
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
  /// Throws InputError for a time or memory with which no job could work.
  void check() const;
};

}  // namespace tablut
