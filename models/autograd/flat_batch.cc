#include "models/autograd/flat_batch.h"

#include <array>

#include "core/movement.h"
#include "core/random.h"
#include "core/symmetry.h"
#include "models/interface/outputs.h"
#include "models/interface/policy_map.h"

namespace tablut {

FlatBatch::FlatBatch(const Variant& variant, const TrainingBatch& batch, std::uint64_t seed)
    : forecasts(batch.examples.size() * kSquareCount * kForecastChannels) {
  for (const Example& example : batch.examples) {
    const std::int64_t row = std::ssize(situations);
    const Symmetry symmetry(static_cast<int>(mix(seed, row) % Symmetry::kCount));
    Position& position = situations.emplace_back(example.situation).position;
    position = symmetry(position);

    std::array<float, kPolicySlots> shares{};
    for (const auto& [move, share] : batch.policy(example))
      shares[policy_slot(symmetry(move))] = share;
    for (const Move move : generate_moves(variant, position)) {
      move_slots.push_back(row * kPolicySlots + policy_slot(move));
      move_shares.push_back(shares[policy_slot(move)]);
    }

    values.insert(values.end(),
                  {example.value.white, example.value.draw, example.value.black, example.length});
    const std::array<Bitboard, kForecastChannels> sets{
        Bitboard::of(example.king_end), example.future.black, example.future.white()};
    for (int channel = 0; channel < kForecastChannels; ++channel) {
      for (const Square square : sets[channel])
        forecasts[(row * kSquareCount + symmetry(square)) * kForecastChannels + channel] = 1;
    }
  }
}

}  // namespace tablut
