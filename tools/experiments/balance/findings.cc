#include "tools/experiments/balance/findings.h"

#include <fmt/format.h>

#include <cmath>
#include <functional>
#include <ranges>

#include "tools/experiments/balance/game_facts.h"

namespace tablut {
namespace {

using Trend = std::span<const Cell* const>;

template <typename Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

/// The cell from which the trend has moved by more than kSettledStep, or null.
const Cell* moved_from(Trend cells) {
  const auto score = [&](std::size_t back) {
    return cells[cells.size() - 1 - back]->white_score.mean();
  };
  for (std::size_t back = 1; back <= 2 && back < cells.size(); ++back) {
    const bool turned = (score(back) - score(1)) * (score(1) - score(0)) < 0;
    if (!turned && std::abs(score(back) - score(0)) > kSettledStep + 1e-9)
      return cells[cells.size() - 1 - back];
  }
  return nullptr;
}

Json point_json(const Cell& cell, Purpose purpose) {
  std::string tick = fmt::to_string(cell.visits());
  if (purpose == Purpose::kTraining) tick = fmt::format("{:.0f}%", 100 * cell.training_share);
  if (purpose == Purpose::kOdds) tick = fmt::format("{}:{}", cell.white_visits, cell.black_visits);
  const double half_of_draws = (1 - cell.decisive_share.mean()) / 2;
  return {{"label", describe(cell)},
          {"tick", tick},
          {"white_score", cell.white_score.mean()},
          {"interval", cell.white_score.interval()},
          {"white_wins", cell.white_score.mean() - half_of_draws},
          {"black_wins", 1 - cell.white_score.mean() - half_of_draws}};
}

Json trend_json(Trend cells, Purpose purpose) {
  Json json = {{"points", Json::array()}, {"moved_from", nullptr}};
  for (const Cell* cell : cells) json["points"].push_back(point_json(*cell, purpose));
  if (const Cell* const before = moved_from(cells)) {
    json["moved_from"] = point_json(*before, purpose);
    json["probability_of_rise"] = probability_below(before->white_score.plausible_values(),
                                                    cells.back()->white_score.plausible_values());
  }
  return json;
}

/// Toward `white` or `black`, `steady` or `unclear`, from the weakest search to the strongest.
Json heading_json(Trend strengths) {
  if (strengths.size() < 2) return {};
  const Estimate& last = strengths.back()->white_score;
  const auto [low, high] = difference_interval(last, strengths.front()->white_score);
  const auto [step_low, step_high] = difference_interval(last, strengths.rbegin()[1]->white_score);
  std::string_view verdict = "unclear";
  if (std::max({-low, high, -step_low, step_high}) <= 2 * kSettledStep) verdict = "steady";
  // A last step that clearly goes the other way leaves it unclear.
  if (low > 0 && step_high > 0) verdict = "white";
  if (high < 0 && step_low < 0) verdict = "black";
  return {{"verdict", verdict},
          {"from", point_json(*strengths.front(), Purpose::kStrength)},
          {"change", last.mean() - strengths.front()->white_score.mean()},
          {"interval", {low, high}}};
}

double odds_of(const Cell* cell) {
  return static_cast<double>(cell->visits()) / std::min(cell->white_visits, cell->black_visits);
}

/// The odds at which `lead`, drawn straight between the cells on a log scale, falls to zero for the
/// first time or for the last. Nothing if that lies beyond the ladder.
std::optional<double> crossing(Trend ladder, bool last,
                               const std::function<double(const Cell*)>& lead) {
  const auto leads = [&](const Cell* cell) { return lead(cell) > 0; };
  const std::ptrdiff_t after =
      last ? ladder.rend() - std::ranges::find_if(ladder.rbegin(), ladder.rend(), leads)
           : std::ranges::find_if_not(ladder, leads) - ladder.begin();
  if (after == 0) return 1;
  if (after == std::ssize(ladder)) return std::nullopt;
  const Cell* const ahead = ladder[after - 1];
  const Cell* const behind = ladder[after];
  const double share = lead(ahead) / (lead(ahead) - lead(behind));
  return odds_of(ahead) * std::pow(odds_of(behind) / odds_of(ahead), share);
}

/// How many times more visits the other side needs, to score as well as the favourite. That is
/// clearly ahead at all odds below the interval, and clearly behind at all above it.
Json level_odds(Trend ladder) {
  if (ladder.size() < 2) return {};
  const bool white = ladder.front()->leader() == Side::kWhite;
  const auto lead = [white](double score) { return white ? score - 0.5 : 0.5 - score; };
  const auto mean = [&](const Cell* cell) { return lead(cell->white_score.mean()); };
  const auto end = [&](bool best) {
    return or_null(crossing(ladder, best, [&](const Cell* cell) {
      return lead(cell->white_score.interval()[white == best ? 1 : 0]);
    }));
  };
  const std::optional<double> ratio = crossing(ladder, false, mean);
  const bool wavers = ratio != crossing(ladder, true, mean);
  return {{"favourite", name_of(win_for(ladder.front()->leader()))},
          {"ratio", wavers ? Json() : or_null(ratio)},
          {"interval", Json::array({end(false), end(true)})},
          {"longest", odds_of(ladder.back())},
          {"wavers", wavers}};
}

/// What networks that were trained for one side alone added to that side's score.
Json challenge_json(Trend challenges, const Cell& level) {
  if (challenges.empty()) return {};
  const Cell& cell = *challenges.front();
  const bool white = cell.challenger == Side::kWhite;
  const Estimate& more = (white ? cell : level).white_score;
  const Estimate& less = (white ? level : cell).white_score;
  return {{"side", white ? "white" : "black"},
          {"before", white ? less.mean() : 1 - more.mean()},
          {"gain", more.mean() - less.mean()},
          {"interval", difference_interval(more, less)}};
}

}  // namespace

const Cell& Findings::headline() const { return *trend(Purpose::kStrength).back(); }

const Cell& Findings::level() const {
  return *std::ranges::find(cells, middle_visits, &Cell::visits);
}

std::vector<const Cell*> Findings::trend(Purpose purpose) const {
  std::vector<const Cell*> found;
  if (purpose == Purpose::kOdds) found.push_back(&level());
  for (const Cell& cell : cells) {
    if (cell.purpose == purpose) found.push_back(&cell);
  }
  if (purpose == Purpose::kTraining) found.push_back(&level());
  return found;
}

std::optional<bool> Findings::settled(Purpose purpose) const {
  const std::vector<const Cell*> row = trend(purpose);
  if (row.size() < 2) return std::nullopt;
  if (moved_from(row) != nullptr) return false;
  const auto margin = [](const Cell* cell) {
    const auto [low, high] = cell->white_score.games().interval();
    return (high - low) / 2;
  };
  if (std::hypot(margin(row.back()), margin(row.rbegin()[1])) > 3 * kSettledStep)
    return std::nullopt;
  return true;
}

Json Findings::json(int sampled_plies) const {
  Json json = {{"name", name},
               {"rules", describe(rules)},
               {"runs", runs},
               {"positions", positions > 0 ? Json(positions) : Json()},
               {"began_from", began_from},
               {"white_score", headline().white_score.mean()},
               {"interval", headline().white_score.interval()},
               {"mostly_drawn", headline().mostly_drawn()},
               {"settled_over_strength", or_null(settled(Purpose::kStrength))},
               {"settled_over_training", or_null(settled(Purpose::kTraining))}};
  json.update(game_facts(Variant(rules), headline(), sampled_plies));
  json["borrowed_from"] = borrowed_from.empty() ? Json() : Json(borrowed_from);
  json["proven"] =
      proof ? Json{{"winner", name_of(proof->result)}, {"plies", proof->plies}} : Json();
  json["heading"] = heading_json(trend(Purpose::kStrength));
  json["plans"] = plans;
  json["handicaps"] = handicaps;
  json["level_odds"] = level_odds(trend(Purpose::kOdds));
  json["challenge"] = challenge_json(trend(Purpose::kChallenge), level());

  json["headline"] = headline().json();
  json["level"] = level().json();
  const std::vector<const Cell*> references = trend(Purpose::kReference);
  json["reference"] = references.empty() ? Json() : references.back()->json();
  json["most_repeated"] = std::ranges::min_element(cells, {}, [](const Cell& cell) {
                            const ScoreSample& games = cell.white_score.games();
                            return games.effective_size() / games.size();
                          })->json();
  json["mixes_searches"] = std::ranges::any_of(cells, [&](const Cell& cell) {
    return cell.purpose < Purpose::kReference && cell.earlier_search != headline().earlier_search;
  });
  for (const Purpose purpose :
       {Purpose::kStrength, Purpose::kTraining, Purpose::kOdds, Purpose::kReference}) {
    Json& entry = json["trends"][kPurposeNames[static_cast<std::size_t>(purpose)]];
    entry = trend_json(trend(purpose), purpose);
    entry["settled"] = or_null(settled(purpose));
  }
  return json;
}

}  // namespace tablut
