#include "tools/experiments/balance/quick_measure.h"

#include <algorithm>

#include "core/base/counted.h"
#include "core/base/error.h"
#include "core/notation.h"
#include "core/symmetry.h"
#include "models/checkpoint.h"
#include "tools/experiments/balance/pace.h"
#include "tools/experiments/balance/schedule.h"

namespace tablut {
namespace {

/// For the strength cells, on two cores. The handicaps and the rest take a third as much again.
constexpr double kVisitsInAMinute = 8e6;

Game game_after(const Variant& variant, const std::vector<Move>& opening) {
  Game game(variant);
  naming_source(to_string(opening), [&] {
    for (const Move move : opening) game.play_checked(move);
    if (game.over()) throw InputError("it ends the game");
  });
  return game;
}

/// Rules that start where the game stands.
NamedRules going_on_from(const Game& game) {
  Rules rules = game.variant().rules();
  if (game.plies() == 0) return {describe(rules), rules};
  rules.start = static_cast<const Board&>(game.position());
  rules.first = game.mover();
  if (rules.max_plies > 0) rules.max_plies -= game.plies();
  return {to_string(game.moves()), Variant(rules).rules()};
}

bool are_images(const Rules& one, const Rules& other) {
  return std::ranges::any_of(Symmetry::all(), [&](Symmetry symmetry) {
    Rules image = one;
    image.start = static_cast<const Board&>(symmetry(Position{one.start, one.first}));
    return image == other;
  });
}

double mean_plies(Measurer measurer) {
  constexpr int kVisits = 16;
  measurer.options.games = 48;
  double plies = 0;
  for (const MatchGame& game : measurer.cell({Purpose::kStrength, kVisits, kVisits}).games())
    plies += static_cast<double>(game.moves.size());
  return plies / measurer.options.games;
}

}  // namespace

void fit_to_budget(MeasureOptions& options, double visits, double plies_in_a_game) {
  constexpr int kFewestGames = 140;
  constexpr int kMostVisits = 1 << 16;
  const auto games_at = [&](int top) {
    return visits / (plies_in_a_game * top * (1 + 1.0 / 4 + 1.0 / 16));
  };
  int top = 16 * kFewestVisits;
  while (top < kMostVisits && games_at(2 * top) >= kFewestGames) top *= 2;
  options.visits = {top / 16, top / 4, top};
  options.games = std::clamp(10 * static_cast<int>(std::min(games_at(top), 1e6) / 10), 10, 100'000);
}

BalanceReport measure_network(QuickMeasure measure, const Warn& warn, const Resources& resources) {
  auto& [rules, network, model, options, minutes, openings, book, directory] = measure;
  const Variant variant(rules);
  std::vector<Game> starts;
  std::vector<NamedRules> variants;
  for (const std::vector<Move>& opening :
       openings.empty() ? decltype(measure.openings)(1) : openings) {
    const NamedRules next = going_on_from(starts.emplace_back(game_after(variant, opening)));
    for (const NamedRules& other : variants) {
      if (are_images(next.rules, other.rules))
        throw InputError("{} leads where {} does, or to its mirror image", next.name, other.name);
    }
    variants.push_back(next);
  }
  const Checkpoint& last = network.stages.at(1);
  const std::string borrowed = last.knows(rules) ? "" : describe(last.rules);
  if (!borrowed.empty()) warn(trained_for_others(model, last.rules, rules));
  std::unique_ptr<const Claim> claim;
  if (directory) {
    directory->require_own_or_free(variants);
    directory->require_no_study();
    directory->create(variants);
    claim.reset(new Claim(directory->claim()));  // NOLINT(*-make-unique): it cannot be moved.
  }

  Measurer measurer{directory ? directory->games() : GameStore(),
                    variants.front(),
                    {network},
                    options,
                    resources};
  const auto count = static_cast<double>(variants.size());
  if (minutes)
    fit_to_budget(measurer.options, *minutes * kVisitsInAMinute / count, mean_plies(measurer));
  std::string duration;
  if (!minutes) {
    const Pace pace(last.weights.architecture, resources.device, resources.threads);
    duration = ", in roughly " +
               duration_text(count * seconds_of_play(pace, measurer.cells_left(), options));
  }
  resources.observer.announce(fmt::format(
      "Measuring {}: {} at up to {}{}.", describe(rules), counted(measurer.options.games, "game"),
      counted(measurer.options.visits.back(), "visit"), duration));
  BalanceReport report{
      .title =
          fmt::format("{} of {}", openings.empty() ? "The balance" : "Openings", describe(rules)),
      .networks = fmt::format("Played by the network {}: {}.", model, describe(last.weights)),
      .options = measurer.options,
      .variants = {},
      .planned_variants = variants.size(),
      .compares_openings = !openings.empty()};
  for (std::size_t i = 0; i < variants.size(); ++i) {
    measurer.variant = variants[i];
    Findings& findings = report.variants.emplace_back(measurer.measure());
    explain(findings, measurer, starts[i].moves());
    findings.borrowed_from = borrowed;
    if (const auto kept =
            book != nullptr ? book->look_up(starts[i], FromShipped::kProofs) : std::nullopt)
      findings.proof = kept->proof;
  }
  if (directory) publish_report(*directory, report);
  return report;
}

}  // namespace tablut
