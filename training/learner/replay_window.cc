#include "training/learner/replay_window.h"

#include <algorithm>
#include <cmath>

#include "core/movement.h"
#include "models/policy_map.h"
#include "models/weights.h"
#include "training/data/shard.h"

namespace tablut {
namespace {

/// The network forecasts where the pieces will stand this many plies on.
constexpr int kForecastPlies = 8;

}  // namespace

void ReplayOptions::declare(Settings& settings) {
  settings.number("first_window", first_window, {100, 1'000'000'000},
                  "Up to this many positions, the window holds them all.");
  settings.number("growth", growth, {0.1, 1.0},
                  "After that it grows with this power of the positions played.");
  settings.number("memory_mb", memory_mb, {1, 1'000'000}, "The most memory that it may take.");
  settings.number("held_every", held_every, {2, 10'000},
                  "One game in this many is held out for validation.");
  settings.number("outcome_weight", outcome_weight, {0.0, 1.0},
                  "TD(lambda): 1 learns values from results alone, 0 from each search alone.");
}

std::int64_t ReplayOptions::window_size(std::int64_t total) const {
  if (total <= first_window) return total;
  constexpr double kFirstSlope = 0.4;
  const double scaled = std::pow(static_cast<double>(total) / first_window, growth);
  return std::llround(first_window * (1 + kFirstSlope * (scaled - 1) / growth));
}

void ReplayWindow::add(const GameRecord& record) {
  Game game(variant_);
  for (const Move move : std::span(record.moves).first(record.opening_plies())) game.play(move);
  int plies_left = static_cast<int>(record.decisions.size());
  for (const Decision& decision : record.decisions) {
    samples_.push_back(
        {.position = game.position(),
         .value = decision.chances,
         .plies_left = static_cast<std::uint16_t>(plies_left),
         .policy_size = static_cast<std::uint8_t>(decision.policy.size()),
         .future = static_cast<std::uint8_t>(std::min(kForecastPlies, plies_left - 1)),
         .policy_begin = shares_dropped_ + shares_.size(),
         .king_end = 0,
         .repeated = game.repeated()});
    for (const auto& [move, share] : decision.policy) {
      shares_.push_back({move, static_cast<std::uint16_t>(std::lround(share * kShareParts))});
    }
    game.play(decision.move);
    --plies_left;
  }

  Chances later = Chances::certain(record.outcome.result);
  std::for_each_n(samples_.rbegin(), record.decisions.size(), [&](Sample& sample) {
    later = sample.value = sample.value.blended(later, outcome_weight_);
    sample.king_end = static_cast<std::uint8_t>(game.position().king);
  });
}

std::size_t ReplayWindow::bytes() const {
  return samples_.size() * sizeof(Sample) + shares_.size() * sizeof(Share);
}

void ReplayWindow::shrink_to(std::int64_t positions, std::size_t max_bytes) {
  while (size() > positions || bytes() > max_bytes) {
    shares_.erase(shares_.begin(), shares_.begin() + samples_.front().policy_size);
    shares_dropped_ += samples_.front().policy_size;
    samples_.pop_front();
  }
}

TrainingBatch ReplayWindow::draw(std::size_t count, Random& random) const {
  TrainingBatch batch;
  for (std::size_t row = 0; row < count; ++row) {
    const std::size_t index = random_index(random, samples_.size());
    add_row(index, random_element(random, Symmetry::all()), batch);
  }
  return batch;
}

void ReplayWindow::add_row(std::size_t index, Symmetry symmetry, TrainingBatch& batch) const {
  const Sample& sample = samples_[index];
  const Position position = symmetry(sample.position);
  const std::int64_t row_start = std::ssize(batch.planes) * kPolicySlots;
  batch.planes.push_back(encode_planes(variant_, position, sample.repeated));

  std::array<std::uint16_t, kPolicySlots> parts{};
  for (std::size_t i = 0; i < sample.policy_size; ++i) {
    const Share& share = shares_[sample.policy_begin - shares_dropped_ + i];
    parts[policy_slot(symmetry(share.move))] = share.parts;
  }
  for (const Move move : generate_moves(variant_, position)) {
    const int slot = policy_slot(move);
    batch.move_slots.push_back(row_start + slot);
    batch.move_shares.push_back(static_cast<float>(parts[slot]) / kShareParts);
  }

  constexpr float kTypicalPliesLeft = 20;
  batch.values.insert(batch.values.end(),
                      {sample.value.white, sample.value.draw, sample.value.black,
                       std::log(static_cast<float>(sample.plies_left) / kTypicalPliesLeft)});

  constexpr std::size_t kRow = std::size_t{kSquareCount} * kForecastChannels;
  batch.forecasts.resize(batch.forecasts.size() + kRow);
  const std::span forecast = std::span(batch.forecasts).last(kRow);
  const Position& future = samples_[index + sample.future].position;
  const std::array<Bitboard, kForecastChannels> sets{Bitboard::of(sample.king_end), future.black,
                                                     future.white()};
  for (int channel = 0; channel < kForecastChannels; ++channel) {
    for (const Square square : sets[channel]) {
      forecast[symmetry(square) * kForecastChannels + channel] = 1;
    }
  }
}

}  // namespace tablut
