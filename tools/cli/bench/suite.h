#pragma once

#include <optional>
#include <string>
#include <vector>

#include "models/gpu_check.h"
#include "training/config/run_setup.h"

namespace tablut {

struct BenchOptions {
  Device device;
  int threads = 1;
  double seconds = 1;  ///< For each figure.
};

/// Takes each figure as it is measured. It may throw, to stop the work.
class Scoreboard {
 public:
  virtual ~Scoreboard() = default;

  /// The figures from here on are of this network.
  virtual void begin(const Weights& weights) = 0;
  /// On a GPU, before that network's figures. They are of the plain path if the check has failed.
  virtual void note(const GpuCheck& check) = 0;
  virtual void add(const std::string& stage, double rate, std::optional<double> baseline) = 0;
};

/// The settings with which self-play was fastest.
struct BenchAdvice {
  int threads = 1;
  int batch = 1;
  double speed = 0;
};

/// The request's own config first, and then the same with each other family at its usual size.
std::vector<RunConfig> config_of_each_family(RunRequest request);

/// Measures every stage for every family. The advice is for the request's own family.
BenchAdvice run_benchmarks(const RunRequest& request, const BenchOptions& options,
                           Scoreboard& results);

}  // namespace tablut
