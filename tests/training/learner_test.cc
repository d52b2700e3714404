#include "training/learner/learner.h"

#include <gmock/gmock.h>

#include "tests/support/games.h"
#include "tests/support/scratch.h"
#include "tests/training/records.h"
#include "training/learner/replay_window.h"
#include "training/learner/trainer.h"
#include "training/run_setup.h"

namespace tablut {
namespace {

Checkpoint new_network() {
  return {.rules = {},
          .weights = random_weights({.blocks = 1, .channels = 16, .value_hidden = 16}, 1),
          .progress = {},
          .optimiser = {}};
}

TrainingBatch some_batch() {
  ReplayWindow window(brainking(), 1);
  for (const GameRecord& game : shard_of_games(brainking(), 8).games) window.add(game);
  Random random(1);
  return window.draw(16, random);
}

TEST(Learner, FitsABatchWithEveryHead) {
  const TrainingBatch batch = some_batch();
  Learner learner(new_network(), {}, find_device("auto"), 1);
  const Losses before = learner.measure(batch);
  for (int step = 0; step < 150; ++step) learner.step(batch, 0.01);
  const Losses after = learner.measure(batch);

  EXPECT_LT(after.policy, before.policy - 0.2);
  EXPECT_LT(after.value, before.value / 4);
  EXPECT_LT(after.auxiliary, before.auxiliary / 2);
}

TEST(Learner, GoesOnFromACheckpointAsIfItHadNeverStopped) {
  const Scratch scratch;
  const TrainingBatch batch = some_batch();
  Learner unbroken(new_network(), {}, Device(), 1);
  for (int step = 0; step < 3; ++step) unbroken.step(batch, 0.01);
  write_checkpoint(scratch / "net.h5", {.rules = {},
                                        .weights = unbroken.weights(),
                                        .progress = {.steps = 3},
                                        .optimiser = unbroken.optimiser_state()});
  Learner resumed(read_checkpoint(scratch / "net.h5", CheckpointPart::kEverything), {}, Device(),
                  1);

  unbroken.step(batch, 0.01);
  resumed.step(batch, 0.01);

  EXPECT_EQ(resumed.weights().tensors, unbroken.weights().tensors);
}

TEST(Learner, TheRateWarmsUpHoldsAndDecays) {
  const TrainingOptions options{.learning_rate = 1, .warm_up_steps = 10, .final_rate_share = 0.2};

  EXPECT_DOUBLE_EQ(options.rate_at(0, 0), 0.1);
  EXPECT_DOUBLE_EQ(options.rate_at(50, 0.5), 1);
  EXPECT_DOUBLE_EQ(options.rate_at(50, 0.75), 0.6);
  EXPECT_DOUBLE_EQ(options.rate_at(50, 1.1), 0.2);
}

class Training : public testing::Test {
 protected:
  Training() { write_shard(run_.shard(0, 0, 0), shard_of_games(brainking(), 10)); }

  Scratch scratch_;
  RunDirectory run_{scratch_ / "run"};
  RunConfig config_ =
      open_run(run_, {.config = "smoke", .from = {}, .assignments = {"training.reuse=2"}});
};

TEST_F(Training, KeepsItsRatioToFreshDataAcrossAResume) {
  std::int64_t due = 0;
  {
    Trainer trainer(run_, config_, Device(), 1);
    due = trainer.steps_due();
    EXPECT_EQ(due, trainer.played().positions * 2 / config_.training.batch);
    for (int step = 0; step < 5; ++step) trainer.step(0);
    trainer.save();
  }
  const Trainer resumed(run_, config_, Device(), 1);

  EXPECT_EQ(resumed.steps(), 5);
  EXPECT_EQ(resumed.steps_due(), due - 5);
}

TEST_F(Training, FinishesAStintOfTheSameLengthAndOtherwiseBeginsOne) {
  Checkpoint half_way = read_checkpoint(run_.checkpoint(0));
  half_way.progress = {.steps = 1, .stint_seconds = 5000, .stint_length = 10'000};
  write_checkpoint(run_.checkpoint(1), half_way);
  Trainer trainer(run_, config_, Device(), 1);

  trainer.begin_stint(10'000);
  EXPECT_NEAR(trainer.stint_progress(), 0.5, 0.05);
  trainer.begin_stint(20'000);
  EXPECT_NEAR(trainer.stint_progress(), 0, 0.05);
}

}  // namespace
}  // namespace tablut
