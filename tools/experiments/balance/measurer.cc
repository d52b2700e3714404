#include "tools/experiments/balance/measurer.h"

#include <fmt/format.h>

#include <utility>

#include "core/base/digest.h"
#include "core/limits.h"
#include "models/families.h"
#include "tools/experiments/balance/game_log.h"

namespace tablut {
namespace {

/// Every constant that decides a move is spelt out, as MeasureOptions::search_version requires.
PuctOptions search_of_version(int version) {
  PuctOptions search;
  search.batch = 16;
  search.exploration = 0.8F;
  search.first_play_reduction = 0.15F;
  search.policy_temperature = version == 1 ? 1 : 2;
  search.patience = version == 1 ? kMaxGamePlies : 40;
  search.transpositions = version > 1;
  return search;
}

Contestant contestant_of(const std::shared_ptr<Evaluator>& network, int visits,
                         const MeasureOptions& options) {
  PlayerSpec spec;
  spec.kind = network ? PlayerSpec::Kind::kMcts : PlayerSpec::Kind::kAlphaBeta;
  spec.visits = visits;
  spec.search = search_of_version(options.search_version);
  return make_contestant(spec, network, options.sampled_plies);
}

}  // namespace

std::vector<Pairing> fixed_pairings(const MeasureOptions& options, std::span<const double> stages) {
  std::vector<Pairing> pairings;
  pairings.reserve(options.visits.size() + stages.size() + options.nodes.size());
  const int middle = options.middle_visits();
  for (const int visits : options.visits) pairings.push_back({Purpose::kStrength, visits, visits});
  for (const double share : stages) pairings.push_back({Purpose::kTraining, middle, middle, share});
  for (const int nodes : options.nodes) pairings.push_back({Purpose::kReference, nodes, nodes});
  return pairings;
}

std::vector<Pairing> odds_ladder(const MeasureOptions& options, Side favourite) {
  // Taking visits from the favourite is cheap. Only when it has one left does the other get more.
  constexpr int kStep = 4;
  std::vector<Pairing> ladder;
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

Measurer::Measurer(StudyDirectory directory, const Rules& rules, std::vector<Subject> subjects,
                   MeasureOptions options)
    : directory_(std::move(directory)),
      variant_(rules),
      subjects_(std::move(subjects)),
      options_(std::move(options)) {}

std::vector<Pairing> Measurer::pairings() const {
  std::vector<double> stages;
  for (const auto& [share, checkpoint] : subjects_.front().stages) {
    const auto has_it = [&](const Subject& subject) { return subject.stage(share) != nullptr; };
    if (share < 1 && std::ranges::all_of(subjects_, has_it)) stages.push_back(share);
  }
  return fixed_pairings(options_, stages);
}

std::vector<Measurer::Share> Measurer::shares_of(const Pairing& pairing) const {
  if (pairing.purpose == Purpose::kReference) return {{nullptr, nullptr, 0, options_.games}};
  std::vector<Share> shares;
  const int count = static_cast<int>(subjects_.size());
  for (const Subject& subject : subjects_) {
    const int later = count - 1 - static_cast<int>(shares.size());
    shares.push_back({.network = subject.stage(pairing.training_share),
                      .challenger = pairing.challenger ? &subject.challenger.value() : nullptr,
                      .seed = subject.seed,
                      .games = (options_.games + later) / count});
  }
  return shares;
}

std::string Measurer::conditions_of(const Pairing& pairing, const Share& share) const {
  std::string conditions = fmt::format(
      "network {} white {} black {} sampled {} cap {} seed {}",
      share.network != nullptr ? digest_of(share.network->weights) : 0, pairing.white_visits,
      pairing.black_visits, options_.sampled_plies, options_.max_plies, options_.seed);
  if (share.network != nullptr && options_.search_version > 1)
    conditions += fmt::format(" search {}", options_.search_version);
  if (share.challenger != nullptr) {
    conditions += fmt::format(" challenger {} as {}", digest_of(share.challenger->weights),
                              static_cast<int>(*pairing.challenger));
  }
  return conditions;
}

std::vector<MatchGame> Measurer::stored_games(const Pairing& pairing, const Share& share) const {
  std::vector<MatchGame> games =
      read_game_log(directory_.games(variant_.rules(), conditions_of(pairing, share)), variant_,
                    options_.max_plies);
  games.resize(std::min<std::size_t>(games.size(), share.games));
  return games;
}

std::vector<std::pair<Pairing, int>> Measurer::games_left() const {
  std::vector<std::pair<Pairing, int>> left;
  for (const Pairing& pairing : pairings()) {
    int games = options_.games;
    for (const Share& share : shares_of(pairing))
      games -= static_cast<int>(stored_games(pairing, share).size());
    if (games > 0) left.emplace_back(pairing, games);
  }
  return left;
}

std::optional<Cell> Measurer::play_cell(const Pairing& pairing, Device device, int threads,
                                        const CellWatcher& watch) const {
  std::vector<Sample> samples;
  int done = 0;
  for (const Share& share : shares_of(pairing)) {
    std::vector<MatchGame> games = stored_games(pairing, share);
    const int first = static_cast<int>(games.size());
    if (first < share.games) {
      const std::string conditions = conditions_of(pairing, share);
      const auto keep = [&](std::span<const MatchGame> played) {
        for (const MatchGame& game : played.subspan(games.size() - first)) {
          append_to_game_log(directory_.games(variant_.rules(), conditions), game);
          games.push_back(game);
        }
        return watch(pairing, done + static_cast<int>(games.size()));
      };
      const auto evaluator_of = [&](const Checkpoint* one) -> std::shared_ptr<Evaluator> {
        return one != nullptr ? make_evaluator(variant_, one->weights, device) : nullptr;
      };
      std::shared_ptr<Evaluator> white = evaluator_of(share.network);
      std::shared_ptr<Evaluator> black = white;
      if (pairing.challenger)
        (pairing.challenger == Side::kWhite ? white : black) = evaluator_of(share.challenger);
      play_match(contestant_of(white, pairing.white_visits, options_),
                 contestant_of(black, pairing.black_visits, options_), {Game(variant_)},
                 {.games = share.games,
                  .max_plies = options_.max_plies,
                  .threads = threads,
                  .seed = digest_of(conditions),
                  .first_game = first,
                  .swaps_colours = false},
                 keep);
      if (std::ssize(games) < share.games) return std::nullopt;
    }
    done += share.games;
    samples.push_back({.seed = share.seed,
                       .steps = share.network != nullptr ? share.network->progress.steps : 0,
                       .games = std::move(games)});
  }
  return Cell(pairing, variant_, std::move(samples));
}

std::optional<std::vector<Cell>> Measurer::measure(Device device, int threads,
                                                   const CellWatcher& watch) const {
  std::vector<Cell> cells;
  const auto play = [&](const Pairing& pairing) {
    std::optional<Cell> cell = play_cell(pairing, device, threads, watch);
    if (cell) cells.push_back(std::move(*cell));
    return cell.has_value();
  };
  if (!std::ranges::all_of(pairings(), play)) return std::nullopt;
  const Side favourite =
      favourite_in(*std::ranges::find(cells, options_.middle_visits(), &Cell::visits));
  for (const Pairing& rung : odds_ladder(options_, favourite)) {
    if (!play(rung)) return std::nullopt;
    if (clear_favourite(cells.back()) == opponent(favourite)) break;
  }
  std::ranges::stable_sort(cells, {}, &Cell::purpose);
  return cells;
}

}  // namespace tablut
