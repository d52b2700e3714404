#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <span>

#include "core/base/crew.h"
#include "core/base/random.h"
#include "core/variant.h"
#include "models/interface/training_batch.h"
#include "training/data/shard_game.h"
#include "training/learner/tape.h"

namespace tablut {

/// The newest positions, with their training targets.
class ReplayWindow {
 public:
  /// `outcome_weight` is the lambda of TD(lambda): at 1 the value target is the game's result.
  explicit ReplayWindow(double outcome_weight)
      : outcome_weight_(static_cast<float>(outcome_weight)) {}

  void add(const ShardGame& record);
  /// Drops the oldest positions until both limits hold.
  void shrink_to(std::int64_t positions, std::size_t max_bytes);

  [[nodiscard]] std::int64_t size() const { return static_cast<std::int64_t>(samples_.size()); }
  [[nodiscard]] std::size_t bytes() const;

  /// `count` positions, drawn with replacement. Their variants last until the window shrinks.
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
    std::uint64_t policy_begin : 48;
    std::uint16_t plies : 16;
    Chances value;
    std::uint32_t rule_set;  ///< Counted from the first that the window ever held.
    std::uint16_t plies_left;
    std::uint16_t quiet_plies;
    std::uint8_t policy_size;
    std::uint8_t king;
    std::uint8_t king_end;
    Side mover : 1;
    bool repeated : 1;

    [[nodiscard]] Board board() const { return {black, guards, king}; }
  };
  static_assert(sizeof(Sample) == 64);

  struct RuleSet {
    Variant variant;
    std::uint64_t end = 0;  ///< Its samples lie before this place.
  };

  /// The index of a recent rule set that has these rules, or of a new one.
  std::size_t rule_set_of(const Rules& rules);

  /// Fills in the examples, and replaces each sample's place with that of its policy.
  void read_samples(std::span<std::uint64_t> places, Example* examples) const;
  void read_policies(std::span<const std::uint64_t> places, const Example* examples,
                     MoveShare* shares) const;

  float outcome_weight_;
  std::deque<RuleSet> rule_sets_;
  std::uint32_t rule_sets_dropped_ = 0;
  Tape<Sample> samples_;
  Tape<Share, kMaxMoves> shares_;
};

}  // namespace tablut
