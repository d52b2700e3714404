#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tools/experiments/balance/findings.h"

// The program's scores beside people's.
namespace tablut {

inline constexpr std::string_view kPeopleSources =
    "Counted games are from the table of measured balances at aagenielsen.dk of 27 September "
    "2026, as the overview in jgslunde/Tafl_online gives it. They are pairs in which the players "
    "changed sides, at all levels of skill. Their margins are 95%, as if the games were "
    "independent, which they are not.";

struct PeopleScore {
  std::string_view rules;
  double white_score;
  /// Both are 0 if the games were not counted.
  int games;
  double margin;
  /// A sentence, or nothing.
  std::string_view caveat;
};

std::span<const PeopleScore> people_scores();
std::optional<PeopleScore> people_score(const Rules& rules);

/// Of the cells in which one player takes both sides, the nearest to that score. Null if all are
/// mostly drawn, since those are near an even score for no good reason.
const Cell* nearest_cell(const Findings& variant, double white_score);

/// How near one strength comes to people.
struct Nearness {
  Pairing players;
  /// The mean distance between its scores and theirs.
  double distance = 0;
  /// The variants in which chance could explain the difference, and those that are mostly drawn.
  int agreeing = 0;
  int mostly_drawn = 0;
};

/// Over the variants of which people's games were counted.
struct PeopleComparison {
  int variants = 0;
  /// Those at which all of them were played.
  std::vector<Nearness> strengths;
  /// The distance of a guess of one half for every variant.
  double distance_of_even = 0;

  /// Of those with no variant mostly drawn. Null if there is none.
  [[nodiscard]] const Nearness* nearest() const;
};

PeopleComparison compare_with_people(std::span<const Findings> variants);

}  // namespace tablut
