#include "tools/experiments/balance/report_data.h"

#include <fmt/format.h>

#include <cmath>

#include "core/game_json.h"
#include "core/notation.h"
#include "core/wording.h"
#include "tools/experiments/balance/people.h"
#include "tools/experiments/balance/remarks.h"
#include "tools/experiments/balance/wording.h"

namespace tablut {
namespace {

constexpr int kFormatVersion = 1;

template <typename Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

std::string_view name_of(Purpose purpose) {
  return kPurposeNames[static_cast<std::size_t>(purpose)];
}

Json results_json(const Endings& endings, const Estimate& score) {
  return {{"games", endings.games},
          {"distinct_games", score.games().distinct()},
          {"effective_games", score.games().effective_size()},
          {"white", endings.white},
          {"draw", endings.real_draws + endings.ply_limit},
          {"black", endings.black},
          {"real_draws", endings.real_draws},
          {"ply_limit", endings.ply_limit},
          {"white_score", score.mean()},
          {"interval", score.interval()}};
}

Json pairing_json(const Pairing& pairing) {
  return {{"player", pairing.player()},           {"purpose", name_of(pairing.purpose)},
          {"visits", pairing.visits()},           {"white_visits", pairing.white_visits},
          {"black_visits", pairing.black_visits}, {"training_share", pairing.training_share}};
}

Json cell_json(const Findings& variant, const Cell& cell) {
  Json json = {{"rules", describe(variant.rules)}, {"variant", variant.name}};
  json.update(pairing_json(cell));
  json.update(results_json(cell.endings, cell.white_score));
  json["games_interval"] = cell.white_score.games().interval();
  json["decisive_share"] = cell.decisive_share.mean();
  json["decisive_interval"] = cell.decisive_share.interval();
  json["reasons"] = reasons_json(cell.endings.reasons);
  for (std::size_t i = 0; i < cell.samples.size(); ++i) {
    json["seeds"].push_back({{"seed", cell.samples[i].seed},
                             {"steps", cell.samples[i].steps},
                             {"games", cell.samples[i].games.size()},
                             {"white_score", cell.white_score.network_means()[i]}});
  }
  return json;
}

Json openings_json(std::span<const OpeningGroup> openings) {
  Json json = Json::array();
  for (const auto& [moves, endings, score] : openings) {
    json.push_back({{"moves", move_names(moves)}});
    json.back().update(results_json(endings, score));
  }
  return json;
}

Json heat_json(const HeatMap& heat) {
  Json json = Json::object();
  for (Square square = 0; square < kSquareCount; ++square) {
    if (heat[square] > 0) json[square_name(square)] = heat[square];
  }
  return json;
}

Json value_json(const std::optional<PieceValue>& value) {
  return value ? Json{{"elo", value->elo}, {"interval", value->interval}} : Json();
}

Json odds_json(const std::optional<LevelOdds>& odds) {
  if (!odds) return {};
  return {{"favourite", name_of(win_for(odds->favourite))},
          {"ratio", or_null(odds->ratio)},
          {"interval", Json::array({or_null(odds->low), or_null(odds->high)})},
          {"longest", odds->longest}};
}

Json challenge_json(const std::optional<Challenge>& challenge) {
  if (!challenge) return {};
  return {{"side", name_of(win_for(challenge->side))},
          {"gain", challenge->gain},
          {"interval", challenge->interval}};
}

Json people_json(const Findings& variant) {
  const std::optional<PeopleScore> people = people_score(variant.rules);
  if (!people) return {};
  Json json = {{"white_score", people->white_score},
               {"games", people->games > 0 ? Json(people->games) : Json()},
               {"margin", people->games > 0 ? Json(people->margin) : Json()},
               {"caveat", people->caveat},
               {"nearest", nullptr}};
  if (const Cell* const cell = nearest_cell(variant, people->white_score)) {
    json["nearest"] = pairing_json(*cell);
    json["nearest"]["distance"] = std::abs(cell->white_score.mean() - people->white_score);
  }
  return json;
}

Json nearness_json(const Nearness& nearness) {
  Json json = pairing_json(nearness.players);
  json.update({{"distance", nearness.distance},
               {"agreeing", nearness.agreeing},
               {"mostly_drawn", nearness.mostly_drawn}});
  return json;
}

Json comparison_json(const PeopleComparison& comparison) {
  if (comparison.variants == 0) return {};
  const Nearness* const nearest = comparison.nearest();
  Json json = {{"sources", kPeopleSources},
               {"variants", comparison.variants},
               {"distance_of_even", comparison.distance_of_even},
               {"nearest", nearest != nullptr ? nearness_json(*nearest) : Json()}};
  for (const Nearness& one : comparison.strengths) json["strengths"].push_back(nearness_json(one));
  return json;
}

Json variant_json(const Findings& variant) {
  const GameFacts& facts = variant.facts;
  return {{"name", variant.name},
          {"rules", describe(variant.rules)},
          {"runs", variant.runs},
          {"positions", variant.positions > 0 ? Json(variant.positions) : Json()},
          {"began_from", variant.began_from},
          {"white_score", variant.headline().white_score.mean()},
          {"interval", variant.headline().white_score.interval()},
          {"mostly_drawn", variant.headline().mostly_drawn()},
          {"settled_over_strength", or_null(variant.trend(Purpose::kStrength).settled())},
          {"settled_over_training", or_null(variant.trend(Purpose::kTraining).settled())},
          {"plies",
           {{"mean", facts.mean_length()},
            {"p10", facts.length_at(0.1)},
            {"median", facts.length_at(0.5)},
            {"p90", facts.length_at(0.9)}}},
          {"first_moves", openings_json(facts.first_moves)},
          {"main_lines", openings_json(facts.main_lines)},
          {"distinct_openings", facts.distinct_openings},
          {"opening_bits", facts.opening_bits},
          {"escapes", heat_json(facts.escapes)},
          {"falls", heat_json(facts.falls)},
          {"guard", value_json(facts.guard)},
          {"soldier", value_json(facts.soldier)},
          {"level_odds", odds_json(variant.level_odds())},
          {"challenge", challenge_json(variant.challenge())},
          {"people", people_json(variant)},
          {"warnings", warnings_about(variant)}};
}

Json ranking_json(const Ranking& ranking) {
  return {{"order", ranking.order}, {"probability_ahead", ranking.ahead}};
}

/// Quoted, and safe from being run as a formula by a spreadsheet.
std::string csv_text(std::string_view text) {
  std::string quoted = text.find_first_of("=+-@") == 0 ? "\"'" : "\"";
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

}  // namespace

Json report_json(const BalanceReport& report) {
  const MeasureOptions& options = report.options;
  Json json = {{"format_version", kFormatVersion},
               {"title", report.title},
               {"conclusion", conclusion_of(report.variants)},
               {"notes", report.notes},
               {"networks", report.networks},
               {"complete", report.variants.size() == report.planned_variants},
               {"sampled_plies", options.sampled_plies},
               {"max_plies", options.max_plies},
               {"seed", options.seed},
               {"search_version", options.search_version}};
  for (const std::string_view purpose : kPurposeNames) {
    for (const Findings& variant : report.variants) {
      for (const Cell& cell : variant.cells) {
        if (name_of(cell.purpose) == purpose) json["cells"].push_back(cell_json(variant, cell));
      }
    }
  }
  for (const Findings& variant : report.variants) json["variants"].push_back(variant_json(variant));
  json["fairness"] = ranking_json(rank_by_fairness(report.variants));
  json["decisiveness"] = ranking_json(rank_by_decisiveness(report.variants));
  json["people"] = comparison_json(compare_with_people(report.variants));
  return json;
}

std::string games_csv(const BalanceReport& report) {
  std::string csv =
      "variant,rules,player,purpose,seed,steps,white_visits,black_visits,game,result,reason,plies,"
      "moves\n";
  for (const Findings& variant : report.variants) {
    const std::string names = csv_text(variant.name) + "," + csv_text(describe(variant.rules));
    for (const Cell& cell : variant.cells) {
      for (const auto& [seed, steps, games] : cell.samples) {
        for (const MatchGame& game : games) {
          csv +=
              fmt::format("{},{},{},{},{},{},{},{},{},{},{},{}\n", names, cell.player(),
                          name_of(cell.purpose), seed, steps, cell.white_visits, cell.black_visits,
                          game.number + 1, name_of(game.outcome.result),
                          name_of(game.outcome.reason), game.moves.size(), to_string(game.moves));
        }
      }
    }
  }
  return csv;
}

}  // namespace tablut
