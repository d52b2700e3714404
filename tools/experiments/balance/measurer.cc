#include "tools/experiments/balance/measurer.h"

#include <cmath>
#include <numbers>
#include <ranges>
#include <utility>

#include "core/base/counted.h"
#include "training/data/run_checkpoints.h"

namespace tablut {
namespace {

/// One network's part in a cell.
struct Share {
  Pairing pairing;
  int games;
  int seed;
  std::int64_t steps;
};

std::vector<Share> shares_of(const Measurer& measurer, const Conditions& conditions) {
  const MeasureOptions& options = measurer.options;
  Pairing pairing{.rules = measurer.variant.rules,
                  .a = {nullptr, conditions.white_visits},
                  .b = {nullptr, conditions.black_visits},
                  .from_openings = false,
                  .sampled_plies = options.sampled_plies,
                  .max_plies = options.cap_under(measurer.variant.rules),
                  .seed = options.seed};
  if (conditions.purpose == Purpose::kReference) return {{pairing, options.games, 0, 0}};
  std::vector<Share> shares;
  const int count = static_cast<int>(measurer.networks.size());
  for (const auto& [seed, stages, challenger] : measurer.networks) {
    const Checkpoint& network = stages.at(conditions.training_share);
    pairing.a.network = pairing.b.network = &network.weights;
    if (conditions.challenger)
      (conditions.challenger == Side::kWhite ? pairing.a : pairing.b).network =
          &challenger.value().weights;
    const int later = count - 1 - static_cast<int>(shares.size());
    shares.push_back({pairing, (options.games + later) / count, seed, network.progress.steps});
  }
  return shares;
}

std::vector<Conditions> fixed_cells_of(const Measurer& measurer) {
  std::vector<double> stages;
  std::ranges::copy_if(kEarlierShares, std::back_inserter(stages), [&](double share) {
    return std::ranges::all_of(
        measurer.networks, [&](const TrainedNetwork& one) { return one.stages.contains(share); });
  });
  return fixed_cells(measurer.options, stages);
}

/// A cell for each earlier search, the one with the most games last.
std::vector<Cell> earlier_cells(const Measurer& measurer, const Conditions& conditions) {
  std::map<std::string, std::vector<Sample>> by_search;
  for (const auto& [pairing, games, seed, steps] : shares_of(measurer, conditions)) {
    for (auto& [search, played] : measurer.store.stored_by_earlier_searches(pairing, games))
      by_search[search].push_back({seed, steps, std::move(played)});
  }
  std::vector<Cell> cells;
  cells.reserve(by_search.size());
  for (auto& [search, samples] : by_search)
    cells.emplace_back(conditions, std::move(samples), true);
  std::ranges::stable_sort(cells, {},
                           [](const Cell& cell) { return cell.white_score.games().size(); });
  return cells;
}

int games_stored(const Measurer& measurer, const Conditions& conditions) {
  std::size_t games = 0;
  for (const Share& share : shares_of(measurer, conditions))
    games += measurer.store.stored(share.pairing, share.games).size();
  return static_cast<int>(games);
}

/// Whether the last of `earlier` is whole, and the present search has not begun the cell.
bool is_served(const Measurer& measurer, const Conditions& conditions,
               std::span<const Cell> earlier) {
  return !earlier.empty() && earlier.back().white_score.games().size() == measurer.options.games &&
         games_stored(measurer, conditions) == 0;
}

Cell play_cell(const Measurer& measurer, const Conditions& conditions) {
  const Resources& resources = measurer.resources;
  std::vector<Sample> samples;
  std::size_t done = 0;
  const auto watch = [&](std::span<const MatchGame> played) {
    return resources.observer.keep_going([&] {
      return fmt::format("{}; {}: {} of {}", measurer.variant.name, describe(conditions),
                         done + played.size(), counted(measurer.options.games, "game"));
    });
  };
  for (const auto& [pairing, games, seed, steps] : shares_of(measurer, conditions)) {
    samples.push_back(
        {seed, steps,
         measurer.store.play(pairing, games, resources.device, resources.threads, watch)});
    resources.observer.throw_if_stopped();
    done += games;
  }
  return {conditions, std::move(samples)};
}

}  // namespace

std::map<double, std::int64_t> earlier_stages(const RunDirectory& run, std::int64_t last_steps) {
  std::map<double, std::int64_t> stages;
  const std::vector<std::int64_t> kept = run.lasting_steps();
  for (const double share : kEarlierShares) {
    const double aim = share * static_cast<double>(last_steps);
    const auto miss = [&](std::int64_t steps) { return std::abs(std::log(steps / aim)); };
    const std::int64_t nearest = std::ranges::min(kept, {}, miss);
    // Within half the gap between shares, so that no checkpoint stands for two.
    if (miss(nearest) < std::numbers::ln2 / 2) stages.emplace(share, nearest);
  }
  return stages;
}

TrainedNetwork TrainedNetwork::of_run(const RunDirectory& run, int seed) {
  TrainedNetwork network{.seed = seed, .stages = {}};
  network.stages[1] = read_latest_checkpoint(run);
  for (const auto& [share, steps] : earlier_stages(run, network.stages.at(1).progress.steps)) {
    if (std::optional<Checkpoint> earlier = try_checkpoint(run, steps))
      network.stages.emplace(share, std::move(*earlier));
  }
  return network;
}

std::vector<Conditions> fixed_cells(const MeasureOptions& options, std::span<const double> stages) {
  std::vector<Conditions> cells;
  cells.reserve(options.visits.size() + stages.size() + options.nodes.size());
  const int middle = options.middle_visits();
  for (const int visits : options.visits) cells.push_back({Purpose::kStrength, visits, visits});
  for (const double share : stages) cells.push_back({Purpose::kTraining, middle, middle, share});
  for (const int nodes : options.nodes) cells.push_back({Purpose::kReference, nodes, nodes});
  return cells;
}

std::vector<Conditions> odds_ladder(const MeasureOptions& options, Side favourite) {
  // Taking visits from the favourite is cheap. Only when it has one left does the other get more.
  constexpr int kStep = 4;
  std::vector<Conditions> ladder;
  int fewer = options.middle_visits();
  int more = fewer;
  while (options.odds && (fewer > 1 || more < options.visits.back())) {
    if (fewer == 1) more = std::min(kStep * more, options.visits.back());
    fewer = std::max(1, fewer / kStep);
    const bool white = favourite == Side::kWhite;
    ladder.push_back({Purpose::kOdds, white ? fewer : more, white ? more : fewer});
  }
  return ladder;
}

Cell Measurer::add_cell(const Conditions& conditions, Findings& findings) const {
  std::vector<Cell> cells = earlier_cells(*this, conditions);
  if (!is_served(*this, conditions, cells)) cells.push_back(play_cell(*this, conditions));
  for (Cell& cell : std::span(cells).first(cells.size() - 1)) cell.purpose = Purpose::kSuperseded;
  std::ranges::copy(cells, std::back_inserter(findings.cells));
  std::ranges::stable_sort(findings.cells, {}, &Cell::purpose);
  return cells.back();
}

Cell Measurer::cell(const Conditions& conditions) const {
  Findings findings{variant, {}};
  return add_cell(conditions, findings);
}

Findings Measurer::measure() const {
  Findings findings{variant, {}, options.middle_visits()};
  for (const Conditions& conditions : fixed_cells_of(*this)) add_cell(conditions, findings);
  const Side leader = findings.level().leader();
  for (const Conditions& rung : odds_ladder(options, leader)) {
    if (add_cell(rung, findings).favourite() == opponent(leader)) break;
  }
  return findings;
}

std::vector<Conditions> Measurer::cells_left() const {
  std::vector<Conditions> cells = fixed_cells_of(*this);
  std::erase_if(cells, [&](const Conditions& cell) {
    return games_stored(*this, cell) == options.games ||
           is_served(*this, cell, earlier_cells(*this, cell));
  });
  return cells;
}

}  // namespace tablut
