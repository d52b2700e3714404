#include "tools/cli/progress.h"

#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/text.h"
#include "tools/cli/output.h"
#include "tools/cli/program.h"

namespace tablut {
namespace {

std::string clock_text(double seconds) {
  const std::int64_t whole = std::llround(seconds);
  return whole < 3600 ? fmt::format("{}:{:02}", whole / 60, whole % 60)
                      : fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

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

StatusLines::StatusLines() : terminal_(isatty(STDERR_FILENO) != 0) {}

StatusLines::~StatusLines() { erase(); }

void StatusLines::erase() {
  for (; lines_shown_ > 0; --lines_shown_) std::fputs("\r\x1b[K\x1b[A\x1b[K", stderr);
}

void StatusLines::update(const std::function<std::string()>& compose) {
  if (!since_shown_.lap(period_)) return;
  const std::string text = compose();
  if (!terminal_) {
    period_ = 5;
    fmt::print(stderr, "{}\n",
               fmt::join(split(fmt::to_string(fmt::join(lines_of(text), " | "))), " "));
    return;
  }
  erase();
  // Wrapping is off meanwhile: a wrapped line would spoil the count of lines to erase.
  fmt::print(stderr, "\x1b[?7l{}\n\x1b[?7h", text);
  lines_shown_ = static_cast<int>(lines_of(text).size());
}

Watcher TrainingMonitor::watcher() {
  return [this](std::optional<double> seconds_left) {
    status_.update([&] {
      return (self_play_ != nullptr ? self_play_status() : "") +
             (trainer_ != nullptr ? training_status() : "") +
             time_status(clock_.seconds(), seconds_left);
    });
    return !interrupted();
  };
}

std::string TrainingMonitor::self_play_status() {
  const Reading now{.seconds = clock_.seconds(),
                    .evaluations = self_play_->evaluations(),
                    .games = self_play_->written()};
  constexpr double kRecentSeconds = 30;
  readings_.push_back(now);
  while (readings_[1].seconds < now.seconds - kRecentSeconds) readings_.pop_front();
  const Reading& then = readings_.front();
  const Tally recent = since(now.games, then.games);
  const ShardSize total =
      trainer_ != nullptr ? trainer_->played() : ShardSize{now.games.games, now.games.positions};
  const double speed =
      static_cast<double>(now.evaluations - then.evaluations) / (now.seconds - then.seconds);
  return fmt::format("self-play  {} games, {} positions, {} evaluations/s\nresults    {}\n",
                     with_commas(total.games), with_commas(total.positions),
                     with_commas(std::llround(speed)),
                     recent.games > 0 ? describe(recent) : "none yet");
}

std::string TrainingMonitor::training_status() const {
  std::string text = fmt::format("training   {} steps", with_commas(trainer_->steps()));
  if (const std::optional<TrainingReport>& report = trainer_->last_report()) {
    text += fmt::format(", loss {:.3f} (policy {:.3f}, value {:.3f})", report->training.total,
                        report->training.policy, report->training.value);
    if (report->validation) text += fmt::format(", validation {:.3f}", report->validation->total);
  }
  return text + "\n";
}

}  // namespace tablut
