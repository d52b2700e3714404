#include "models/gpu_check.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "models/interface/launch.h"
#include "models/probes.h"

namespace tablut {
namespace {

/// Unlike std::max, it keeps a NaN, which then fails every comparison with a limit.
double worse(double a, double b) { return std::isnan(a) || a > b ? a : b; }

/// `judge` fills in the check, unless it throws.
template <typename Judge>
GpuCheck attempt(std::string path, const Judge& judge) {
  GpuCheck check{.path = std::move(path), .passed = false, .finding = {}};
  try {
    judge(check);
  } catch (const std::exception& error) {
    // LibTorch's messages go on with a stack trace.
    const std::string_view message = error.what();
    check.finding = trimmed(message.substr(0, message.find('\n')));
  }
  return check;
}

std::vector<Query> answers_of(Evaluator& evaluator, const Variant& variant) {
  // The kernel takes up to three boards to a block, so the last block is only partly filled.
  constexpr std::size_t kPositions = 7;
  std::vector<Query> queries = random_queries(variant, kPositions, /*spacing=*/7);
  std::vector<Query*> batch(queries.size());
  std::ranges::transform(queries, batch.begin(), [](Query& query) { return &query; });
  evaluator.evaluate(batch);
  return queries;
}

/// Few positions, many times over, with one result: so a step on the wrong batch cannot pass.
TrainingBatch lesson_from(const Variant& variant, std::span<const Query> queries, int rows,
                          Result result) {
  TrainingBatch batch;
  for (int row = 0; row < rows; ++row) {
    const Query& query = queries[row % queries.size()];
    batch.examples.push_back({.variant = &variant,
                              .situation = Situation::of(query),
                              .value = Chances::certain(result),
                              .length = result == Result::kWhite ? 1.0F : -1.0F,
                              .future = static_cast<const Board&>(query.position),
                              .king_end = query.position.king,
                              .policy_begin = static_cast<std::uint32_t>(row),
                              .policy_size = 1});
    batch.shares.push_back({query.moves[0], 1});
  }
  return batch;
}

/// What the steps did. Each part is compared as a whole, since single values may be mostly noise.
struct StepEffects {
  std::vector<double> losses;
  std::vector<double> gradients;
  std::vector<double> weight_changes;
  std::vector<double> statistic_changes;
};

StepEffects effects_of_steps(Learner& learner, const Variant& variant, int rows) {
  constexpr std::size_t kEarlierSteps = kStepsBeforeGraph + 1;
  constexpr std::size_t kDistinct = 16;
  const std::vector<Query> queries = random_queries(variant, (kEarlierSteps + 1) * kDistinct);
  const auto lesson = [&](std::size_t step, Result result) {
    return lesson_from(variant, std::span(queries).subspan(step * kDistinct, kDistinct), rows,
                       result);
  };
  for (std::size_t step = 0; step < kEarlierSteps; ++step)
    learner.step(lesson(step, Result::kBlack), /*learning_rate=*/0);
  learner.take_training_losses();
  const Weights before = learner.weights();
  learner.step(lesson(kEarlierSteps, Result::kWhite), /*learning_rate=*/0.01);

  StepEffects effects;
  const Losses losses = learner.take_training_losses();
  effects.losses = {losses.policy, losses.value, losses.auxiliary};
  for (const auto& [name, tensor] : learner.optimiser_state().first_moments)
    effects.gradients.insert(effects.gradients.end(), tensor.values.begin(), tensor.values.end());
  for (const auto& [name, tensor] : learner.weights().tensors) {
    std::vector<double>& changes =
        is_trained(name) ? effects.weight_changes : effects.statistic_changes;
    std::ranges::transform(tensor.values, before.tensors.at(name).values,
                           std::back_inserter(changes), std::minus<>());
  }
  return effects;
}

/// The length of the difference, over that of `expected`.
double relative_distance(const std::vector<double>& got, const std::vector<double>& expected) {
  double errors = 0;
  double squares = 0;
  for (std::size_t i = 0; i < expected.size(); ++i) {
    errors += std::pow(got.at(i) - expected[i], 2);
    squares += std::pow(expected[i], 2);
  }
  return errors == 0 ? 0 : std::sqrt(errors / squares);
}

}  // namespace

std::string describe(const GpuCheck& check) {
  return fmt::format("the {} {} its check: {}", check.path, check.passed ? "passed" : "failed",
                     check.finding);
}

GpuCheck check_answers(std::string path, const Variant& variant, Evaluator& reference,
                       const std::function<std::shared_ptr<Evaluator>()>& make_candidate) {
  const std::vector<Query> expected = answers_of(reference, variant);
  return attempt(std::move(path), [&](GpuCheck& check) {
    const std::vector<Query> got = answers_of(*make_candidate(), variant);
    double chance_error = 0;
    double logit_error = 0;
    double largest_logit = 0;
    for (std::size_t row = 0; row < got.size(); ++row) {
      for (const auto side : {&Chances::white, &Chances::draw, &Chances::black}) {
        chance_error =
            worse(chance_error, std::abs(got[row].chances.*side - expected[row].chances.*side));
      }
      for (std::size_t i = 0; i < got[row].moves.size(); ++i) {
        logit_error = worse(logit_error, std::abs(got[row].logits[i] - expected[row].logits[i]));
        largest_logit = worse(largest_logit, std::abs(expected[row].logits[i]));
      }
    }
    constexpr double kChanceLimit = 0.02;
    // Half precision's error grows with the numbers, and a deep network's are large.
    const double logit_limit = std::max(0.1, largest_logit / 100);
    check.passed = chance_error <= kChanceLimit && logit_error <= logit_limit;
    check.finding = fmt::format(
        "chances differ from LibTorch's by {:.2g} (limit {}), and logits by {:.2g} (limit {:.2g})",
        chance_error, kChanceLimit, logit_error, logit_limit);
  });
}

GpuCheck check_steps(std::string path, const Variant& variant, int batch,
                     const LearnerSource& make_reference, const LearnerSource& make_candidate) {
  const StepEffects expected = effects_of_steps(*make_reference(), variant, batch);
  return attempt(std::move(path), [&](GpuCheck& check) {
    const StepEffects got = effects_of_steps(*make_candidate(), variant, batch);
    double distance = 0;
    for (const auto part : {&StepEffects::losses, &StepEffects::gradients,
                            &StepEffects::weight_changes, &StepEffects::statistic_changes})
      distance = worse(distance, relative_distance(got.*part, expected.*part));
    // The kernels are the same, but some add up in no fixed order, and in bfloat16.
    constexpr double kLimit = 0.1;
    check.passed = distance <= kLimit;
    check.finding = fmt::format("its step differs from a plain one by {:.2f}% (limit {:.0f}%)",
                                100 * distance, 100 * kLimit);
  });
}

}  // namespace tablut
