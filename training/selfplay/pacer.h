#pragma once

#include <cstdint>

#include "core/base/stopwatch.h"
#include "training/config/run_config.h"
#include "training/data/run_status.h"

namespace tablut {

/// Tells a self-play process, from its trainer's status, whether more games are wanted.
class Pacer {
 public:
  enum class Advice : std::uint8_t { kPlay, kWait, kFinish };

  /// Any worker waits for a living trainer that is behind. One that `follows` waits for an absent
  /// one too. It finishes when the trainer's stint does, or, with a warning, when its patience
  /// ends.
  Pacer(RunDirectory directory, const RunConfig& config, bool follows,
        const TimeSource& time = TimeSource::real());

  /// Reads the directory anew.
  Advice advise();

 private:
  RunDirectory directory_;
  bool follows_;
  double patience_minutes_;
  /// The trainer's last word on it, or the config's until there is one.
  std::int64_t room_;
  /// Only a status newer than this one shows that a trainer has been at work.
  double last_time_;
  Stopwatch since_trainer_;
};

}  // namespace tablut
