#include "training/learner/trainer.h"

#include <gmock/gmock.h>

#include "tests/support/games.h"
#include "tests/support/manual_time.h"
#include "tests/support/refusal.h"
#include "tests/support/scratch.h"
#include "tests/training/records.h"
#include "training/config/run_setup.h"

namespace tablut {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

class Training : public testing::Test {
 protected:
  Training() { post_shard(run_, {}, shard_of_games(brainking(), 10)); }

  ManualTime time_;
  Scratch scratch_;
  RunDirectory run_{scratch_ / "run"};
  RunConfig config_ =
      open_run(run_, {.config = "smoke", .from = {}, .assignments = {"training.reuse=2"}});
};

TEST_F(Training, KeepsItsRatioToFreshDataAcrossAResume) {
  std::int64_t due = 0;
  {
    Trainer trainer(run_, config_, Device(), 1, time_);
    due = trainer.steps_due();
    EXPECT_EQ(due, trainer.played().positions * 2 / config_.training.batch);
    for (int step = 0; step < 5; ++step) trainer.step(0);
    trainer.save();
  }
  const Trainer resumed(run_, config_, Device(), 1, time_);

  EXPECT_EQ(resumed.steps(), 5);
  EXPECT_EQ(resumed.steps_due(), due - 5);
}

TEST_F(Training, PublishesTheMeanOfItsWeightsAndGoesOnFromTheLiveOnes) {
  config_.training.average_share = 1;
  const auto train = [&](int steps) {
    Trainer trainer(run_, config_, Device(), 1, time_);
    for (int step = 0; step < steps; ++step) trainer.step(0);
    trainer.save();
    return read_checkpoint(run_.latest_checkpoint(), CheckpointPart::kEverything);
  };
  const auto some = [](const NamedTensors& tensors) { return tensors.at("value.bias").values; };
  const Checkpoint earlier = train(24);
  config_.training.learning_rate = 1e-7;
  const Checkpoint later = train(8);

  const std::vector<float> live = some(earlier.optimiser.live_weights);
  std::vector<float> mean = some(earlier.weights.tensors);
  EXPECT_THAT(mean, testing::Not(testing::Pointwise(testing::FloatNear(1e-3F), live)));
  for (std::size_t i = 0; i < mean.size(); ++i) mean[i] = (24 * mean[i] + 8 * live[i]) / 32;
  EXPECT_THAT(some(later.optimiser.live_weights),
              testing::Pointwise(testing::FloatNear(1e-5F), live));
  EXPECT_THAT(some(later.weights.tensors), testing::Pointwise(testing::FloatNear(1e-5F), mean));
}

TEST_F(Training, KeepsTheOptimiserOnlyInCheckpointsThatItMightGoOnFrom) {
  Trainer trainer(run_, config_, Device(), 1, time_);
  std::vector<NamedTensors> saved;
  for (int step = 1; step <= 5; ++step) {
    trainer.step(0);
    trainer.save();
    if (step == 2) trainer.accept_stint();
    saved.push_back(read_checkpoint(run_.checkpoint(step)).weights.tensors);
  }

  for (int step = 1; step <= 5; ++step) {
    const Checkpoint kept = read_checkpoint(run_.checkpoint(step), CheckpointPart::kEverything);
    EXPECT_EQ(kept.weights.tensors, saved[step - 1]);
    EXPECT_EQ(kept.optimiser.first_moments.empty(), step == 1 || step == 3) << step;
  }
}

TEST_F(Training, WritesAnEventForEachCheckpointAndMendsATornOne) {
  const auto train = [&] {
    Trainer trainer(run_, config_, Device(), 1, time_);
    trainer.step(0);
    trainer.save();
    return read_bytes(run_.events());
  };
  const std::string first = train();
  std::filesystem::resize_file(run_.events(), first.size() - 5);

  // The first record, as TensorBoard reads it: a length and an event, each with its checksum.
  EXPECT_EQ(first.substr(8, 23), "mS+\t\x1a\rbrain.Event:2\xfc\x98Q)");
  EXPECT_THAT(first, testing::HasSubstr("training/policy"));
  EXPECT_THAT(train(), testing::AllOf(testing::StartsWith(first),
                                      testing::SizeIs(testing::Gt(first.size()))));
}

TEST_F(Training, FinishesAStintOfTheSameLengthAndOtherwiseBeginsOne) {
  Checkpoint half_way = read_checkpoint(run_.checkpoint(0));
  half_way.progress = {.steps = 1, .stint_seconds = 5000, .stint_length = 10'000};
  write_checkpoint(run_.checkpoint(1), half_way);
  Trainer trainer(run_, config_, Device(), 1, time_);

  trainer.begin_stint(10'000);
  EXPECT_EQ(trainer.stint_progress(), 0.5);
  time_.pass(2500s);
  EXPECT_EQ(trainer.stint_progress(), 0.75);
  trainer.step(0);
  trainer.begin_stint(20'000);
  EXPECT_EQ(trainer.stint_progress(), 0);
}

TEST_F(Training, ABudgetInPositionsIsSpentWhenTheyHaveHadTheirTraining) {
  config_.positions = 100;
  config_.minutes = 0.001;
  Trainer trainer(run_, config_, Device(), 1, time_);
  trainer.begin_stint(0);
  EXPECT_EQ(trainer.positions_left(), 0);
  EXPECT_FALSE(trainer.stint_over());

  while (trainer.steps_due() > 0) trainer.step(trainer.stint_progress());
  EXPECT_TRUE(trainer.stint_over());
}

TEST_F(Training, TheTimeLeftOwesNothingToGamesPlayedBeforeTheStint) {
  config_.positions = 1'000'000;
  Trainer trainer(run_, config_, Device(), 1, time_);
  const std::int64_t before = trainer.played().positions;
  trainer.begin_stint(0);
  while (trainer.steps_due() > 0) trainer.step(0);
  time_.pass(10s);
  EXPECT_EQ(trainer.seconds_left(), std::nullopt);

  post_shard(run_, {.sequence = 1}, shard_of_games(brainking(), 2, 1));
  trainer.refresh();
  const auto fresh = static_cast<double>(trainer.played().positions - before);
  const double to_come = static_cast<double>(trainer.positions_left()) + trainer.lead();
  EXPECT_THAT(trainer.seconds_left(),
              testing::Optional(testing::DoubleNear(10 * to_come / fresh, 1)));
}

TEST_F(Training, RecordsTimeInWhichItOnlyWaited) {
  Trainer trainer(run_, config_, Device(), 1, time_);
  trainer.begin_stint(10'000);
  trainer.step(0);
  trainer.save();
  time_.pass(90s);
  trainer.end_stint();

  EXPECT_EQ(read_checkpoint(run_.latest_checkpoint()).progress.stint_seconds, 90);
}

TEST_F(Training, AnotherStintBeginsGentlyAndCanBeTakenBack) {
  config_.training.keep_checkpoints = 2;
  Trainer trainer(run_, config_, Device(), 1, time_);
  const auto rate_after = [&](int steps) {
    while (steps-- > 0) {
      trainer.step(0);
      trainer.save();
    }
    return trainer.last_report()->learning_rate;
  };
  const double full = config_.training.learning_rate;
  EXPECT_DOUBLE_EQ(rate_after(41), full);
  EXPECT_EQ(trainer.incumbent(), std::nullopt);
  trainer.accept_stint();
  const Weights before = read_checkpoint(run_.latest_checkpoint()).weights;

  EXPECT_DOUBLE_EQ(rate_after(10), full * 10 / (41 * config_.training.warm_up_share));
  EXPECT_EQ(trainer.incumbent(), 41);
  trainer.reject_stint();

  EXPECT_EQ(run_.latest_checkpoint(), run_.checkpoint(52));
  EXPECT_EQ(read_checkpoint(run_.checkpoint(52)).weights.tensors, before.tensors);
  EXPECT_NE(read_checkpoint(run_.checkpoint(51)).weights.tensors, before.tensors);
  EXPECT_EQ(trainer.incumbent(), std::nullopt);
}

TEST_F(Training, ARunFromAModelInheritsAllThatItHasLearnt) {
  const RunDirectory child(scratch_ / "child");
  const RunDirectory grandchild(scratch_ / "grandchild");
  const RunConfig config = open_run(child, {.config = {}, .from = "brainking", .assignments = {}});
  open_run(grandchild, {.config = {}, .from = child.root(), .assignments = {}});
  post_shard(grandchild, {}, shard_of_games(brainking(), 10));

  Trainer trainer(grandchild, config, Device(), 1, time_);
  trainer.step(0);
  trainer.save();

  EXPECT_GT(trainer.learnt_before(), 28e6);
  EXPECT_LT(trainer.last_report()->learning_rate, 1e-7);
  EXPECT_EQ(trainer.incumbent(), 0);
}

TEST_F(Training, IsDesertedOnlyWithoutStepsAndWorkers) {
  const auto is_deserted = [&] {
    Trainer trainer(run_, config_, Device(), 1, time_);
    time_.pass(10min);
    return trainer.is_deserted();
  };
  EXPECT_FALSE(is_deserted());
  config_.training.min_positions = 1'000'000;
  EXPECT_TRUE(is_deserted());
  const Heartbeat<WorkerNews> worker(run_.worker_status(0), {});
  EXPECT_FALSE(is_deserted());
}

TEST_F(Training, GoesBackPastADamagedCheckpoint) {
  const auto train = [&](int steps) {
    Trainer trainer(run_, config_, Device(), 1, time_);
    while (steps-- > 0) {
      trainer.step(0);
      trainer.save();
    }
  };
  train(3);
  std::filesystem::resize_file(run_.checkpoint(2), 100);
  std::filesystem::resize_file(run_.checkpoint(3), 5000);
  train(1);

  EXPECT_THAT(run_.checkpoint_steps(), ElementsAre(0, 1, 2));
  EXPECT_EQ(run_.damaged_files().size(), 2);
  EXPECT_EQ(read_metrics(run_.metrics()).size(), 2);
}

TEST_F(Training, NeverPublishesALossThatIsNoNumber) {
  Checkpoint wild = read_checkpoint(run_.checkpoint(0));
  std::ranges::fill(wild.weights.tensors.at("policy.weight").values, 3e38F);
  write_checkpoint(run_.checkpoint(0), wild, Precision::kSingle, Existing::kReplace);
  Trainer trainer(run_, config_, Device(), 1, time_);

  EXPECT_THAT(
      [&] {
        trainer.step(0);
        trainer.save();
      },
      ThrowsMessage<std::runtime_error>(HasSubstr("lower training.learning_rate")));
  EXPECT_THAT(run_.checkpoint_steps(), ElementsAre(0));
  EXPECT_FALSE(std::filesystem::exists(run_.metrics()));
}

TEST_F(Training, PublishesNothingOnceItHasLostItsClaim) {
  Trainer trainer(run_, config_, Device(), 1, time_);
  EXPECT_THAT([&] { const Trainer second(run_, config_, Device(), 1, time_); },
              refuses("another trainer"));
  trainer.step(0);
  std::filesystem::remove_all(run_.trainer_claim());

  EXPECT_THAT([&] { trainer.save(); },
              ThrowsMessage<std::runtime_error>(HasSubstr("lost its claim")));
  EXPECT_THAT(run_.checkpoint_steps(), ElementsAre(0));
}

TEST_F(Training, LeavesWorkersNoRoomOnlyWhileItHasStepsToTake) {
  config_.training.max_lead = 10;
  const auto last_news = [&] {
    Trainer(run_, config_, Device(), 1, time_).begin_stint(100);
    return read_trainer_status(run_)->news;
  };
  EXPECT_LT(last_news().room, 0);

  config_.training.min_positions = 5000;
  const TrainerNews news = last_news();
  EXPECT_EQ(news.state, TrainerState::kWaiting);
  EXPECT_EQ(news.positions_wanted, 5000 - news.lead);
  EXPECT_EQ(news.room, news.positions_wanted);
}

}  // namespace
}  // namespace tablut
