#include "tools/cli/training/training_monitor.h"

#include <fmt/format.h>

#include <cmath>

#include "core/base/counted.h"
#include "core/base/json.h"
#include "core/wording.h"
#include "tools/cli/program.h"

namespace tablut {
namespace {

std::string time_status(double seconds, std::optional<double> left) {
  std::string text = "time       " + clock_text(seconds);
  if (left) text += *left > 0 ? ", " + clock_text(*left) + " left" : ", playing out the last games";
  return text;
}

Tally since(Tally now, const Tally& before) {
  for (const auto count : {&Tally::games, &Tally::positions, &Tally::white, &Tally::draw,
                           &Tally::black, &Tally::ply_limit}) {
    now.*count -= before.*count;
  }
  return now;
}

}  // namespace

Watcher TrainingMonitor::watcher() {
  return [this](std::optional<double> seconds_left) {
    status_.update([&] {
      return (self_play_ != nullptr ? self_play_status() : "") +
             (trainer_ != nullptr ? training_status() : "") +
             time_status(clock_.seconds(), seconds_left);
    });
    if (stop_.heard()) interrupt();
    return !interrupted();
  };
}

std::string TrainingMonitor::self_play_status() {
  const Reading now{.seconds = clock_.seconds(), .games = self_play_->written()};
  constexpr double kRecentSeconds = 30;
  readings_.push_back(now);
  while (readings_[1].seconds < now.seconds - kRecentSeconds) readings_.pop_front();
  const Reading& then = readings_.front();
  const Tally recent = since(now.games, then.games);
  const ShardSize total =
      trainer_ != nullptr ? trainer_->played() : ShardSize{now.games.games, now.games.positions};
  const std::int64_t speed = std::llround(self_play_->evaluations_per_second());
  return fmt::format("self-play  {}, {}{}\nresults    {}\n", counted(total.games, "game"),
                     counted(total.positions, "position"),
                     speed > 0 ? ", " + with_commas(speed) + " evaluations/s" : "",
                     recent.games > 0 ? describe(recent) : "none yet");
}

std::string TrainingMonitor::training_status() const {
  std::string text = fmt::format("training   {}", counted(trainer_->steps(), "step"));
  if (const std::optional<TrainingReport>& report = trainer_->last_report()) {
    text += fmt::format(", loss {:.3f} (policy {:.3f}, value {:.3f})", report->training.total,
                        report->training.policy, report->training.value);
    if (report->validation) text += fmt::format(", validation {:.3f}", report->validation->total);
  }
  return text + "\n";
}

}  // namespace tablut
