#include "training/learner/trainer.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>
#include <utility>

#include "models/learners.h"
#include "training/data/run_checkpoints.h"
#include "training/data/tensorboard.h"

namespace tablut {
namespace {

/// A copy of a run may have lost its empty folders.
RunDirectory completed(const RunDirectory& directory) {
  directory.create();
  return directory;
}

}  // namespace

Trainer::Trainer(const RunDirectory& directory, const RunConfig& config, Device device, int threads,
                 const TimeSource& time)
    : directory_(completed(directory)),
      claim_(directory.trainer_claim(), "trainer", directory.warn()),
      news_{.device = device.name()},
      heartbeat_(directory.trainer_status(), news_),
      config_(config),
      device_(device),
      threads_(threads),
      feed_(directory, config.mixture.only(config.rules), config.replay, threads),
      since_save_(time),
      idle_(time),
      since_begun_(time) {
  Checkpoint latest = recover_checkpoint(directory);
  saved_ = latest.progress;
  go_on_from(std::move(latest));
  steps_ = saved_.steps;
  random_.seed(mix(~config.seed, steps_));
  directory.sweep();
  write_events(directory.events(), read_metrics(directory.metrics()));
  feed_.refresh(fresh_, std::llround(saved_.inherited_positions));
  // Shards may have been deleted to free the disk; their training must not be paid for again.
  positions_used_ = std::min(saved_.positions_used, static_cast<double>(played().positions));
  if (steps_ > 0) fresh_ = {};
  since_save_.restart();
}

void Trainer::go_on_from(Checkpoint checkpoint) {
  average_.emplace(checkpoint.weights, config_.training.average_share);
  NamedTensors& live = checkpoint.optimiser.live_weights;
  if (!live.empty()) checkpoint.weights.tensors = std::move(live);
  learner_ = make_learner(checkpoint, config_.training, device_, threads_);
}

void Trainer::begin_stint(double seconds) {
  since_begun_.restart();
  used_when_begun_ = positions_used_;
  played_when_begun_ = played().positions;
  if (config_.positions > 0) seconds = 0;
  if (seconds != saved_.stint_length || saved_.stint_seconds >= seconds) saved_.stint_seconds = 0;
  saved_.stint_length = seconds;
  news_.follows = true;
  idle_.restart();
  tell_status();
}

bool Trainer::stint_over() const {
  if (config_.positions == 0) return stint_seconds() >= saved_.stint_length;
  return positions_left() == 0 && steps_due() == 0;
}

double Trainer::stint_progress() const {
  return config_.positions == 0 ? stint_seconds() / saved_.stint_length
                                : positions_used_ / static_cast<double>(config_.positions);
}

std::optional<double> Trainer::seconds_left() const {
  if (config_.positions == 0) return saved_.stint_length - stint_seconds();
  if (positions_left() == 0) return 0;
  // The slower stage sets the pace: games played before a resume are quickly trained on.
  const double done = std::min(positions_used_ - used_when_begun_,
                               static_cast<double>(played().positions - played_when_begun_));
  if (done <= 0) return std::nullopt;
  return since_begun_.seconds() * (static_cast<double>(config_.positions) - positions_used_) / done;
}

std::int64_t Trainer::positions_left() const {
  if (config_.positions > 0)
    return std::max<std::int64_t>(0, config_.positions - played().positions);
  return stint_over() ? 0 : std::numeric_limits<std::int64_t>::max();
}

void Trainer::end_stint() {
  refresh();
  const bool over = stint_over();
  // Checkpoints are named by their steps, so recording the time spent may take one more.
  const bool only_waited = steps_ > 0 && steps_ == saved_.steps;
  const bool wanted = config_.positions == 0 ? over || only_waited : over && steps_ == 0;
  if (wanted && has_data()) step(over ? 1 : stint_progress());
  save();
  if (over) news_.state = TrainerState::kFinished;
  heartbeat_.tell(news_);
}

double Trainer::learnt_before() const {
  return saved_.inherited_positions + config_.training.positions_for(saved_.stint_start);
}

std::optional<std::int64_t> Trainer::incumbent() const {
  if (learnt_before() == 0 || steps_ == saved_.stint_start) return std::nullopt;
  return saved_.stint_start;
}

void Trainer::accept_stint() {
  if (std::exchange(saved_.stint_start, steps_) != steps_) publish();
}

void Trainer::reject_stint() {
  go_on_from(
      read_checkpoint(directory_.checkpoint(saved_.stint_start), CheckpointPart::kEverything));
  saved_.steps = ++steps_;
  accept_stint();
}

void Trainer::refresh() {
  claim_.check();
  feed_.refresh(fresh_, std::llround(saved_.inherited_positions));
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
                                     std::llround(options.positions_for(1) - lead())});
  news_.room = busy ? options.max_lead - news_.lead
                    : std::max<std::int64_t>(options.max_lead, news_.positions_wanted);
  news_.seconds_left = std::max(0.0, seconds_left().value_or(0));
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
  if (steps_due() > 0) idle_.restart();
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
  learning_rate_ = options.rate_at(steps_++ - saved_.stint_start, progress, learnt_before());
  learner_->step(feed_.draw(options.batch, random_), learning_rate_);
  average_->note_step(*learner_, steps_ - saved_.stint_start);
  positions_used_ += std::min(lead(), options.positions_for(1));
  tell_status();
  if (since_save_.seconds() >= options.checkpoint_seconds ||
      positions_used_ - saved_.positions_used >= config_.refresh_positions(saved_)) {
    save();
  }
}

void Trainer::publish() {
  claim_.check();
  OptimiserState state = learner_->optimiser_state();
  if (config_.training.average_share > 0) state.live_weights = learner_->weights().tensors;
  write_checkpoint(directory_.checkpoint(steps_),
                   {.rules = config_.rules,
                    .weights = average_->catch_up(*learner_),
                    .progress = saved_,
                    .optimiser = std::move(state),
                    .settings = to_toml(config_),
                    .mixture = config_.mixture},
                   Precision::kSingle, Existing::kReplace);
}

void Trainer::save() {
  if (steps_ == saved_.steps) return;
  const Losses training = learner_->take_training_losses();
  const std::optional<Losses> validation = validate(*learner_);
  if (!std::isfinite(training.total + validation.value_or(Losses()).total)) {
    throw std::runtime_error(
        fmt::format("the loss is no longer a number, so nothing after step {} is kept: lower "
                    "training.learning_rate",
                    saved_.steps));
  }

  const double seconds = since_save_.restart();
  saved_.steps = steps_;
  saved_.positions_used = positions_used_;
  saved_.stint_seconds += seconds;
  saved_.total_seconds += seconds;
  publish();
  last_report_ = {.steps = steps_,
                  .seconds = saved_.total_seconds,
                  .played = played(),
                  .window = feed_.training().size(),
                  .learning_rate = learning_rate_,
                  .training = training,
                  .validation = validation,
                  .fresh = std::exchange(fresh_, {})};
  append_metrics(directory_.metrics(), *last_report_);
  append_event(directory_.events(), *last_report_);
  directory_.thin_checkpoints(config_.training.keep_checkpoints, saved_.stint_start);
  lighten_older_checkpoints();
}

// The optimiser's state is most of a checkpoint. A resume needs the newest, or if that is damaged,
// the one before, and a rejected stint needs its start.
void Trainer::lighten_older_checkpoints() {
  whole_steps_.push_back(steps_);
  if (whole_steps_.size() <= 2) return;
  const std::int64_t steps = whole_steps_.front();
  whole_steps_.pop_front();
  if (steps == saved_.stint_start) return;
  if (const std::optional<Checkpoint> network = try_checkpoint(directory_, steps))
    write_checkpoint(directory_.checkpoint(steps), *network, Precision::kSingle,
                     Existing::kReplace);
}

std::optional<Losses> Trainer::validate(const Checkpoint& checkpoint) const {
  return validate(*make_learner(checkpoint, config_.training, device_, threads_));
}

std::optional<Losses> Trainer::validate(Learner& learner) const {
  if (feed_.held().size() == 0) return std::nullopt;
  const int batch = config_.training.batch;
  const int batches = (config_.training.validation_positions + batch - 1) / batch;
  Random same_draw(config_.seed);
  Losses mean;
  for (int i = 0; i < batches; ++i)
    mean += learner.measure(feed_.held().draw(batch, same_draw)) / batches;
  return mean;
}

}  // namespace tablut
