#include "training/learner/learner.h"

#include <c10/core/CPUAllocator.h>
#include <gmock/gmock.h>

#include "tests/support/games.h"
#include "tests/support/scratch.h"
#include "tests/training/records.h"
#include "training/learner/replay_window.h"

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

/// Fails as CUDA's allocator does, for as long as it lives.
class ExhaustedMemory final : public c10::Allocator {
 public:
  ExhaustedMemory() { c10::SetCPUAllocator(this); }
  ~ExhaustedMemory() override { c10::SetCPUAllocator(usual_); }

  c10::DataPtr allocate(std::size_t /*bytes*/) override {
    throw c10::OutOfMemoryError("CUDA out of memory");
  }
  void copy_data(void* to, const void* from, std::size_t bytes) const override {
    default_copy_data(to, from, bytes);
  }

 private:
  c10::Allocator* usual_ = c10::GetCPUAllocator();
};

TEST(Learner, SaysWhatToLowerWhenTheGpuIsOutOfMemory) {
  const TrainingBatch batch = some_batch();
  Learner learner(new_network(), {}, Device(), 1);
  const ExhaustedMemory exhausted;

  EXPECT_THAT([&] { learner.step(batch, 0.01); },
              testing::ThrowsMessage<std::runtime_error>(
                  testing::HasSubstr("a batch of 16: lower training.batch")));
  EXPECT_THAT(
      [&] { const Learner another(new_network(), {}, Device(), 1); },
      testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("lower training.batch")));
}

}  // namespace
}  // namespace tablut
