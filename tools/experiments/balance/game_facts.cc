#include "tools/experiments/balance/game_facts.h"

#include <cmath>
#include <functional>
#include <map>
#include <numeric>
#include <set>

#include "tools/arena/logistic_fit.h"

namespace tablut {
namespace {

using Symmetries = std::span<const Symmetry>;

std::vector<OpeningGroup> openings_of(const Cell& cell, Symmetries symmetries, std::size_t plies) {
  struct Group {
    Endings endings;
    std::vector<ScoredGame> trials;
  };
  std::map<std::vector<Move>, Group> groups;
  for (const Sample& sample : cell.samples) {
    for (const MatchGame& game : sample.games) {
      const std::span line = std::span(game.moves).first(std::min(plies, game.moves.size()));
      Group& group = groups[canonical_line(line, symmetries)];
      group.endings.add(game.outcome);
      group.trials.push_back({identity_of(game.moves), white_half_points(game.outcome.result)});
    }
  }
  std::vector<OpeningGroup> openings;
  openings.reserve(groups.size());
  for (const auto& [moves, group] : groups)
    openings.push_back({moves, group.endings, Estimate(GamesByNetwork{group.trials})});
  std::ranges::stable_sort(openings, std::greater(),
                           [](const OpeningGroup& opening) { return opening.endings.games; });
  return openings;
}

Game replayed(const Variant& variant, const MatchGame& record) {
  Game game(variant);
  for (const Move move : record.moves) game.play(move);
  return game;
}

HeatMap king_squares(const Variant& variant, const Cell& cell, Reason reason) {
  const std::vector<Symmetry> symmetries = symmetries_of(variant.start());
  const int games = cell.endings.reasons[static_cast<std::size_t>(reason)];
  HeatMap heat{};
  for (const Sample& sample : cell.samples) {
    for (const MatchGame& game : sample.games) {
      if (game.outcome.reason != reason) continue;
      const Square king = replayed(variant, game).position().king;
      for (const Symmetry symmetry : symmetries)
        heat[symmetry(king)] += 1.0 / games / static_cast<double>(symmetries.size());
    }
  }
  return heat;
}

/// One observation for each count of guards and soldiers lost.
std::vector<Observation> results_by_losses(const Variant& variant, const Cell& cell) {
  const Position start = variant.start();
  const std::vector<Symmetry> symmetries = symmetries_of(start);
  std::set<std::uint64_t> seen;
  std::map<std::pair<int, int>, std::pair<double, double>> totals;
  for (const Sample& sample : cell.samples) {
    for (const MatchGame& record : sample.games) {
      if (!seen.insert(identity_of(record.moves)).second) continue;
      const Game game = replayed(variant, record);
      for (int ply = 0; ply < game.plies(); ++ply) {
        const Position& position = game.position_at(ply);
        auto& [points, games] = totals[{start.guards.count() - position.guards.count(),
                                        start.black.count() - position.black.count()}];
        points += white_half_points(record.outcome.result) / 2.0 / game.plies();
        games += 1.0 / game.plies();
      }
    }
  }
  std::vector<Observation> observations;
  observations.reserve(totals.size());
  for (const auto& [lost, total] : totals) {
    observations.push_back({.terms = {{0, 1}, {1, -lost.first}, {2, lost.second}},
                            .white_points = total.first,
                            .games = total.second});
  }
  return observations;
}

std::optional<PieceValue> piece_value(const Coefficient& fitted) {
  // Wider than this, the games had hardly any such captures, or all ended alike.
  constexpr double kWidestMargin = 1000;
  const double elo = kEloPerLogit * fitted.logit;
  const double margin = kEloPerLogit * fitted.margin;
  if (margin > kWidestMargin) return std::nullopt;
  return PieceValue{elo, {elo - margin, elo + margin}};
}

}  // namespace

GameFacts::GameFacts(const Variant& variant, const Cell& cell, int sampled_plies)
    : escapes(king_squares(variant, cell, Reason::kEscape)),
      falls(king_squares(variant, cell, Reason::kKingCaptured)) {
  for (const Sample& sample : cell.samples) {
    for (const MatchGame& game : sample.games)
      lengths.push_back(static_cast<int>(game.moves.size()));
  }
  std::ranges::sort(lengths);

  const std::vector<Symmetry> symmetries = symmetries_of(variant.start());
  first_moves = openings_of(cell, symmetries, 1);
  main_lines = openings_of(cell, symmetries, kMainLinePlies);
  constexpr std::ptrdiff_t kMostLines = 6;
  main_lines.erase(main_lines.begin() + std::min(kMostLines, std::ssize(main_lines)),
                   main_lines.end());
  for (const OpeningGroup& opening : openings_of(cell, symmetries, sampled_plies)) {
    const double share = cell.endings.share(opening.endings.games);
    opening_bits -= share * std::log2(share);
    ++distinct_openings;
  }

  const std::vector<Coefficient> fit = fit_logistic(results_by_losses(variant, cell), 3);
  guard = piece_value(fit[1]);
  soldier = piece_value(fit[2]);
}

double GameFacts::mean_length() const {
  return std::accumulate(lengths.begin(), lengths.end(), 0.0) / static_cast<double>(lengths.size());
}

int GameFacts::length_at(double share) const {
  const double count = std::ceil(share * static_cast<double>(lengths.size()));
  return lengths[std::max<std::size_t>(1, static_cast<std::size_t>(count)) - 1];
}

}  // namespace tablut
