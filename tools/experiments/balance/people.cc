#include "tools/experiments/balance/people.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace tablut {
namespace {

constexpr std::array<PeopleScore, 8> kPeopleScores{{
    {"saami", 0.49, 966, 0.03, ""},
    {"saami with first=black", 0.46, 2700, 0.02, "The number of games is rounded."},
    {"saami-2026", 0.54, 230, 0.06, ""},
    {"market", 0.46, 222, 0.07, ""},
    {"sea-battle-nielsen", 0.51, 352, 0.05, ""},
    {"ashton", 0.18, 86, 0.08, "That is ashton as aagenielsen.dk plays it."},
    {"corner with king_capture=two-off-throne", 0.38, 122, 0.09,
     "That is Corner Tablut, to which these rules are only the nearest."},
    {"brainking", 0.595, 0, 0,
     "That is from a post of 2011 on BrainKing's forum, and is rough and unconfirmed."},
}};

bool is_one_player(const Cell& cell) {
  return cell.purpose != Purpose::kOdds && cell.purpose != Purpose::kChallenge;
}

bool agrees(const Estimate& score, const PeopleScore& people) {
  const double gap = people.white_score - score.mean();
  return std::abs(gap) <=
         std::hypot(score.interval()[gap > 0 ? 1 : 0] - score.mean(), people.margin);
}

}  // namespace

std::span<const PeopleScore> people_scores() { return kPeopleScores; }

std::optional<PeopleScore> people_score(const Rules& rules) {
  for (const PeopleScore& score : kPeopleScores) {
    if (parse_description(score.rules) == rules) return score;
  }
  return std::nullopt;
}

const Cell* nearest_cell(const Findings& variant, double white_score) {
  const auto distance = [&](const Cell& cell) {
    return std::abs(cell.white_score.mean() - white_score);
  };
  const Cell* nearest = nullptr;
  for (const Cell& cell : variant.cells) {
    if (!is_one_player(cell) || cell.mostly_drawn()) continue;
    if (nearest == nullptr || distance(cell) < distance(*nearest)) nearest = &cell;
  }
  return nearest;
}

const Nearness* PeopleComparison::nearest() const {
  const Nearness* best = nullptr;
  for (const Nearness& one : strengths) {
    if (one.mostly_drawn == 0 && (best == nullptr || one.distance < best->distance)) best = &one;
  }
  return best;
}

PeopleComparison compare_with_people(std::span<const Findings> variants) {
  PeopleComparison comparison;
  std::vector<Nearness>& strengths = comparison.strengths;
  for (const Findings& variant : variants) {
    const std::optional<PeopleScore> people = people_score(variant.rules);
    if (!people || people->games == 0) continue;
    if (comparison.variants++ == 0) {
      for (const Cell& cell : variant.cells) {
        if (is_one_player(cell))
          strengths.push_back({.players = static_cast<const Pairing&>(cell)});
      }
    }
    const auto cell_of = [&](const Nearness& one) {
      return std::ranges::find_if(variant.cells,
                                  [&](const Pairing& cell) { return cell == one.players; });
    };
    std::erase_if(strengths,
                  [&](const Nearness& one) { return cell_of(one) == variant.cells.end(); });
    for (Nearness& one : strengths) {
      const Cell& cell = *cell_of(one);
      one.distance += std::abs(cell.white_score.mean() - people->white_score);
      one.agreeing += agrees(cell.white_score, *people) ? 1 : 0;
      one.mostly_drawn += cell.mostly_drawn() ? 1 : 0;
    }
    comparison.distance_of_even += std::abs(0.5 - people->white_score);
  }
  for (Nearness& one : strengths) one.distance /= comparison.variants;
  comparison.distance_of_even /= std::max(1, comparison.variants);
  return comparison;
}

}  // namespace tablut
