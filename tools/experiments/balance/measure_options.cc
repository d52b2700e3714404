#include "tools/experiments/balance/measure_options.h"

#include <fmt/ranges.h>

#include <limits>
#include <set>

#include "core/base/error.h"
#include "core/base/number.h"
#include "core/base/text.h"
#include "core/limits.h"

namespace tablut {
namespace {

std::vector<int> parse_levels(std::string_view text) {
  std::set<int> levels;
  for (const std::string_view word : split(text, ", "))
    levels.insert(parse_number(word, 1, kMaxVisits));
  constexpr std::size_t kMostLevels = 12;
  if (levels.size() > kMostLevels) throw InputError("more than {} numbers", kMostLevels);
  return {levels.begin(), levels.end()};
}

}  // namespace

void MeasureOptions::declare(Settings& settings) {
  settings.number("games", games, {1, 100'000}, "Games in each cell.");
  settings.text(
      "visits", [this] { return fmt::to_string(fmt::join(visits, ",")); },
      [this](std::string_view text) {
        visits = parse_levels(text);
        if (visits.empty()) throw InputError("it needs a number");
      },
      "The strengths at which the networks play.");
  settings.text(
      "nodes", [this] { return fmt::to_string(fmt::join(nodes, ",")); },
      [this](std::string_view text) {
        nodes = parse_levels(lower_case(text) == "none" ? "" : text);
      },
      "The strengths at which alphabeta plays, or none.");
  settings.number("sampled_plies", sampled_plies, {0, 100},
                  "Plies that are drawn from the search, before best play.");
  settings.number("max_plies", max_plies, {1, 2000}, "A game is cut off after this many plies.");
  settings.flag("odds", odds, "Whether to look for the search odds that level the sides.");
  settings.flag("handicaps", handicaps, "Whether to look for a deadline, or pieces, that do.");
  settings.number("seed", seed, {0, std::numeric_limits<std::int64_t>::max()},
                  "The games' random choices come from it.");
}

}  // namespace tablut
