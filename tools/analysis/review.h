#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "tools/analysis/analyzer.h"

// A game is reviewed from its end. In each position, every move but the played one is searched.
// The played move is worth what the next position is, which has been searched in the same way. So
// hindsight counts, and each swing in the chances is some move's loss. People slip, so the chances
// are not sharpened.
namespace tablut {

/// For each position.
inline constexpr std::uint32_t kReviewVisits = 1600;

enum class Fault : std::uint8_t { kInaccuracy, kMistake, kBlunder };
inline constexpr std::array<std::string_view, 3> kFaultNames{"inaccuracy", "mistake", "blunder"};
/// The least loss of each fault.
inline constexpr std::array kFaultLosses{0.05F, 0.10F, 0.20F};

constexpr std::string_view name_of(Fault fault) {
  return kFaultNames[static_cast<std::size_t>(fault)];
}

/// A move, what it is worth, and best play beginning with it. The proof's plies count the move.
struct Choice : Verdict {
  std::vector<Move> line;

  [[nodiscard]] Move move() const { return line.front(); }
};

struct MoveReview {
  int ply;  ///< 1 for the game's first move.
  Side mover;
  Choice played;
  Choice best;  ///< The played move, unless another is better.

  /// The score that the mover gave away, from 0 to 1.
  [[nodiscard]] float loss() const;
  /// 1 for a move that loses nothing, and half as much for every 0.15 of loss.
  [[nodiscard]] float accuracy() const;
  /// How much it lengthened the odds against the mover, as a natural logarithm.
  [[nodiscard]] float lost_log_odds() const;
  /// Whether it throws away a proven win, or walks into a proven loss that was not yet certain.
  [[nodiscard]] bool changes_proof() const;
  /// By the loss, but at least a mistake if it changes a proof.
  [[nodiscard]] std::optional<Fault> fault() const;
};

struct SideSummary {
  float average_loss = 0;
  std::array<int, kFaultNames.size()> faults{};
  /// The plies of up to three moves that most lengthened the odds against the side, worst first.
  /// Unlike the loss, odds tell moves apart in a lopsided game.
  std::vector<int> worst;
  int moves = 0;
  float accuracy = 0;  ///< The mean of those moves'.
};

struct Review {
  /// In the game's order. Until it is complete, these are only the game's last moves.
  std::deque<MoveReview> moves;
  bool complete = false;

  [[nodiscard]] SideSummary summary(Side side) const;
  /// The worst fault of the side that ends well behind, from the last move at which it stood even
  /// or better. Null if there is none. That side may still not have lost, if the game ended off the
  /// board.
  [[nodiscard]] const MoveReview* turning_point() const;
};

/// Either function may be empty.
struct ReviewWatcher {
  /// Asked before each batch; false cancels.
  std::function<bool()> keep_going = nullptr;
  /// Called whenever a move has been put at the front. Those after it stay as they are.
  std::function<void(const Review&)> report = nullptr;
  /// So many first plies were not its players' own, and are left out.
  int inherited = 0;
};

/// Adds the review's tasks to the analyzer as it steps, and calls `done` once, also if cancelled.
void start_review(Analyzer& analyzer, const Game& game, const Effort& effort, ReviewWatcher watcher,
                  std::function<void(const Review&)> done);

/// The same, stepping the analyzer until all its tasks are done.
Review review_game(Analyzer& analyzer, const Game& game, const Effort& effort,
                   const ReviewWatcher& watcher = {});

}  // namespace tablut
