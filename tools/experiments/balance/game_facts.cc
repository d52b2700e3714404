#include "tools/experiments/balance/game_facts.h"

#include <cmath>
#include <functional>
#include <map>
#include <numeric>
#include <set>

#include "core/game_json.h"
#include "core/notation.h"
#include "core/symmetry.h"
#include "tools/arena/logistic_fit.h"

namespace tablut {
namespace {

using Games = std::span<const MatchGame>;
using Symmetries = std::span<const Symmetry>;

/// The games, grouped by their first plies up to symmetry. The commonest come first.
std::vector<std::pair<std::vector<Move>, Sample>> by_opening(Games games, Symmetries symmetries,
                                                             std::size_t plies) {
  std::map<std::vector<Move>, Sample> groups;
  for (const MatchGame& game : games) {
    const std::span line = std::span(game.moves).first(std::min(plies, game.moves.size()));
    std::set<std::vector<Move>> images;
    for (const Symmetry symmetry : symmetries) {
      std::vector<Move> image(line.size());
      std::ranges::transform(line, image.begin(), symmetry);
      images.insert(image);
    }
    groups[*images.begin()].games.push_back(game);
  }
  std::vector<std::pair<std::vector<Move>, Sample>> openings(groups.begin(), groups.end());
  std::ranges::stable_sort(openings, std::greater(),
                           [](const auto& opening) { return opening.second.games.size(); });
  return openings;
}

Json openings_json(Games games, Symmetries symmetries, std::size_t plies, std::size_t most) {
  Json json;
  for (const auto& [moves, sample] : by_opening(games, symmetries, plies)) {
    if (json.size() == most) break;
    json.push_back({{"moves", move_names(moves)}});
    json.back().update(Cell({}, {sample}).results_json());
  }
  return json;
}

/// Each square's share of the games that ended so. A game is spread over its mirror images.
Json king_squares(const Variant& variant, Games games, Symmetries symmetries, Reason reason) {
  std::map<Square, double> counts;
  double total = 0;
  for (const MatchGame& game : games) {
    if (game.outcome.reason != reason) continue;
    const Square king = replayed(variant, game).position().king;
    for (const Symmetry symmetry : symmetries) ++counts[symmetry(king)];
    total += static_cast<double>(symmetries.size());
  }
  Json json = Json::object();
  for (const auto& [square, count] : counts) json[square_name(square)] = count / total;
  return json;
}

/// The logit of White's score, by the guards (1) and soldiers (2) lost so far. Each distinct game
/// has one vote.
std::vector<Coefficient> fit_losses(const Variant& variant, Games games) {
  const Position start = variant.start();
  std::set<std::uint64_t> seen;
  std::map<std::pair<int, int>, Observation> by_losses;
  for (const MatchGame& record : games) {
    if (!seen.insert(identity_of(record.moves)).second) continue;
    const Game game = replayed(variant, record);
    for (int ply = 0; ply < game.plies(); ++ply) {
      const int guards = start.guards.count() - game.position_at(ply).guards.count();
      const int soldiers = start.black.count() - game.position_at(ply).black.count();
      Observation& observation = by_losses[{guards, soldiers}];
      observation.terms = {{0, 1}, {1, -guards}, {2, soldiers}};
      observation.white_points += white_half_points(record) / 2.0 / game.plies();
      observation.games += 1.0 / game.plies();
    }
  }
  std::vector<Observation> observations;
  observations.reserve(by_losses.size());
  for (const auto& [lost, observation] : by_losses) observations.push_back(observation);
  return fit_logistic(observations, 3);
}

Json piece_value(const Coefficient& fitted) {
  // Wider than this, the games had hardly any such captures, or all ended alike.
  constexpr double kWidestMargin = 1000;
  const double elo = kEloPerLogit * fitted.logit;
  const double margin = kEloPerLogit * fitted.margin;
  if (margin > kWidestMargin) return {};
  return {{"elo", elo}, {"interval", {elo - margin, elo + margin}}};
}

Json lengths_json(Games games) {
  std::vector<std::size_t> plies;
  for (const MatchGame& game : games) plies.push_back(game.moves.size());
  std::ranges::sort(plies);
  const auto within = [&](std::size_t percent) {
    return plies[std::max<std::size_t>(1, (percent * plies.size() + 99) / 100) - 1];
  };
  Json json = {
      {"mean", std::reduce(plies.begin(), plies.end(), 0.0) / static_cast<double>(plies.size())},
      {"p10", within(10)},
      {"median", within(50)},
      {"p90", within(90)}};
  for (int percent = 0; percent <= 100; percent += 2)
    json["percentiles"].push_back({{"percent", percent}, {"plies", within(percent)}});
  return json;
}

}  // namespace

Json game_facts(const Variant& variant, const Cell& cell, int sampled_plies) {
  constexpr std::size_t kMainLinePlies = 6;
  constexpr std::size_t kMostLines = 6;
  const std::vector<MatchGame> games = cell.games();
  const std::vector<Symmetry> symmetries = symmetries_of(variant.start());
  const auto openings = by_opening(games, symmetries, sampled_plies);
  double entropy = 0;
  for (const auto& [moves, sample] : openings) {
    const double share = static_cast<double>(sample.games.size()) / cell.white_score.games().size();
    entropy -= share * std::log2(share);
  }
  const std::vector<Coefficient> fit = fit_losses(variant, games);
  return {{"plies", lengths_json(games)},
          {"first_moves", openings_json(games, symmetries, 1, games.size())},
          {"main_lines", openings_json(games, symmetries, kMainLinePlies, kMostLines)},
          {"distinct_openings", openings.size()},
          {"opening_bits", entropy},
          {"most_opening_bits", std::log2(games.size())},
          {"escapes", king_squares(variant, games, symmetries, Reason::kEscape)},
          {"falls", king_squares(variant, games, symmetries, Reason::kKingCaptured)},
          {"guard", piece_value(fit[1])},
          {"soldier", piece_value(fit[2])}};
}

}  // namespace tablut
