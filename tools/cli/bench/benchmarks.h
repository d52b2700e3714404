#pragma once

#include <cstddef>

#include "core/variant.h"
#include "mcts/evaluator.h"
#include "models/interface/device.h"
#include "training/config/run_config.h"

// Each works for about `seconds`, after any warming up, and returns how much it did in a second.
namespace tablut {

/// The baseline of whatever a network does.
inline Device through_libtorch(Device device) {
  device.backend = Backend::kLibTorch;
  return device;
}

/// Sequences counted on one core: by perft, or by playing each one's last move in a Game.
double perft_speed(const Variant& variant, double seconds);
double played_perft_speed(const Variant& variant, double seconds);

/// Leaves on one core, with an evaluator that costs nothing.
double gumbel_speed(const Variant& variant, const RunConfig& config, double seconds);
double puct_speed(const Variant& variant, double seconds);

/// Evaluations by `threads` threads, each of which keeps two batches of real positions going.
double network_speed(const Variant& variant, Evaluator& evaluator, std::size_t batch, int threads,
                     double seconds);

/// Network evaluations in real self-play with a new network, cache hits not counted.
double self_play_speed(const RunConfig& config, Device device, int threads, double seconds);

/// Positions trained on, the making of batches included.
double training_speed(const RunConfig& config, Device device, int threads, double seconds);

}  // namespace tablut
