#include <gmock/gmock.h>
#include <hwy/targets.h>

#include <algorithm>
#include <cmath>

#include "models/families.h"
#include "models/learners.h"
#include "models/table/search_network.h"
#include "tests/models/specimens.h"
#include "tests/support/architectures.h"
#include "tests/support/games.h"

namespace tablut {
namespace {

/// Calls `check` for every width, on each instruction set that this processor has, each time under
/// other rules.
template <typename Check>
void for_every_kernel(const Check& check) {
  Random random(1);
  const std::int64_t supported = hwy::SupportedTargets();
  for (const std::int64_t target : {HWY_AVX3, HWY_AVX2, HWY_STATIC_TARGET}) {
    if ((supported & target) == 0) continue;
    hwy::SetSupportedTargetsForTest(target);
    for (const Architecture& architecture :
         {table_of(16, 3), table_of(32, 2), table_of(48, 1), table_of(64, 1), table_of(16, 1, 2)}) {
      SCOPED_TRACE(std::string(hwy::TargetName(target)) + ", " + describe(architecture));
      check(Variant(random_rules(random)), lively_weights(architecture, 1));
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(TableKernels, InIntegersGiveLibTorchsOutputs) {
  for_every_kernel([](const Variant& variant, Weights weights) {
    // At full strength, three random layers magnify the rounding far more than trained ones do.
    for (auto& [name, tensor] : weights.tensors) {
      if (!name.starts_with("layer")) continue;
      for (float& value : tensor.values) value *= 0.7F;
    }
    ASSERT_TRUE(table::SearchNetwork(variant, weights).uses_integers());
    const auto expected = answers(*make_plain_evaluator(variant, weights, Device()), variant, 30);
    const auto got = answers(*make_evaluator(variant, weights, Device()), variant, 30);
    float largest_logit = 0;
    float largest_error = 0;
    for (std::size_t row = 0; row < got.size(); ++row) {
      ASSERT_NEAR(got[row].chances.white, expected[row].chances.white, 0.02);
      ASSERT_NEAR(got[row].chances.black, expected[row].chances.black, 0.02);
      for (std::size_t i = 0; i < got[row].moves.size(); ++i) {
        largest_error =
            std::max(largest_error, std::abs(got[row].logits[i] - expected[row].logits[i]));
        largest_logit = std::max(largest_logit, std::abs(expected[row].logits[i]));
      }
    }
    EXPECT_LT(largest_error, 0.05 * largest_logit);
  });
}

// After one step, the first moments are a tenth of the gradient.
TEST(TableKernels, GiveAutogradsLossesAndGradients) {
  for_every_kernel([](const Variant& variant, const Weights& weights) {
    TrainingBatch batch = random_batch(variant, 12, 1);
    // One batch may hold several rule sets. These change no move.
    Rules rules = variant.rules();
    rules.max_plies = 40;
    rules.max_quiet_plies = 100;
    const Variant limited(rules);
    for (Example& example : std::span(batch.examples).first(6)) example.variant = &limited;
    const auto plain = make_plain_learner(checkpoint_of(variant, weights), {}, Device(), 1);
    const auto tuned = make_learner(checkpoint_of(variant, weights), {}, Device(), 1);
    plain->step(batch, 0.01);
    tuned->step(batch, 0.01);

    const Losses expected = plain->take_training_losses();
    const Losses got = tuned->take_training_losses();
    EXPECT_NEAR(got.policy, expected.policy, 1e-4);
    EXPECT_NEAR(got.value, expected.value, 1e-4);
    EXPECT_NEAR(got.total, expected.total, 1e-4);
    const NamedTensors moments = plain->optimiser_state().first_moments;
    expect_near(tuned->optimiser_state().first_moments, moments, 1e-6F);
    for (const auto& [name, tensor] : moments)
      EXPECT_GT(std::ranges::max(tensor.values), 1e-5) << name;
  });
}

TEST(TableKernels, TakeAutogradsStepsOnAnyDevice) {
  const Checkpoint start = checkpoint_of(brainking(), lively_weights(table_of(32, 2), 1));
  const LearnerOptions options{.weight_decay = 0.5, .mixed_precision = false};
  const auto plain = make_plain_learner(start, options, find_device("auto"), 1);
  const auto tuned = make_learner(start, options, Device(), 2);
  for (int step = 0; step < 5; ++step) {
    const TrainingBatch batch = random_batch(brainking(), 16, step);
    plain->step(batch, 0.004);
    tuned->step(batch, 0.004);
  }

  expect_near(tuned->weights().tensors, plain->weights().tensors, 2e-4F);
  EXPECT_NE(tuned->weights().tensors, start.weights.tensors);
}

}  // namespace
}  // namespace tablut
