#pragma once

#include <functional>
#include <stdexcept>
#include <string>

#include "models/interface/device.h"
#include "training/learner/trainer.h"
#include "training/selfplay/self_play.h"
#include "training/selfplay/watcher.h"

namespace tablut {

/// Follows work that trains and plays for long, and may stop it. The work's own thread calls it.
class Observer {
 public:
  virtual ~Observer() = default;

  /// A line on what begins now.
  virtual void announce(const std::string& line) = 0;
  /// Called many times a second while games are played, so `status` is there to call when wanted.
  virtual void show(const std::function<std::string()>& status) = 0;
  /// The watcher for a spell of training, which the two stages outlive.
  virtual Watcher watch(const RunDirectory& run, const SelfPlay& self_play,
                        const Trainer& trainer) = 0;
  /// Once it is true, it stays so.
  [[nodiscard]] virtual bool stopped() const = 0;

  bool keep_going(const std::function<std::string()>& status) {
    show(status);
    return !stopped();
  }

  void throw_if_stopped() const {
    if (stopped()) throw std::runtime_error("stopped; the same command goes on from here");
  }
};

/// What an experiment works with.
struct Resources {
  Device device;
  int threads;
  Observer& observer;
};

}  // namespace tablut
