#pragma once

#include <array>
#include <optional>
#include <vector>

#include "tools/experiments/balance/cell.h"

// What one cell's games show besides who won.
namespace tablut {

/// The games that began alike, up to symmetry.
struct OpeningGroup {
  std::vector<Move> moves;
  Endings endings;
  Estimate white_score;
};

/// What losing a piece costs its side, in Elo, with the 95% interval.
struct PieceValue {
  double elo;
  Interval interval;
};

/// Each square's share of the games that count. A game is spread over its mirror images.
using HeatMap = std::array<double, kSquareCount>;

struct GameFacts {
  static constexpr int kMainLinePlies = 6;

  GameFacts(const Variant& variant, const Cell& cell, int sampled_plies);

  /// Each game's plies, in rising order.
  std::vector<int> lengths;
  [[nodiscard]] double mean_length() const;
  /// The length within which that share of the games ended.
  [[nodiscard]] int length_at(double share) const;

  /// The commonest first.
  std::vector<OpeningGroup> first_moves;
  std::vector<OpeningGroup> main_lines;

  /// Of the sampled plies: how many differ, and the entropy of their frequencies.
  int distinct_openings = 0;
  double opening_bits = 0;

  HeatMap escapes{};
  HeatMap falls{};

  /// From a logistic fit of results to the pieces lost so far, in which each distinct game has one
  /// vote. Nothing where the games cannot tell.
  std::optional<PieceValue> guard;
  std::optional<PieceValue> soldier;
};

}  // namespace tablut
