#include "tools/experiments/balance/people.h"

#include <algorithm>
#include <cmath>

#include "core/base/builtin.h"
#include "core/base/toml_entries.h"

namespace tablut {
namespace {

/// The file's `sources`, and then its scores.
std::vector<TomlEntry> people_file() {
  return read_toml_entries(builtin_text("people", "scores").value());
}

Json people_score(const Rules& rules) {
  const std::vector<TomlEntry> file = people_file();
  for (const std::vector<TomlEntry>& table : file.back().tables) {
    Json score = {
        {"white_score", nullptr}, {"games", nullptr}, {"margin", nullptr}, {"caveat", ""}};
    bool wanted = false;
    for (const TomlEntry& entry : table) {
      if (entry.key == "rules") {
        wanted = parse_description(entry.value()) == rules;
      } else {
        score.at(entry.key) =
            entry.key == "caveat" ? Json(entry.value()) : Json::parse(entry.value());
      }
    }
    if (wanted) return score;
  }
  return {};
}

bool has_equal_players(const Cell& cell) {
  return cell.purpose == Purpose::kStrength || cell.purpose == Purpose::kTraining ||
         cell.purpose == Purpose::kReference;
}

/// Sets `nearest`. Games that are mostly drawn are near an even score for no good reason.
void keep_if_nearer(Json& nearest, const Json& candidate, bool mostly_drawn) {
  if (!mostly_drawn && (nearest.is_null() || candidate["distance"] < nearest["distance"]))
    nearest = candidate;
}

using Counted = std::vector<std::pair<const Findings*, Json>>;

/// Null unless every variant was played under these conditions.
Json nearness(const Conditions& conditions, const Counted& counted) {
  double distance = 0;
  int agreeing = 0;
  int mostly_drawn = 0;
  for (const auto& [variant, people] : counted) {
    const auto cell = std::ranges::find_if(
        variant->cells, [&](const Conditions& other) { return other == conditions; });
    if (cell == variant->cells.end()) return {};
    const Estimate& score = cell->white_score;
    const double gap = people["white_score"].get<double>() - score.mean();
    const double reach = score.interval()[gap > 0 ? 1 : 0] - score.mean();
    distance += std::abs(gap) / static_cast<double>(counted.size());
    agreeing += std::abs(gap) <= std::hypot(reach, people["margin"].get<double>()) ? 1 : 0;
    mostly_drawn += cell->mostly_drawn() ? 1 : 0;
  }
  Json json = conditions_json(conditions);
  json.update({{"distance", distance}, {"agreeing", agreeing}, {"mostly_drawn", mostly_drawn}});
  return json;
}

}  // namespace

Json people_json(const Findings& variant) {
  Json people = people_score(variant.rules);
  if (people.is_null()) return people;
  Json nearest;
  for (const Cell& cell : variant.cells) {
    Json json = conditions_json(cell);
    json.update(
        {{"white_score", cell.white_score.mean()},
         {"interval", cell.white_score.interval()},
         {"distance", std::abs(cell.white_score.mean() - people["white_score"].get<double>())}});
    if (has_equal_players(cell)) keep_if_nearer(nearest, json, cell.mostly_drawn());
  }
  people["nearest"] =
      std::ranges::count_if(variant.cells, has_equal_players) > 1 ? nearest : Json();
  return people;
}

Json comparison_with_people(std::span<const Findings> variants) {
  Counted counted;
  double from_even = 0;
  for (const Findings& variant : variants) {
    const Json people = people_score(variant.rules);
    if (people.is_null() || people["games"].is_null()) continue;
    counted.emplace_back(&variant, people);
    from_even += std::abs(0.5 - people["white_score"].get<double>());
  }
  if (counted.empty()) return {};
  Json json = {{"sources", people_file().front().value()},
               {"variants", counted.size()},
               {"distance_of_even", from_even / static_cast<double>(counted.size())},
               {"nearest", nullptr}};
  for (const Cell& cell : counted.front().first->cells) {
    const Json strength = has_equal_players(cell) ? nearness(cell, counted) : Json();
    if (strength.is_null()) continue;
    json["strengths"].push_back(strength);
    keep_if_nearer(json["nearest"], strength, strength["mostly_drawn"] > 0);
  }
  if (json["strengths"].size() < 2) json["nearest"] = nullptr;
  return json;
}

}  // namespace tablut
