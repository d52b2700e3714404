#include "tools/experiments/balance/subject.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

#include "core/base/random.h"
#include "training/data/run_checkpoints.h"

namespace tablut {

const Checkpoint* Subject::stage(double share) const {
  const auto found = std::ranges::find(stages, share, &Stage::share);
  return found == stages.end() ? nullptr : &found->checkpoint;
}

Subject subject_of(const RunDirectory& run, int seed) {
  Checkpoint last = read_latest_checkpoint(run);
  const std::vector<std::int64_t> kept = run.lasting_steps();
  Subject subject{.seed = seed, .stages = {}};
  for (const double share : kEarlierShares) {
    const double aim = share * static_cast<double>(last.progress.steps);
    const auto miss = [&](std::int64_t steps) { return std::abs(std::log(steps / aim)); };
    const std::int64_t nearest = std::ranges::min(kept, {}, miss);
    // Within half the gap between shares, so that no checkpoint stands for two.
    if (!(miss(nearest) < std::numbers::ln2 / 2)) continue;
    if (std::optional<Checkpoint> earlier = try_checkpoint(run, nearest))
      subject.stages.push_back({share, std::move(*earlier)});
  }
  subject.stages.push_back({1, std::move(last)});
  return subject;
}

Subject subject_named(const std::string& model, const Warn& warn) {
  if (names_a_run(model)) return subject_of(RunDirectory(model, warn), 0);
  return {0, {{1, read_model(model)}}};
}

std::uint64_t digest_of(const Weights& weights) {
  std::uint64_t digest = 0;
  for (const auto& [name, tensor] : weights.tensors) {
    for (const float value : tensor.values)
      digest = mix(digest, std::bit_cast<std::uint32_t>(value));
  }
  return digest;
}

}  // namespace tablut
