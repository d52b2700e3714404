#include "models/torch/flat_batch.h"

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include "core/base/random.h"
#include "core/base/share_out.h"
#include "core/movement.h"
#include "core/symmetry.h"
#include "models/interface/outputs.h"
#include "models/interface/policy_map.h"

namespace tablut {
namespace {

/// Where each symmetry takes each square. A batch turns some 250 squares for each row.
constexpr auto kImages = [] {
  std::array<std::array<std::uint8_t, kSquareCount>, Symmetry::kCount> images{};
  for (int index = 0; index < Symmetry::kCount; ++index) {
    for (const Square square : Bitboard::all()) images[index][square] = Symmetry(index)(square);
  }
  return images;
}();

int symmetry_of_row(std::uint64_t seed, std::size_t row) {
  return static_cast<int>(mix(seed, row) % Symmetry::kCount);
}

}  // namespace

FlatBatch::FlatBatch(const TrainingBatch& batch, std::uint64_t seed, Crew& crew)
    : situations(batch.examples.size()),
      values(batch.examples.size() * kValueOutputs),
      forecasts(batch.examples.size() * kSquareCount * kForecastChannels) {
  const std::size_t rows = batch.examples.size();
  // NOLINTNEXTLINE(*-avoid-c-arrays): a vector would clear them.
  const auto moves = std::make_unique_for_overwrite<MoveList[]>(rows);
  share_out(crew, rows, kLeastRows, [&](std::size_t first, std::size_t end) {
    for (std::size_t row = first; row < end; ++row) {
      write_row(row, batch.examples[row], symmetry_of_row(seed, row));
      moves[row] = generate_moves(*batch.examples[row].variant, situations[row].position);
    }
  });

  std::vector<std::size_t> starts{0};
  for (std::size_t row = 0; row < rows; ++row) starts.push_back(starts.back() + moves[row].size());
  move_slots.resize(starts.back());
  move_shares.resize(starts.back());
  share_out(crew, rows, kLeastRows, [&](std::size_t first, std::size_t end) {
    // Each row takes out what it has put in, so they need clearing only once.
    std::array<float, kPolicySlots> shares{};
    for (std::size_t row = first; row < end; ++row) {
      const auto& image = kImages[symmetry_of_row(seed, row)];
      for (const auto& [move, share] : batch.policy(batch.examples[row]))
        shares[policy_slot({image[move.from()], image[move.to()]})] = share;
      for (std::size_t place = starts[row]; const Move move : moves[row]) {
        const int slot = policy_slot(move);
        move_slots[place] = static_cast<std::int64_t>(row * kPolicySlots + slot);
        move_shares[place++] = std::exchange(shares[slot], 0);
      }
    }
  });
}

void FlatBatch::write_row(std::size_t row, const Example& example, int symmetry) {
  situations[row] = example.situation;
  situations[row].position = Symmetry(symmetry)(example.situation.position);
  std::ranges::copy(
      std::array{example.value.white, example.value.draw, example.value.black, example.length},
      &values[row * kValueOutputs]);
  const std::array<Bitboard, kForecastChannels> sets{Bitboard::of(example.king_end),
                                                     example.future.black, example.future.white()};
  for (int channel = 0; channel < kForecastChannels; ++channel) {
    for (const Square square : sets[channel])
      forecasts[(row * kSquareCount + kImages[symmetry][square]) * kForecastChannels + channel] = 1;
  }
}

}  // namespace tablut
