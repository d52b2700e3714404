#include "training/learner/trainer.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

namespace tablut {

Trainer::Trainer(const RunDirectory& directory, const RunConfig& config, Device device, int threads)
    : directory_(directory),
      lock_(directory.lock_for_training()),
      config_(config),
      device_(device),
      threads_(threads),
      variant_(config.rules),
      feed_(directory, variant_, config.replay) {
  const Checkpoint latest =
      read_checkpoint(directory.latest_checkpoint(), CheckpointPart::kEverything);
  learner_ = std::make_unique<Learner>(latest, config.training, device, threads);
  saved_ = latest.progress;
  steps_ = saved_.steps;
  random_.seed(mix(~config.seed, steps_));
  directory.sweep();
  refresh();
  // Shards may have been deleted to free the disk; their training must not be paid for again.
  positions_used_ = std::min(saved_.positions_used, static_cast<double>(played().positions));
  if (steps_ > 0) fresh_ = {};
  since_save_ = {};
}

void Trainer::begin_stint(double seconds) {
  if (seconds != saved_.stint_length || saved_.stint_seconds >= seconds) saved_.stint_seconds = 0;
  saved_.stint_length = seconds;
}

void Trainer::refresh() {
  if (next_batch_.valid()) next_batch_.wait();
  feed_.refresh(fresh_);
}

double Trainer::lead() const { return static_cast<double>(played().positions) - positions_used_; }

std::int64_t Trainer::steps_due() const {
  const TrainingOptions& options = config_.training;
  if (played().positions < options.min_positions || !has_data()) return 0;
  return static_cast<std::int64_t>(lead() * options.reuse / options.batch);
}

void Trainer::step(double progress) {
  const TrainingOptions& options = config_.training;
  learning_rate_ = options.rate_at(steps_++, progress);
  const auto draw = [this] { return feed_.training().draw(config_.training.batch, random_); };
  const TrainingBatch batch = next_batch_.valid() ? next_batch_.get() : draw();
  next_batch_ = std::async(std::launch::async, draw);
  learner_->step(batch, learning_rate_);
  positions_used_ += std::min(lead(), options.batch / options.reuse);
  if (since_save_.seconds() >= options.checkpoint_seconds) save();
}

void Trainer::save() {
  if (steps_ == saved_.steps) return;
  const Losses training = learner_->take_training_losses();
  if (!std::isfinite(training.total)) {
    throw std::runtime_error("the loss is no longer a number: lower training.learning_rate");
  }
  const std::optional<Losses> validation =
      validate(*learner_, config_.training.validation_positions);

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
