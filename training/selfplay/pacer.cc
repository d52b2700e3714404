#include "training/selfplay/pacer.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/base/counted.h"
#include "training/data/shard_post.h"

namespace tablut {

Pacer::Pacer(RunDirectory directory, const RunConfig& config, bool follows, const TimeSource& time)
    : directory_(std::move(directory)),
      follows_(follows),
      patience_minutes_(config.self_play.patience_minutes),
      room_(std::max(config.training.max_lead, config.training.min_positions)),
      last_time_(read_trainer_status(directory_).value_or(Status<TrainerNews>()).time),
      since_trainer_(time) {}

Pacer::Advice Pacer::advise() {
  const std::optional<Status<TrainerNews>> trainer = read_trainer_status(directory_);
  if (trainer && trainer->news.follows) room_ = trainer->news.room;
  if (follows_) {
    if (trainer && std::exchange(last_time_, trainer->time) != trainer->time) {
      if (trainer->news.state == TrainerState::kFinished) return Advice::kFinish;
      since_trainer_.restart();
    }
    if (since_trainer_.seconds() > 60 * patience_minutes_) {
      directory_.warn()(fmt::format("{}: no trainer for {}, so this worker ends",
                                    directory_.root().string(),
                                    counted(patience_minutes_, "minute")));
      return Advice::kFinish;
    }
  } else if (!trainer || !trainer->news.follows || !trainer->alive()) {
    return Advice::kPlay;
  }
  return uncollected_positions(directory_) < room_ ? Advice::kPlay : Advice::kWait;
}

}  // namespace tablut
