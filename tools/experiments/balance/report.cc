#include "tools/experiments/balance/report.h"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

#include "core/notation.h"
#include "tools/experiments/balance/people.h"
#include "tools/report/render.h"

namespace tablut {
namespace {

/// Orders the variants by the distance of their headline's estimate from an ideal, with those that
/// are mostly drawn last. `[a][b]` is the probability that `a` truly is nearer than `b`.
Json ranking(std::span<const Findings> variants, Estimate Cell::* estimate, double ideal,
             bool drawn_last = true) {
  std::vector<std::vector<double>> distances;
  for (const Findings& variant : variants) {
    for (double& value : distances.emplace_back((variant.headline().*estimate).plausible_values()))
      value = std::abs(value - ideal);
  }
  Json ahead;
  for (const std::vector<double>& one : distances) {
    Json& row = ahead.emplace_back();
    for (const std::vector<double>& other : distances) row.push_back(probability_below(one, other));
  }
  std::vector<std::size_t> order(variants.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t i) {
    const Cell& cell = variants[i].headline();
    return std::pair(drawn_last && cell.mostly_drawn(), std::abs((cell.*estimate).mean() - ideal));
  });
  return {{"order", order}, {"probability_ahead", ahead}};
}

/// Quoted, and safe from being run as a formula by a spreadsheet.
std::string csv_text(std::string_view text) {
  std::string quoted = text.find_first_of("=+-@") == 0 ? "\"'" : "\"";
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

}  // namespace

Json BalanceReport::json() const {
  Json json = {{"format_version", 1},
               {"title", title},
               {"conclusion", nullptr},
               {"notes", notes},
               {"networks", networks},
               {"complete", variants.size() == planned_variants},
               {"planned_variants", planned_variants},
               {"sampled_plies", options.sampled_plies},
               {"max_plies", options.max_plies},
               {"seed", options.seed},
               {"settled_step", kSettledStep}};
  std::array<Json, kPurposeNames.size()> by_purpose;
  Json entries;
  for (const Findings& variant : variants) {
    for (const Cell& cell : variant.cells) {
      Json row = {{"rules", describe(variant.rules)}, {"variant", variant.name}};
      row.update(cell.json());
      by_purpose[static_cast<std::size_t>(cell.purpose)].push_back(row);
    }
    Json entry = variant.json(options.sampled_plies);
    entry["has_own_limit"] =
        variant.rules.max_plies > 0 && variant.rules.max_plies <= options.cap_under(variant.rules);
    entry["people"] = people_json(variant);
    entry["verdict"] = render_lines("verdict.txt", entry).front();
    const std::vector<std::string> heading = render_lines("heading.txt", entry);
    entry["heading_text"] = heading.empty() ? Json() : Json(heading.front());
    entry["reasons"] = render_lines("reasons.txt", entry);
    entry["remarks"] = render_lines("remarks.txt", entry);
    entry["warnings"] = render_lines("warnings.txt", entry);
    entries.push_back(entry);
  }
  for (const Json& rows : by_purpose) std::ranges::copy(rows, std::back_inserter(json["cells"]));
  json["variants"] = entries;
  json["fairness"] = ranking(variants, &Cell::white_score, 0.5);
  json["decisiveness"] = ranking(variants, &Cell::decisive_share, 1);
  json["openings"] =
      compares_openings ? ranking(variants, &Cell::white_score, 1, /*drawn_last=*/false) : Json();
  json["warnings"] = render_lines("caveats.txt", json);
  json["people"] = comparison_with_people(variants);
  json["conclusion"] = render_lines("conclusion.txt", json).front();
  return json;
}

std::string BalanceReport::csv() const {
  std::string csv =
      "variant,rules,player,purpose,seed,steps,white_visits,black_visits,game,result,reason,plies,"
      "moves\n";
  for (const Findings& variant : variants) {
    for (const Cell& cell : variant.cells) {
      const Json who = conditions_json(cell);
      const std::string first =
          fmt::format("{},{},{},{}", csv_text(variant.name), csv_text(describe(variant.rules)),
                      who["player"].get<std::string>(), who["purpose"].get<std::string>());
      for (const auto& [seed, steps, games] : cell.samples) {
        for (const MatchGame& game : games) {
          csv +=
              fmt::format("{},{},{},{},{},{},{},{},{},{}\n", first, seed, steps, cell.white_visits,
                          cell.black_visits, game.number + 1, name_of(game.outcome.result),
                          name_of(game.outcome.reason), game.moves.size(), to_string(game.moves));
        }
      }
    }
  }
  return csv;
}

}  // namespace tablut
