#include "tools/experiments/guide/guide_training.h"

#include <algorithm>
#include <deque>

#include "core/base/crew.h"
#include "core/base/error.h"
#include "core/base/publish.h"
#include "core/base/stopwatch.h"
#include "mcts/solver/zones/guide.h"
#include "mcts/solver/zones/zone.h"
#include "models/checkpoint.h"
#include "models/families.h"
#include "models/learners.h"
#include "tools/experiments/guide/lessons.h"

namespace tablut {
namespace {

/// As a checkpoint's settings, it tells a guide from the networks that play.
constexpr const char* kGuideMark = "purpose = \"guide\"\n";

/// A cost that is out by 1 changes the chance little, so the value's loss must count for much.
constexpr LearnerOptions kLearning{
    .batch = 256, .weight_decay = 0.02, .value_weight = 30, .auxiliary_weight = 0};
constexpr double kGuideRate = 0.001;
constexpr int kGuideReuse = 2;
/// Positions between two looks at the new weights.
constexpr std::int64_t kRound = 8192;
constexpr std::int64_t kMostLessons = 1'500'000;
constexpr double kSecondsBetweenSaves = 120;

Checkpoint checkpoint_to_train(const Variant& variant, const GuideTraining& training) {
  if (!std::filesystem::exists(training.out)) {
    require_new_file(training.out);
    return {variant.rules(), training.first.weights, {}, {}, kGuideMark};
  }
  Checkpoint earlier = read_checkpoint(training.out);
  if (earlier.settings != kGuideMark || earlier.rules != variant.rules()) {
    throw InputError("{}: it exists, and is not a guide for {}", training.out.string(),
                     describe(variant.rules()));
  }
  return earlier;
}

TrainingBatch draw_lessons(const Variant& variant, const std::deque<Lesson>& lessons,
                           Random& random) {
  TrainingBatch batch;
  for (int i = 0; i < kLearning.batch; ++i) {
    const Lesson& lesson = lessons[random_index(random, lessons.size())];
    const float chance = chance_of_cost(lesson.cost);
    batch.examples.push_back({.variant = &variant,
                              .situation = {lesson.position, false, kGuidesQuietPlies, 0},
                              .value = {.white = chance, .draw = 0, .black = 1 - chance},
                              .future = lesson.position,
                              .king_end = lesson.position.king,
                              .policy_begin = static_cast<std::uint32_t>(batch.shares.size()),
                              .policy_size = static_cast<std::uint32_t>(lesson.policy.size())});
    batch.shares.insert(batch.shares.end(), lesson.policy.begin(), lesson.policy.end());
  }
  return batch;
}

/// One thread's walks in a round.
struct Walker {
  Random random;
  std::vector<Lesson> lessons;
  double start_costs = 0;
  int walks = 0;

  void walk(const Variant& variant, const GuideTraining& training, Evaluator& guide,
            std::int64_t positions) {
    lessons.clear();
    for (start_costs = walks = 0; std::ssize(lessons) < positions; ++walks) {
      std::vector<Lesson> line = walk_a_proof(variant, training.start, guide, random);
      start_costs += line.front().cost;
      // So few positions lie near the start that they would be learnt by heart.
      constexpr std::size_t kNearPlies = 3;
      constexpr double kKeptShare = 0.2;
      const bool trims = line.size() > kNearPlies && !with_probability(random, kKeptShare);
      std::ranges::move(std::span(line).subspan(trims ? kNearPlies : 0),
                        std::back_inserter(lessons));
    }
  }
};

}  // namespace

GuideProgress train_guide(const Variant& variant, const GuideTraining& training) {
  if (!allows_zones(variant.rules()))
    throw InputError("a guide is of no use under {}, which allow no zones",
                     describe(variant.rules()));
  Checkpoint checkpoint = checkpoint_to_train(variant, training);
  const auto learner = make_learner(checkpoint, kLearning, training.device, training.threads);
  const auto guide = make_evaluator(variant, checkpoint.weights, training.device);
  GuideProgress progress{.positions = std::llround(checkpoint.progress.positions_used)};
  bool own = std::filesystem::exists(training.out);
  const auto save = [&] {
    checkpoint.weights = learner->weights();
    checkpoint.progress.positions_used = static_cast<double>(progress.positions);
    write_checkpoint(training.out, checkpoint, Precision::kSingle,
                     std::exchange(own, true) ? Existing::kReplace : Existing::kKeep);
  };

  std::vector<Walker> walkers(training.threads);
  for (std::size_t i = 0; i < walkers.size(); ++i)
    walkers[i].random.seed(mix(mix(training.seed, progress.positions), i));
  Crew crew(training.threads);
  std::deque<Lesson> lessons;
  Stopwatch since_save;
  for (std::int64_t steps = 0;
       progress.positions < training.positions && training.watch(progress);) {
    const std::int64_t wanted = std::min(kRound, training.positions - progress.positions);
    crew.run([&](int member) {
      walkers[member].walk(variant, training, *guide, wanted / crew.size() + 1);
    });
    progress.start_cost = walkers.front().start_costs / walkers.front().walks;
    for (Walker& walker : walkers) {
      progress.positions += std::ssize(walker.lessons);
      std::ranges::move(walker.lessons, std::back_inserter(lessons));
    }
    // Costs rise as they are worked back from the ends of the lines, so old lessons go stale.
    const std::int64_t window = std::min(kMostLessons, 2 * kRound + progress.positions / 5);
    if (std::ssize(lessons) > window) lessons.erase(lessons.begin(), lessons.end() - window);

    constexpr double kWarmUpSteps = 100;
    const double left = 1 - std::min(1.0, static_cast<double>(progress.positions) /
                                              static_cast<double>(training.positions));
    for (std::int64_t due = kGuideReuse * wanted; due > 0; due -= kLearning.batch) {
      const double share =
          std::min({1.0, static_cast<double>(++steps) / kWarmUpSteps, 0.05 + 2 * left});
      learner->step(draw_lessons(variant, lessons, walkers.front().random), kGuideRate * share);
    }
    guide->load(learner->weights());
    if (since_save.lap(kSecondsBetweenSaves)) save();
  }
  save();
  return progress;
}

}  // namespace tablut
