#include "training/learner/trainer.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "training/data/run_checkpoints.h"

namespace tablut {
namespace {

/// A copy of a run may have lost its empty folders.
RunDirectory completed(const RunDirectory& directory) {
  directory.create();
  return directory;
}

}  // namespace

Trainer::Trainer(const RunDirectory& directory, const RunConfig& config, Device device, int threads)
    : directory_(completed(directory)),
      claim_(directory.trainer_claim(), "trainer", directory.warn()),
      news_{.device = device.name()},
      heartbeat_(directory.trainer_status(), news_),
      config_(config),
      device_(device),
      threads_(threads),
      variant_(config.rules),
      feed_(directory, variant_, config.replay) {
  const Checkpoint latest = recover_checkpoint(directory);
  learner_ = std::make_unique<Learner>(latest, config.training, device, threads);
  saved_ = latest.progress;
  steps_ = saved_.steps;
  random_.seed(mix(~config.seed, steps_));
  directory.sweep();
  feed_.refresh(fresh_);
  // Shards may have been deleted to free the disk; their training must not be paid for again.
  positions_used_ = std::min(saved_.positions_used, static_cast<double>(played().positions));
  if (steps_ > 0) fresh_ = {};
  since_save_ = {};
}

void Trainer::begin_stint(double seconds) {
  if (seconds != saved_.stint_length || saved_.stint_seconds >= seconds) saved_.stint_seconds = 0;
  saved_.stint_length = seconds;
  news_.follows = true;
  idle_ = {};
  tell_status();
}

void Trainer::end_stint() {
  refresh();
  const bool over = seconds_left() <= 0;
  // Checkpoints are named by their steps, so recording the time spent may take one more.
  const bool only_waited = steps_ > 0 && steps_ == saved_.steps;
  if ((over || only_waited) && has_data()) step(over ? 1 : stint_progress());
  save();
  if (over) news_.state = TrainerState::kFinished;
  heartbeat_.tell(news_);
}

void Trainer::refresh() {
  if (next_batch_.valid()) next_batch_.wait();
  claim_.check();
  feed_.refresh(fresh_);
  tell_status();
}

void Trainer::tell_status() {
  const TrainingOptions& options = config_.training;
  const bool busy = steps_due() > 0 || !news_.follows;
  speed_.read(steps_);
  news_.state = busy ? TrainerState::kTraining : TrainerState::kWaiting;
  news_.steps = steps_;
  news_.steps_per_second = speed_.per_second();
  news_.lead = std::llround(lead());
  news_.positions_wanted =
      busy ? 0
           : std::max<std::int64_t>({1, options.min_positions - played().positions,
                                     std::llround(options.batch / options.reuse - lead())});
  news_.room = busy ? options.max_lead - news_.lead
                    : std::max<std::int64_t>(options.max_lead, news_.positions_wanted);
  news_.seconds_left = std::max(0.0, seconds_left());
  heartbeat_.tell(news_);
}

double Trainer::lead() const { return static_cast<double>(played().positions) - positions_used_; }

std::int64_t Trainer::steps_due() const {
  const TrainingOptions& options = config_.training;
  if (played().positions < options.min_positions || !has_data()) return 0;
  return static_cast<std::int64_t>(lead() * options.reuse / options.batch);
}

bool Trainer::is_deserted() {
  const double minutes = config_.self_play.patience_minutes;
  if (steps_due() > 0) idle_ = {};
  if (!idle_.lap(60 * minutes) ||
      std::ranges::any_of(read_worker_statuses(directory_), &Status<WorkerNews>::alive))
    return false;
  directory_.warn()(
      fmt::format("{}: no worker, and no step to take for {} minutes, so the trainer ends",
                  directory_.root().string(), minutes));
  return true;
}

void Trainer::step(double progress) {
  const TrainingOptions& options = config_.training;
  learning_rate_ = options.rate_at(steps_++, progress);
  const auto draw = [this] { return feed_.training().draw(config_.training.batch, random_); };
  const TrainingBatch batch = next_batch_.valid() ? next_batch_.get() : draw();
  next_batch_ = std::async(std::launch::async, draw);
  learner_->step(batch, learning_rate_);
  positions_used_ += std::min(lead(), options.batch / options.reuse);
  tell_status();
  if (since_save_.seconds() >= options.checkpoint_seconds) save();
}

void Trainer::save() {
  if (steps_ == saved_.steps) return;
  const Losses training = learner_->take_training_losses();
  const std::optional<Losses> validation =
      validate(*learner_, config_.training.validation_positions);
  if (!std::isfinite(training.total + validation.value_or(Losses()).total)) {
    throw std::runtime_error(
        fmt::format("the loss is no longer a number, so nothing after step {} is kept: lower "
                    "training.learning_rate",
                    saved_.steps));
  }
  claim_.check();

  const double seconds = std::exchange(since_save_, {}).seconds();
  saved_.steps = steps_;
  saved_.positions_used = positions_used_;
  saved_.stint_seconds += seconds;
  saved_.total_seconds += seconds;
  write_checkpoint(directory_.checkpoint(steps_), {.rules = config_.rules,
                                                   .weights = learner_->weights(),
                                                   .progress = saved_,
                                                   .optimiser = learner_->optimiser_state()});
  last_report_ = {.steps = steps_,
                  .seconds = saved_.total_seconds,
                  .played = played(),
                  .window = feed_.training().size(),
                  .learning_rate = learning_rate_,
                  .training = training,
                  .validation = validation,
                  .fresh = std::exchange(fresh_, {})};
  append_metrics(directory_.metrics(), *last_report_);
  directory_.thin_checkpoints(config_.training.keep_checkpoints);
}

std::optional<Losses> Trainer::validate(const Checkpoint& checkpoint, int positions) const {
  return validate(Learner(checkpoint, config_.training, device_, threads_), positions);
}

std::optional<Losses> Trainer::validate(const Learner& learner, int positions) const {
  if (feed_.held().size() == 0) return std::nullopt;
  const int batch = config_.training.batch;
  const int batches = (positions + batch - 1) / batch;
  Random same_draw(config_.seed);
  Losses mean;
  for (int i = 0; i < batches; ++i) {
    const Losses losses = learner.measure(feed_.held().draw(batch, same_draw));
    for (const auto part : {&Losses::total, &Losses::policy, &Losses::value, &Losses::auxiliary}) {
      mean.*part += losses.*part / batches;
    }
  }
  return mean;
}

}  // namespace tablut
