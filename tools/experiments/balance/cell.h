#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/json.h"
#include "tools/arena/estimate.h"
#include "tools/arena/match.h"

namespace tablut {

/// What a cell is played to learn.
enum class Purpose : std::uint8_t {
  kStrength,    ///< The finished networks, at each number of visits.
  kTraining,    ///< The same networks part of the way through their training.
  kOdds,        ///< One side searches less.
  kChallenge,   ///< One side is played by a network trained for it alone, against the other.
  kReference,   ///< `alphabeta`, whose visits are nodes.
  kSuperseded,  ///< An earlier search's games, where another cell now serves their purpose.
};
inline constexpr std::array<std::string_view, 6> kPurposeNames{
    "strength", "training", "odds", "challenge", "reference", "superseded"};

/// Who plays whom in a cell.
struct Conditions {
  Purpose purpose;
  int white_visits;
  int black_visits;
  double training_share = 1;
  /// The side that the challengers play.
  std::optional<Side> challenger = std::nullopt;

  bool operator==(const Conditions&) const = default;

  [[nodiscard]] int visits() const { return std::max(white_visits, black_visits); }
};

/// "64 visits", "White 16, Black 64 visits" or "alphabeta, 1,000 nodes".
std::string describe(const Conditions& conditions);
Json conditions_json(const Conditions& conditions);

/// The games that one network played in a cell. For `alphabeta`, both numbers are 0.
struct Sample {
  int seed = 0;
  std::int64_t steps = 0;
  std::vector<MatchGame> games;
};

/// Games under the same conditions, and what they come to.
struct Cell : Conditions {
  /// Each sample has a game.
  Cell(const Conditions& conditions, std::vector<Sample> played, bool by_earlier_search = false);

  std::vector<Sample> samples;
  bool earlier_search;
  Estimate white_score;
  Estimate decisive_share;  ///< Of games that somebody won.

  [[nodiscard]] std::vector<MatchGame> games() const;
  /// Then a score near one half is no sign of fairness.
  [[nodiscard]] bool mostly_drawn() const { return decisive_share.mean() < 0.5; }
  /// Whether the interval is over 50 points wide, so that it may hold one half whatever the truth.
  [[nodiscard]] bool too_unsure() const;
  /// The side that scored more.
  [[nodiscard]] Side leader() const {
    return white_score.mean() >= 0.5 ? Side::kWhite : Side::kBlack;
  }
  /// The side whose advantage the interval leaves no doubt of.
  [[nodiscard]] std::optional<Side> favourite() const;

  /// The counts of the results, and White's score.
  [[nodiscard]] Json results_json() const;
  [[nodiscard]] Json json() const;
};

/// For a game from the variant's own start.
Game replayed(const Variant& variant, const MatchGame& record);

/// White's: 0, 1 or 2.
int white_half_points(const MatchGame& game);
GamesByNetwork white_scores(std::span<const Sample> samples);

}  // namespace tablut
