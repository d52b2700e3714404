#include "tools/experiments/balance/findings.h"

#include <cmath>
#include <ranges>
#include <utility>

#include "tools/experiments/balance/measurer.h"

namespace tablut {
namespace {

const Cell& headline_of(std::span<const Cell> cells) {
  return *std::ranges::find(cells | std::views::reverse, Purpose::kStrength, &Cell::purpose);
}

/// The odds at which `lead`, drawn straight between the cells on a log scale, reaches zero on its
/// way to the cell at `after`.
template <typename Lead>
std::optional<double> crossing(std::span<const Cell* const> ladder, std::ptrdiff_t after,
                               const Lead& lead) {
  if (after == 0) return 1;
  if (after == std::ssize(ladder)) return std::nullopt;
  const Cell* const ahead = ladder[after - 1];
  const Cell* const behind = ladder[after];
  const double share = lead(ahead) / (lead(ahead) - lead(behind));
  return odds_of(*ahead) * std::pow(odds_of(*behind) / odds_of(*ahead), share);
}

template <typename Lead>
std::optional<double> first_crossing(std::span<const Cell* const> ladder, const Lead& lead) {
  const auto has_lost_it = [&](const Cell* cell) { return lead(cell) <= 0; };
  return crossing(ladder, std::ranges::find_if(ladder, has_lost_it) - ladder.begin(), lead);
}

template <typename Lead>
std::optional<double> last_crossing(std::span<const Cell* const> ladder, const Lead& lead) {
  const auto has_it = [&](const Cell* cell) { return lead(cell) > 0; };
  return crossing(ladder, ladder.rend() - std::find_if(ladder.rbegin(), ladder.rend(), has_it),
                  lead);
}

/// By the distance of an estimate from its ideal.
Ranking rank_by(std::span<const Findings> variants, Estimate Cell::* estimate, double ideal) {
  std::vector<std::vector<double>> distances;
  for (const Findings& variant : variants) {
    for (double& value : distances.emplace_back((variant.headline().*estimate).plausible_values()))
      value = std::abs(value - ideal);
  }
  Ranking ranking;
  for (const std::vector<double>& one : distances) {
    ranking.order.push_back(ranking.order.size());
    std::vector<double>& row = ranking.ahead.emplace_back();
    for (const std::vector<double>& other : distances) row.push_back(probability_below(one, other));
  }
  std::ranges::stable_sort(ranking.order, {}, [&](std::size_t i) {
    return std::abs((variants[i].headline().*estimate).mean() - ideal);
  });
  return ranking;
}

}  // namespace

const Cell* Trend::moved_from() const {
  const auto score = [&](std::size_t back) { return cells.rbegin()[back]->white_score.mean(); };
  for (std::size_t back = 1; back <= 2 && back < cells.size(); ++back) {
    const bool turned = (score(back) - score(1)) * (score(1) - score(0)) < 0;
    if (!turned && std::abs(score(back) - score(0)) > kSettledStep + 1e-9)
      return cells.rbegin()[back];
  }
  return nullptr;
}

std::optional<bool> Trend::settled() const {
  if (cells.size() < 2) return std::nullopt;
  const Estimate& last = cells.back()->white_score;
  const Estimate& before = cells.rbegin()[1]->white_score;
  if (moved_from() != nullptr) return false;
  const auto margin = [](const Estimate& score) {
    return (score.games().interval()[1] - score.games().interval()[0]) / 2;
  };
  if (std::hypot(margin(last), margin(before)) > 3 * kSettledStep) return std::nullopt;
  return true;
}

Findings::Findings(NamedRules variant, std::vector<Cell> measured, const MeasureOptions& options)
    : NamedRules(std::move(variant)),
      cells(std::move(measured)),
      middle_visits(options.middle_visits()),
      facts(Variant(rules), headline_of(cells), options.sampled_plies) {}

const Cell& Findings::headline() const { return headline_of(cells); }

const Cell& Findings::level() const {
  return *std::ranges::find(cells, middle_visits, &Cell::visits);
}

Trend Findings::trend(Purpose purpose) const {
  Trend found;
  if (purpose == Purpose::kOdds) found.cells.push_back(&level());
  for (const Cell& cell : cells) {
    if (cell.purpose == purpose) found.cells.push_back(&cell);
  }
  if (purpose == Purpose::kTraining) found.cells.push_back(&level());
  return found;
}

std::optional<LevelOdds> Findings::level_odds() const {
  const std::vector<const Cell*> ladder = trend(Purpose::kOdds).cells;
  if (ladder.size() < 2) return std::nullopt;
  const Side favourite = favourite_in(*ladder.front());
  const bool white = favourite == Side::kWhite;
  const auto lead = [white](double score) { return white ? score - 0.5 : 0.5 - score; };
  const auto mean = [&](const Cell* cell) { return lead(cell->white_score.mean()); };
  const auto least = [&](const Cell* cell) {
    return lead(cell->white_score.interval()[white ? 0 : 1]);
  };
  const auto most = [&](const Cell* cell) {
    return lead(cell->white_score.interval()[white ? 1 : 0]);
  };
  const std::optional<double> ratio = first_crossing(ladder, mean);
  const bool wavers = ratio != last_crossing(ladder, mean);
  return LevelOdds{.favourite = favourite,
                   .ratio = wavers ? std::nullopt : ratio,
                   .low = first_crossing(ladder, least),
                   .high = last_crossing(ladder, most),
                   .longest = odds_of(*ladder.back()),
                   .wavers = wavers};
}

std::optional<Challenge> Findings::challenge() const {
  const auto cell = std::ranges::find(cells, Purpose::kChallenge, &Cell::purpose);
  if (cell == cells.end()) return std::nullopt;
  const bool white = cell->challenger == Side::kWhite;
  const Estimate& more = (white ? *cell : level()).white_score;
  const Estimate& less = (white ? level() : *cell).white_score;
  return Challenge{.side = *cell->challenger,
                   .gain = more.mean() - less.mean(),
                   .interval = difference_interval(more, less)};
}

double odds_of(const Pairing& pairing) {
  return static_cast<double>(pairing.visits()) /
         std::min(pairing.white_visits, pairing.black_visits);
}

Ranking rank_by_fairness(std::span<const Findings> variants) {
  Ranking ranking = rank_by(variants, &Cell::white_score, 0.5);
  std::ranges::stable_partition(
      ranking.order, [&](std::size_t i) { return !variants[i].headline().mostly_drawn(); });
  return ranking;
}

Ranking rank_by_decisiveness(std::span<const Findings> variants) {
  return rank_by(variants, &Cell::decisive_share, 1);
}

}  // namespace tablut
