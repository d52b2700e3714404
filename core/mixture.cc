#include "core/mixture.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "core/base/error.h"
#include "core/base/number.h"
#include "core/base/text.h"
#include "core/symmetry.h"
#include "core/tactics.h"

namespace tablut {
namespace {

template <auto kField, std::size_t kValues>
void redraw(Rules& rules, Random& random) {
  using Value = std::remove_reference_t<decltype(rules.*kField)>;
  rules.*kField = static_cast<Value>(random_index(random, kValues));
}

/// Spread evenly over their logarithms.
int random_plies(Random& random, double least, double most) {
  return static_cast<int>(least * std::pow(most / least, std::uniform_real_distribution()(random)));
}

struct Change {
  double chance;  ///< That wholly random rules have it.
  void (*make)(Rules&, Random&);
};

constexpr std::array<Change, 19> kChanges{{
    {1, redraw<&Rules::first, 2>},
    {0.7, redraw<&Rules::escape, 2>},
    {1, redraw<&Rules::king_armed, 4>},
    {1, redraw<&Rules::king_capture, 4>},
    {0.4, redraw<&Rules::throne, 2>},
    {1, redraw<&Rules::throne_stop, 2>},
    {0.6, redraw<&Rules::throne_cross, 2>},
    {1, redraw<&Rules::throne_crossers, 3>},
    {1, redraw<&Rules::throne_hostile, 4>},
    {1, redraw<&Rules::linnaean_capture, 2>},
    {0.6, redraw<&Rules::camps, 2>},
    {1, redraw<&Rules::camps_capture, 2>},
    {1, redraw<&Rules::encirclement, 2>},
    {1, redraw<&Rules::repetition, 5>},
    {0.5, redraw<&Rules::no_moves, 2>},
    {1,
     [](Rules& rules, Random& random) {
       rules.repetition_count = 2 + static_cast<int>(random_index(random, 3));
     }},
    {0.25,
     [](Rules& rules, Random& random) {
       rules.max_plies = random_plies(random, 12, 200);
       redraw<&Rules::ply_limit, 2>(rules, random);
     }},
    {0.15,
     [](Rules& rules, Random& random) { rules.max_quiet_plies = random_plies(random, 10, 120); }},
    {1,
     [](Rules& rules, Random& random) {
       redraw<&Rules::shieldwall, 2>(rules, random);
       redraw<&Rules::exit_fort, 2>(rules, random);
     }},
}};

void make_change(const Change& change, Rules& rules, Random& random) {
  change.make(rules, random);
  if (rules.escape == Rules::Escape::kEdge) rules.shieldwall = rules.exit_fort = false;
}

/// Adds, takes away or moves a symmetric set of pieces, or now and then one piece.
void change_layout(Board& layout, Random& random) {
  const std::vector<Bitboard> orbits =
      orbits_of(with_probability(random, 0.8) ? symmetries_of({layout, Side::kWhite})
                                              : std::vector{Symmetry(0)});
  Bitboard& soldiers = with_probability(random, 0.5) ? layout.black : layout.guards;
  const auto draw_from = [&](Bitboard squares) {
    std::vector<Bitboard> within = orbits;
    std::erase_if(within, [&](Bitboard orbit) { return (orbit - squares).any(); });
    return within.empty() ? Bitboard() : random_element(random, within);
  };
  const std::size_t kind = random_index(random, 4);
  const Bitboard added = kind == 0 ? Bitboard() : draw_from(~layout.occupied());
  const Bitboard taken = kind == 1 ? Bitboard() : draw_from(soldiers);
  soldiers = (soldiers | added) - taken;
}

void change_something(Rules& rules, Random& random) {
  if (with_probability(random, 0.3)) {
    change_layout(rules.start, random);
    return;
  }
  for (const Rules before = rules; rules == before;)
    make_change(random_element(random, kChanges), rules, random);
}

/// Whether a committee might consider them: the armies are of a usual size, and neither wins at
/// once.
bool is_worth_playing(const Rules& rules) {
  const int guards = rules.start.guards.count();
  const int soldiers = rules.start.black.count();
  if (guards < 4 || guards > 12 || soldiers < 8 || soldiers > 24) return false;
  try {
    const Variant variant(rules);
    Game game(variant);
    return !wins_within(game, Side::kWhite, 3) && !wins_within(game, Side::kBlack, 3);
  } catch (const InputError&) {
    return false;
  }
}

std::map<std::string, double> parse_presets(std::string_view text) {
  std::map<std::string, double> weights;
  for (const std::string_view word : split(text, " \t,")) {
    const std::size_t colon = word.find(':');
    const std::string name = lower_case(word.substr(0, colon));
    const double weight =
        colon == std::string_view::npos ? 1 : parse_number(word.substr(colon + 1), 0.001, 1000.0);
    if (name != "all") {
      weights[describe(parse_description(name))] = weight;
      continue;
    }
    for (const Preset& preset : presets()) weights.emplace(preset.name, weight);
  }
  return weights;
}

}  // namespace

Rules random_options(Random& random) {
  Rules rules;
  for (const Change& change : kChanges) {
    if (with_probability(random, change.chance)) make_change(change, rules, random);
  }
  return rules;
}

std::string describe(const Rules& own, const Mixture& mixture) {
  return describe(own) + (mixture.has_others() ? " and other" : "");
}

void Mixture::declare(Settings& settings) {
  const auto names = [this] {
    std::vector<std::string> words;
    words.reserve(presets.size());
    for (const auto& [name, weight] : presets)
      words.push_back(weight == 1 ? name : fmt::format("{}:{}", name, weight));
    return fmt::to_string(fmt::join(words, " "));
  };
  settings.text(
      "presets", names, [this](std::string_view text) { presets = parse_presets(text); },
      "Presets to play beside the run's own rules, with any weights: \"all saami:3\".");
  settings.number("changed_share", changed_share, {0.0, 1.0},
                  "The share of games under one of those rule sets with up to three changes.");
  settings.number("random_share", random_share, {0.0, 1.0},
                  "The share of games under random rules. It is taken first.");
  settings.number("games_in_a_row", games_in_a_row, {1, 1'000'000},
                  "Games that a thread plays under one rule set before it draws another.");
}

bool Mixture::covers(const Rules& own, const Rules& rules) const {
  return has_any_rules() || own.plays_like(rules) ||
         std::ranges::any_of(tablut::presets(), [&](const Preset& preset) {
           return presets.contains(preset.name) && preset.rules.plays_like(rules);
         });
}

Rules Mixture::draw(const Rules& own, Random& random) const {
  std::vector<Rules> bases{own};
  std::vector<double> weights{presets.contains(describe(own)) ? 0.0 : 1.0};
  for (const Preset& preset : tablut::presets()) {
    bases.push_back(preset.rules);
    weights.push_back(presets.contains(preset.name) ? presets.at(preset.name) : 0);
  }
  const Rules base =
      bases[std::discrete_distribution<std::size_t>(weights.begin(), weights.end())(random)];
  const double kind = std::uniform_real_distribution()(random);
  if (kind >= random_share + changed_share) return base;

  // No change may mend a base with an outlandish layout.
  constexpr int kTries = 100;
  for (int tries = 0; tries < kTries; ++tries) {
    Rules rules = base;
    if (kind < random_share) {
      rules = random_options(random);
      while (with_probability(random, 0.6)) change_layout(rules.start, random);
    } else {
      for (std::size_t left = 1 + random_index(random, 3); left > 0; --left)
        change_something(rules, random);
    }
    if (is_worth_playing(rules)) return rules;
  }
  return base;
}

}  // namespace tablut
