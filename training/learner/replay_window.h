#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "core/base/crew.h"
#include "core/base/random.h"
#include "core/variant.h"
#include "models/interface/training_batch.h"
#include "training/data/shard_game.h"
#include "training/learner/tape.h"

namespace tablut {

/// The newest positions, with their training targets. The variant must outlive it.
class ReplayWindow {
 public:
  /// `outcome_weight` is the lambda of TD(lambda): at 1 the value target is the game's result.
  ReplayWindow(const Variant& variant, double outcome_weight)
      : variant_(variant), outcome_weight_(static_cast<float>(outcome_weight)) {}

  void add(const ShardGame& record);
  /// Drops the oldest positions until both limits hold.
  void shrink_to(std::int64_t positions, std::size_t max_bytes);

  [[nodiscard]] std::int64_t size() const { return static_cast<std::int64_t>(samples_.size()); }
  [[nodiscard]] std::size_t bytes() const;

  /// `count` positions, drawn with replacement.
  [[nodiscard]] TrainingBatch draw(std::size_t count, Random& random) const;
  /// The same positions, with a crew to share the work.
  [[nodiscard]] TrainingBatch draw(std::size_t count, Random& random, Crew& crew) const;

  /// What a position takes before its policy.
  static constexpr std::int64_t min_position_bytes() { return sizeof(Sample); }

 private:
  struct Share {
    Move move;
    std::uint16_t parts;
  };

  /// One cache line.
  struct alignas(64) Sample {
    Bitboard black;
    Bitboard guards;
    std::uint64_t policy_begin;
    Chances value;
    std::uint16_t plies_left;
    std::uint16_t quiet_plies;
    std::uint8_t policy_size;
    std::uint8_t king;
    std::uint8_t king_end;
    Side mover;
    bool repeated;

    [[nodiscard]] Board board() const { return {black, guards, king}; }
  };
  static_assert(sizeof(Sample) == 64);

  /// Fills in the examples, and replaces each sample's place with that of its policy.
  void read_samples(std::span<std::uint64_t> places, Example* examples) const;
  void read_policies(std::span<const std::uint64_t> places, const Example* examples,
                     MoveShare* shares) const;

  const Variant& variant_;
  float outcome_weight_;
  Tape<Sample> samples_;
  Tape<Share, kMaxMoves> shares_;
};

}  // namespace tablut
