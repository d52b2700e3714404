#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <thread>

#include "core/base/builtin.h"
#include "models/checkpoint.h"
#include "models/conv/cuda_packing.h"
#include "models/conv/family.h"
#include "models/conv/shape.h"
#include "models/device.h"
#include "models/families.h"
#include "models/learners.h"
#include "models/table/kernels.h"
#include "models/table/search_network.h"
#include "tests/models/emulated_gpu.h"
#include "tests/models/specimens.h"
#include "tests/support/architectures.h"
#include "tests/support/games.h"
#include "tests/support/refusal.h"

namespace tablut {
namespace {

/// The largest differences allowed from plain inference, which docs/architecture.md states.
struct Tolerance {
  float chance;
  float logit;
};
constexpr Tolerance kSinglePrecision{.chance = 1e-4F, .logit = 1e-3F};
constexpr Tolerance kHalfPrecision{.chance = 0.02F, .logit = 0.1F};

void expect_agreement(Evaluator& fast, const Weights& weights, Tolerance tolerance,
                      const std::vector<std::size_t>& counts = {0, 1, 2, 3, 4, 7, 37}) {
  const auto plain = make_plain_evaluator(brainking(), weights, Device());
  float largest_logit = 0;
  for (const std::size_t count : counts) {
    const std::vector<Query> expected = answers(*plain, brainking(), count);
    const std::vector<Query> got = answers(fast, brainking(), count);
    for (std::size_t row = 0; row < count; ++row) {
      ASSERT_NEAR(got[row].chances.white, expected[row].chances.white, tolerance.chance);
      ASSERT_NEAR(got[row].chances.black, expected[row].chances.black, tolerance.chance);
      for (std::size_t i = 0; i < got[row].moves.size(); ++i) {
        largest_logit = std::max(largest_logit, std::abs(expected[row].logits[i]));
        // A float has about seven digits.
        ASSERT_NEAR(got[row].logits[i], expected[row].logits[i],
                    std::max(tolerance.logit, 1e-5F * largest_logit));
      }
    }
  }
  EXPECT_GT(largest_logit, 1) << "the outputs are too small for the tolerance to mean much";
}

/// It asks the family itself, since make_evaluator would put LibTorch in a wrong kernel's place.
void expect_fast_path_to_agree(Device device, Tolerance tolerance, int widest) {
  for (const Architecture& architecture :
       {conv_of(1, 16, 10), conv_of(3, 32, 64), conv_of(2, 48, 24), conv_of(6, 64, 128),
        conv_of(1, widest, 300)}) {
    const auto fast =
        conv_family().make_evaluator(brainking(), lively_weights(architecture, 1), device);
    expect_agreement(*fast, lively_weights(architecture, 1), tolerance);
    fast->load(lively_weights(architecture, 2));
    expect_agreement(*fast, lively_weights(architecture, 2), tolerance);
  }
}

TEST(Evaluator, TheCpuPathAgreesWithPlainLibTorch) {
  expect_fast_path_to_agree(Device(), kSinglePrecision, 208);
}

TEST(Evaluator, TheCudaPathAgreesWithPlainLibTorch) {
  const Device device = find_device("auto");
  if (!device.cuda) GTEST_SKIP() << "no GPU";
  // Two tiles of channels, which is the most that fits every card.
  expect_fast_path_to_agree(device, kHalfPrecision, 112);
}

TEST(Evaluator, TheCudaKernelAgreesWithPlainLibTorchWhenEmulated) {
  // Full and part-filled blocks; then two tiles of channels, with room for only one board.
  for (const auto& [architecture, count] :
       {std::pair(conv_of(2, 32, 41), 4UL), std::pair(conv_of(1, 80, 300), 1UL)}) {
    const Weights weights = lively_weights(architecture, 1);
    expect_agreement(*make_emulated_gpu(brainking(), weights, 80 << 10), weights, kHalfPrecision,
                     {count});
  }
}

TEST(Evaluator, TheKernelTakesTheWidthsThatTheManualGivesForEachCard) {
  for (const auto& [kibibytes, widest] :
       {std::pair(64UL, 128), std::pair(99UL, 256), std::pair(163UL, 384)}) {
    const std::size_t bytes = kibibytes << 10;
    EXPECT_LE(gpu::make_plan(conv_of(1, widest, 1024), bytes).shared_bytes(), bytes);
    if (widest == 384) continue;
    EXPECT_THAT([&] { gpu::make_plan(conv_of(1, widest + 16, 8), bytes); },
                refuses("network.channels"));
  }
}

TEST(Evaluator, ThreadsMayShareEvaluators) {
  const Device device = find_device("auto");
  const std::array weights{lively_weights(conv_of(3, 32, 64), 1),
                           lively_weights(conv_of(3, 32, 64), 2)};
  const std::array fast{make_evaluator(brainking(), weights[0], device),
                        make_evaluator(brainking(), weights[1], device)};
  std::vector<std::jthread> threads;
  threads.reserve(8);
  for (int i = 0; i < 8; ++i) {
    threads.emplace_back([&, i] {
      expect_agreement(*fast[i % 2], weights[i % 2],
                       device.cuda ? kHalfPrecision : kSinglePrecision);
      fast[i % 2]->load(weights[i % 2]);
    });
  }
}

TEST(Evaluator, TableWeightsThatIntegersCannotHoldStillGiveLibTorchsAnswers) {
  using Scales = std::map<std::string, float>;
  const Weights trained = shipped_network("brainking").value().weights;
  for (const Scales& scales :
       {Scales{{"value.weight", 1e4F}, {"value.out", 1e-4F}},
        Scales{{"value.weight", 1e-5F}, {"value.out", 1e5F}},
        Scales{{"value.weight", 0.002F}, {"value.bias", 0.002F}, {"value.out", 500.0F}},
        Scales{{"layer0.context", 15.0F}, {"value.out", 0.1F}},
        Scales{{"table.clock", 100.0F}, {"value.out", 0.1F}}}) {
    Weights weights = trained;
    for (const auto& [name, scale] : scales) {
      for (float& value : weights.tensors.at(name).values) value *= scale;
    }
    SCOPED_TRACE(testing::PrintToString(scales));
    const auto evaluator = make_evaluator(brainking(), trained, Device());
    evaluator->load(weights);
    expect_agreement(*evaluator, weights, {.chance = 1e-3F, .logit = 0.05F}, {37});
  }
}

TEST(Evaluator, TheShippedNetworkSearchesInItsQuickestFormUnderEveryPreset) {
  for (const Preset& preset : presets()) {
    const Variant variant(preset.rules);
    const table::SearchNetwork search(variant, shipped_network(preset.name).value().weights);
    EXPECT_TRUE(search.uses_integers()) << preset.name;
    EXPECT_EQ(search.uses_bytes(), table::byte_sums() != table::ByteSums::kNone) << preset.name;
  }
}

TEST(Evaluator, WeightsThatOverflowFloatsAreRefusedOnEveryPath) {
  for (const Architecture& architecture : {conv_of(1, 16, 8), table_of(16, 1)}) {
    Weights weights = lively_weights(architecture, 1);
    for (auto& [name, tensor] : weights.tensors) {
      if (name.starts_with("value.") || name.starts_with("policy.") || !is_trained(name)) continue;
      for (float& value : tensor.values) value *= 1e20F;
    }
    std::vector<std::shared_ptr<Evaluator>> paths{
        make_evaluator(brainking(), weights, Device()),
        make_evaluator(brainking(), weights, {.backend = Backend::kLibTorch})};
    if (architecture.family == "conv")
      paths.push_back(make_emulated_gpu(brainking(), weights, 80 << 10));
    for (const auto& path : paths) {
      EXPECT_THAT([&] { answers(*path, brainking(), 1); },
                  testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("not a number")));
    }
  }
}

TEST(Evaluator, FoldingBatchNormChangesNothing) {
  const Weights weights = lively_weights(conv_of(3, 32, 64), 1);

  expect_agreement(*make_plain_evaluator(brainking(), fold_batch_norm(weights), Device()), weights,
                   kSinglePrecision);
}

// A change to the planes or the layers would silently spoil every stored network.
TEST(Evaluator, AVersionOneCheckpointStillGivesItsAnswers) {
  const Checkpoint checkpoint = read_checkpoint(data_file("run-v1/checkpoints/step-000000200.h5"));
  const Game game = game_from(brainking(), "/3tt4/9/4t4/t2tK1t1T/1t1T1tT2/t3T3t/2T3t2/4t4/3tt4/ w");
  Query query;
  query.ask(game, game.legal_moves());

  make_evaluator(brainking(), checkpoint.weights, Device())->evaluate(std::array{&query});

  EXPECT_NEAR(query.chances.white, 0.35672, kSinglePrecision.chance);
  EXPECT_NEAR(query.logits[0], 0.06260, kSinglePrecision.logit);
  EXPECT_NEAR(query.logits[20], 0.08072, kSinglePrecision.logit);
}

TEST(Evaluator, AVersionTwoCheckpointStillGivesItsAnswers) {
  const Checkpoint checkpoint = read_checkpoint(data_file("run-v2/checkpoints/step-000000000.h5"));
  const Game game = game_from(brainking(), "/3tt4/9/4t4/t2tK1t1T/1t1T1tT2/t3T3t/2T3t2/4t4/3tt4/ w");
  Query query;
  query.ask(game, game.legal_moves());

  make_plain_evaluator(brainking(), checkpoint.weights, Device())->evaluate(std::array{&query});

  EXPECT_NEAR(query.chances.white, 0.31633, kSinglePrecision.chance);
  EXPECT_NEAR(query.logits[0], 6.66978, kSinglePrecision.logit);
  EXPECT_NEAR(query.logits[20], -1.69141, kSinglePrecision.logit);
}

}  // namespace
}  // namespace tablut
