#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/symmetry.h"
#include "core/variant.h"
#include "tools/arena/estimate.h"
#include "tools/arena/match.h"

namespace tablut {

/// What a cell is played to learn.
enum class Purpose : std::uint8_t {
  kStrength,   ///< The finished networks, at each number of visits.
  kTraining,   ///< The same networks part of the way through their training.
  kOdds,       ///< One side searches less.
  kChallenge,  ///< One side is played by a network trained for it alone, against the other.
  kReference,  ///< `alphabeta`, whose visits are nodes.
};
inline constexpr std::array<std::string_view, 5> kPurposeNames{"strength", "training", "odds",
                                                               "challenge", "reference"};

/// Who plays whom in a cell.
struct Pairing {
  Purpose purpose;
  int white_visits;
  int black_visits;
  double training_share = 1;
  /// The side that the challengers play.
  std::optional<Side> challenger = std::nullopt;

  bool operator==(const Pairing&) const = default;

  [[nodiscard]] int visits() const { return std::max(white_visits, black_visits); }
  [[nodiscard]] std::string_view player() const {
    return purpose == Purpose::kReference ? "alphabeta" : "network";
  }
};

/// The games that one network played in a cell. For `alphabeta`, both numbers are 0.
struct Sample {
  int seed = 0;
  std::int64_t steps = 0;
  std::vector<MatchGame> games;
};

/// Games by their endings.
struct Endings {
  int games = 0;
  int white = 0;
  int real_draws = 0;
  int ply_limit = 0;
  int black = 0;
  ReasonCounts reasons{};

  void add(Outcome outcome);
  [[nodiscard]] double share(int count) const { return static_cast<double>(count) / games; }
};

/// Games under the same conditions, and what they come to.
struct Cell : Pairing {
  /// Each sample has a game.
  Cell(const Pairing& pairing, const Variant& variant, std::vector<Sample> played);

  std::vector<Sample> samples;
  Endings endings;
  Estimate white_score;
  Estimate decisive_share;  ///< Of games that somebody won.

  /// Then a score near one half is no sign of fairness.
  [[nodiscard]] bool mostly_drawn() const { return decisive_share.mean() < 0.5; }
};

/// Each sample's games, with White's points.
std::vector<std::vector<ScoredGame>> trials_of(const Variant& variant,
                                               std::span<const Sample> samples);

/// The first in order of the lines that `symmetries` turn `moves` into.
std::vector<Move> canonical_line(std::span<const Move> moves, std::span<const Symmetry> symmetries);

/// White's: 0, 1 or 2.
int white_half_points(Result result);

/// The side that the odds go against, by the cell at the middle visits.
Side favourite_in(const Cell& cell);
/// The side whose advantage the interval leaves no doubt of.
std::optional<Side> clear_favourite(const Cell& cell);

}  // namespace tablut
