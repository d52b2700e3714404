#include <c10/core/CPUAllocator.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "models/device.h"
#include "models/learners.h"
#include "tests/support/architectures.h"
#include "tests/support/games.h"
#include "tests/support/scratch.h"
#include "tests/training/records.h"
#include "training/distil.h"
#include "training/learner/replay_window.h"

namespace tablut {
namespace {

std::unique_ptr<Learner> new_learner(const Architecture& architecture, Device device = {}) {
  return make_learner(
      {.rules = {}, .weights = random_weights(architecture, 1), .progress = {}, .optimiser = {}},
      {}, device, 1);
}

TrainingBatch some_batch() {
  ReplayWindow window(1);
  for (const ShardGame& game : shard_of_games(brainking(), 8).games) window.add(game);
  Random random(1);
  TrainingBatch batch = window.draw(16, random);
  for (Example& example : batch.examples) example.variant = &brainking();
  return batch;
}

class EachFamily : public testing::TestWithParam<Architecture> {};
INSTANTIATE_TEST_SUITE_P(Learner, EachFamily, testing::Values(conv_of(1, 16, 16), table_of(16, 1)),
                         [](const auto& test) { return test.param.family; });

TEST_P(EachFamily, FitsABatchWithEveryHead) {
  const TrainingBatch batch = some_batch();
  const auto learner = new_learner(GetParam(), find_device("auto"));
  const Losses before = learner->measure(batch);
  for (int step = 0; step < 150; ++step) learner->step(batch, 0.01);
  const Losses after = learner->measure(batch);

  // No network can do better than the targets' own entropy.
  double entropy = 0;
  for (const Example& example : batch.examples) {
    for (const double chance : {example.value.white, example.value.draw, example.value.black})
      entropy -= chance > 0 ? chance * std::log(chance) / 16 : 0;
  }
  EXPECT_LT(after.policy, before.policy - 0.2);
  EXPECT_LT(after.value - entropy, (before.value - entropy) / 4);
  EXPECT_LT(after.auxiliary, before.auxiliary / 2);
}

TEST_P(EachFamily, GoesOnFromACheckpointAsIfItHadNeverStopped) {
  const Scratch scratch;
  const TrainingBatch batch = some_batch();
  const auto unbroken = new_learner(GetParam());
  for (int step = 0; step < 3; ++step) unbroken->step(batch, 0.01);
  write_checkpoint(scratch / "net.h5", {.rules = {},
                                        .weights = unbroken->weights(),
                                        .progress = {.steps = 3},
                                        .optimiser = unbroken->optimiser_state()});
  const auto resumed = make_learner(
      read_checkpoint(scratch / "net.h5", CheckpointPart::kEverything), {}, Device(), 1);

  unbroken->step(batch, 0.01);
  resumed->step(batch, 0.01);

  EXPECT_EQ(resumed->weights().tensors, unbroken->weights().tensors);
}

TEST_P(EachFamily, IsDistilledFromTheReleasedNetwork) {
  const Weights teacher = read_checkpoint(data_file("brainking-v1.h5")).weights;
  RunConfig config;
  config.network = GetParam();
  config.training.batch = 32;
  config.training.min_positions = 200;
  config.training.distil_positions = 3000;
  // How much of the teacher's policy lies on the moves that a network likes best.
  const auto agreement = [&](const Weights& weights) {
    const std::array networks{make_evaluator(brainking(), teacher, Device()),
                              make_evaluator(brainking(), weights, Device())};
    double sum = 0;
    for (const ShardGame& record : shard_of_games(brainking(), 20).games) {
      Game game(brainking());
      for (const Move played : record.moves) {
        std::array<Query, 2> queries;
        for (std::size_t i = 0; i < 2; ++i) {
          queries[i].ask(game, game.legal_moves());
          networks[i]->evaluate(std::array{&queries[i]});
        }
        const auto logits = std::span(queries[1].logits).first(queries[1].moves.size());
        double total = 0;
        for (std::size_t i = 0; i < logits.size(); ++i) total += std::exp(queries[0].logits[i]);
        sum +=
            std::exp(queries[0].logits[std::ranges::max_element(logits) - logits.begin()]) / total;
        game.play(played);
      }
    }
    return sum;
  };

  const Weights pupil = distil(teacher, config, Device(), 1);

  EXPECT_EQ(pupil.architecture, GetParam());
  EXPECT_GT(agreement(pupil), 2 * agreement(random_weights(GetParam(), config.seed)));
}

TEST(Learner, TheRateWarmsUpHoldsAndDecays) {
  TrainingOptions options;
  options.learning_rate = 1;
  options.warm_up_steps = 10;
  options.final_rate_share = 0.2;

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
  const auto learner = new_learner(conv_of(1, 16, 16));
  const ExhaustedMemory exhausted;

  EXPECT_THAT([&] { learner->step(batch, 0.01); },
              testing::ThrowsMessage<std::runtime_error>(
                  testing::HasSubstr("a batch of 16: lower training.batch")));
  EXPECT_THAT(
      [&] { new_learner(conv_of(1, 16, 16)); },
      testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("lower training.batch")));
}

}  // namespace
}  // namespace tablut
