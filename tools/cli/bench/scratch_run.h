#pragma once

#include "training/config/run_config.h"

namespace tablut {

/// A new run in the temporary folder, which goes with this object.
class ScratchRun {
 public:
  explicit ScratchRun(const RunConfig& config);
  ~ScratchRun();
  ScratchRun(const ScratchRun&) = delete;
  ScratchRun& operator=(const ScratchRun&) = delete;

  [[nodiscard]] const RunDirectory& directory() const { return directory_; }

 private:
  RunDirectory directory_;
};

}  // namespace tablut
