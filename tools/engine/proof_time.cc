#include "tools/engine/proof_time.h"

#include <algorithm>
#include <mutex>
#include <numeric>
#include <vector>

#include "core/base/crew.h"
#include "core/base/stopwatch.h"
#include "mcts/solver/budget.h"
#include "mcts/solver/estimate.h"

namespace tablut {

ProofTime estimate_proof_time(const Game& game, const Guide& guide, int threads, std::uint64_t seed,
                              const std::function<bool()>& keep_going) {
  constexpr int kMostSamples = 10'000;
  ProofTime estimate;
  std::vector<double> works;
  double seconds = 0;
  std::int64_t all_spent = 1;
  std::mutex mutex;
  Crew(threads).run([&](int member) {
    Random random(mix(seed, member));
    try {
      for (bool wanted = true; wanted && keep_going();) {
        const Stopwatch clock;
        std::int64_t spent = 0;
        const std::optional<double> work = sample_work(game, guide, random, keep_going, spent);
        const std::scoped_lock lock(mutex);
        seconds += clock.seconds();
        all_spent += spent;
        if (work) works.push_back(*work);
        wanted = ++estimate.samples < kMostSamples;
      }
    } catch (const Budget::Spent&) {
      return;
    }
  });
  estimate.failures = estimate.samples - static_cast<int>(works.size());
  if (std::ssize(works) <= estimate.failures) return estimate;
  const double seconds_for_work = seconds / static_cast<double>(all_spent);
  std::ranges::sort(works);
  estimate.seconds = seconds_for_work * std::reduce(works.begin(), works.end()) /
                     static_cast<double>(works.size());
  estimate.median_seconds = seconds_for_work * works[works.size() / 2];
  return estimate;
}

}  // namespace tablut
