#pragma once

#include <cstdint>
#include <deque>
#include <string>

#include "core/base/stopwatch.h"
#include "tools/cli/status_lines.h"
#include "training/learner/trainer.h"
#include "training/selfplay/self_play.h"
#include "training/selfplay/watcher.h"

namespace tablut {

/// Shows how the stages are doing, and stops them on Ctrl-C or `tablut stop`. Either may be null.
class TrainingMonitor {
 public:
  TrainingMonitor(const RunDirectory& directory, const SelfPlay* self_play, const Trainer* trainer)
      : self_play_(self_play), trainer_(trainer), stop_(directory) {}

  /// Valid while this object lives.
  [[nodiscard]] Watcher watcher();

 private:
  struct Reading {
    double seconds = 0;

    Tally games;
  };

  [[nodiscard]] std::string self_play_status();
  [[nodiscard]] std::string training_status() const;

  const SelfPlay* self_play_;
  const Trainer* trainer_;
  StopListener stop_;
  StatusLines status_;
  Stopwatch clock_;
  /// The results shown are those since the first of these.
  std::deque<Reading> readings_{Reading()};
};

}  // namespace tablut
