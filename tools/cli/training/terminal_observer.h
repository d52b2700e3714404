#pragma once

#include <fmt/format.h>

#include <memory>
#include <optional>

#include "tools/cli/program.h"
#include "tools/cli/status_lines.h"
#include "tools/cli/training/training_monitor.h"
#include "tools/experiments/observer.h"

namespace tablut {

/// Shows long work on standard error, and stops it on Ctrl-C or `tablut stop`.
class TerminalObserver final : public Observer {
 public:
  void announce(const std::string& line) override {
    clear();
    fmt::print(stderr, "{}\n", line);
  }

  void show(const std::function<std::string()>& status) override {
    if (!status_) status_.emplace();
    status_->update(status);
  }

  Watcher watch(const RunDirectory& run, const SelfPlay& self_play,
                const Trainer& trainer) override {
    return [monitor = std::make_shared<TrainingMonitor>(run, &self_play, &trainer)](
               std::optional<double> seconds_left) { return monitor->watcher()(seconds_left); };
  }

  [[nodiscard]] bool stopped() const override { return interrupted(); }

  /// Erases the status, before anything else is printed.
  void clear() { status_.reset(); }

 private:
  std::optional<StatusLines> status_;
};

}  // namespace tablut
