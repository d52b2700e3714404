#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include "core/variant.h"
#include "mcts/caching_evaluator.h"
#include "models/families.h"
#include "training/selfplay/starts.h"

namespace tablut {

/// A rule set, with a run's networks made ready for it. Threads may share it.
struct Venue {
  /// `fixed` is null unless only one side learns.
  Venue(const Rules& rules, const Weights& weights, const Weights* fixed, Device device)
      : variant(rules),
        network(make_evaluator(variant, weights, device)),
        fixed_network(fixed == nullptr ? nullptr : make_evaluator(variant, *fixed, device)) {}

  Variant variant;
  std::unique_ptr<NetworkEvaluator> network;
  std::unique_ptr<NetworkEvaluator> fixed_network;
};

/// What one thread's games at a venue have in common.
struct Sitting {
  Sitting(std::shared_ptr<Venue> place, std::size_t cache_slots, const StartOptions& options)
      : venue(std::move(place)),
        cache(*venue->network, cache_slots),
        starts(venue->variant, cache, options) {
    if (venue->fixed_network) fixed_cache.emplace(*venue->fixed_network, cache_slots);
  }

  /// The positions that the networks have judged since the last call.
  std::int64_t take_evaluations() {
    const std::int64_t misses = cache.misses() + (fixed_cache ? fixed_cache->misses() : 0);
    return misses - std::exchange(reported_misses, misses);
  }

  std::shared_ptr<Venue> venue;
  CachingEvaluator cache;
  std::optional<CachingEvaluator> fixed_cache;
  StartSampler starts;
  /// The steps of the network that it plays with.
  std::int64_t checkpoint = 0;
  /// The players that refer to it, and whether more may come.
  int seats = 0;
  bool is_open = true;
  std::int64_t reported_misses = 0;
};

}  // namespace tablut
