#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <string>

#include "training/stages.h"
#include "training/stopwatch.h"

namespace tablut {

/// A status on standard error: redrawn in place on a terminal, elsewhere printed now and then.
class StatusLines {
 public:
  StatusLines();
  ~StatusLines();
  StatusLines(const StatusLines&) = delete;
  StatusLines& operator=(const StatusLines&) = delete;

  /// Calls `compose` only when it is time to show something. The text may have several lines.
  void update(const std::function<std::string()>& compose);

 private:
  void erase();

  bool terminal_;
  double period_ = 0.5;
  Stopwatch since_shown_;
  int lines_shown_ = 0;
};

/// Shows how the stages are doing, and stops them on Ctrl-C. Either may be null.
class TrainingMonitor {
 public:
  TrainingMonitor(const SelfPlay* self_play, const Trainer* trainer)
      : self_play_(self_play), trainer_(trainer) {}

  /// Valid while this object lives.
  [[nodiscard]] Watcher watcher();

 private:
  struct Reading {
    double seconds = 0;
    std::int64_t evaluations = 0;
    Tally games;
  };

  [[nodiscard]] std::string self_play_status();
  [[nodiscard]] std::string training_status() const;

  const SelfPlay* self_play_;
  const Trainer* trainer_;
  StatusLines status_;
  Stopwatch clock_;
  /// Speed and results are those since the first of these.
  std::deque<Reading> readings_{Reading()};
};

}  // namespace tablut
