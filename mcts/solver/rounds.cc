#include "mcts/solver/rounds.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "mcts/solver/main_line.h"

namespace tablut {
namespace {

/// The selective searches' work for each full-width node, with `max_plies` and without.
constexpr double kExactShare = 0.5;
constexpr double kDeepShare = 8;
/// Past this, the full-width search's nodes in a round grow only as the root of the others'.
constexpr std::int64_t kTaperingNodes = 16'384;
constexpr double kLeastHope = 0.03;
/// Zones miss the wins that need Black to move, and know only of the king's escape.
constexpr double kZonesShare = 0.95;
constexpr double kZonesShareBesideOtherWins = 0.5;
/// Shortening a win may take as much work again as finding it did, and this much more.
constexpr std::int64_t kShorteningWork = 10'000'000;
/// A selective search may be saved after this much work.
constexpr std::int64_t kLongestStint = 50'000'000;

}  // namespace

Rounds::Rounds(Game game, Evaluator& evaluator, const SolveOptions& options)
    : game_(std::move(game)),
      evaluator_(evaluator),
      options_(options),
      budget_(options.limits),
      crew_(options.threads) {
  const Guide guide(evaluator, options.guide);
  sides_ = {std::make_unique<Attacker>(game_, game_.mover(), guide, budget_, crew_),
            std::make_unique<Attacker>(game_, opponent(game_.mover()), guide, budget_, crew_)};
  int horizon = options.max_plies.value_or(kMaxProofPlies);
  const int ply_limit = game_.variant().rules().max_plies;
  if (ply_limit > 0) horizon = std::min(horizon, ply_limit - game_.plies());
  for (const auto& side : sides_) side->at_most = horizon;
  if (options.progress != nullptr) resume(*options.progress);
}

void Rounds::resume(SolverProgress& progress) {
  progress.restore(game_, evaluator_, sides_);
  for (const auto& side : sides_) {
    // A win that is longer than this search wants stays in the file.
    if (side->win && side->win->plies() <= side->at_most) accept(*side, *side->win);
    if (!side->zones) continue;
    if (auto zones = side->zones->known_win(side->at_most))
      accept(*side, Strategy(std::move(zones)));
  }
}

Solution Rounds::solution() {
  Solution solution;
  if (options_.progress != nullptr) options_.progress->save(game_, sides_);
  solution.at_least = std::min(sides_[0]->at_least, sides_[1]->at_least);
  if (winner_ != nullptr) {
    const Strategy& win = winner_->win.value();
    solution.proof = {.rules = game_.variant().rules(),
                      .start = game_.position_at(0),
                      .history = game_.moves(),
                      .winner = winner_->knowledge.attacker,
                      .plies = win.plies(),
                      .steps = {}};
    if (const Found plan = win.plan()) {
      solution.proof->steps = winner_->knowledge.plans.steps_from(*plan);
    } else {
      solution.proof->zones = *win.zones();
    }
    solution.quickest = winner_->done();
    solution.at_least = winner_->at_least;
    DepthFirst& search = winner_->team.first();
    search.game() = game_;
    solution.line = main_line(search.game(), win, search, solution.quickest);
    search.meter().settle_up();
  }
  solution.nodes = budget_.nodes();
  solution.full_width_nodes = full_width_nodes_;
  solution.evaluations = budget_.evaluations();
  return solution;
}

bool Rounds::finished() const {
  if (winner_ == nullptr) return sides_[0]->done() && sides_[1]->done();
  return winner_->done() ||
         (!options_.max_plies && (!options_.shortens || budget_.work() >= enough_work_));
}

bool Rounds::wants_turn(const Attacker& side) const {
  return !finished() && !side.done() && (winner_ == nullptr || winner_ == &side);
}

std::int64_t Rounds::usual_work(std::int64_t nodes) {
  return nodes * static_cast<std::int64_t>(2 + kDeepShare);
}

void Rounds::play(std::int64_t nodes) {
  // Until a win is proved, what the full-width search adds to the lower bound is of little use.
  const bool tapers = !options_.max_plies && winner_ == nullptr && nodes > kTaperingNodes;
  const std::int64_t full_width =
      tapers ? std::llround(std::sqrt(static_cast<double>(nodes) * kTaperingNodes)) : nodes;
  for (const auto& side : sides_) {
    if (wants_turn(*side)) side->knowledge.failures.grow_to(full_width);
    search_full_width(*side, full_width);
  }
  const double work = static_cast<double>(nodes) * (options_.max_plies ? kExactShare : kDeepShare);
  for (const auto& side : sides_) {
    if (wants_turn(*side)) search_selectively(*side, static_cast<std::int64_t>(work * hope(*side)));
  }
}

void Rounds::search_full_width(Attacker& side, std::int64_t nodes) {
  struct Count {
    Rounds& rounds;
    std::int64_t before = rounds.budget_.nodes();
    ~Count() { rounds.full_width_nodes_ += rounds.budget_.nodes() - before; }
  } const count{*this};
  budget_.for_at_most(nodes, [&] {
    while (wants_turn(side)) {
      if (const Found found = side.team.win(side.at_least)) {
        accept(side, {side.knowledge.plans, *found});
      } else {
        side.at_least += could_take(side, side.at_least + 1) ? 1 : 2;
      }
    }
  });
}

void Rounds::search_selectively(Attacker& side, std::int64_t work) {
  const std::int64_t end = budget_.work() + work;
  if (side.zones) {
    const bool has_other_wins =
        side.team.first().history_wins() || game_.variant().rules().exit_fort;
    const double share = has_other_wins ? kZonesShareBesideOtherWins : kZonesShare;
    search_by_zones(side, static_cast<std::int64_t>(share * static_cast<double>(work)));
  }
  search_best_first(side, end - budget_.work());
}

void Rounds::search_by_zones(Attacker& side, std::int64_t work) {
  for (const std::int64_t end = budget_.work() + work;
       wants_turn(side) && budget_.work() < end && !side.zones->exhausted(side.at_most);) {
    auto zones = side.zones->advance(side.at_most, std::min(end - budget_.work(), kLongestStint));
    if (zones) accept(side, Strategy(std::move(zones)));
    save_if_due();
  }
}

void Rounds::save_if_due() {
  if (options_.progress != nullptr && options_.time_to_save())
    options_.progress->save(game_, sides_);
}

void Rounds::search_best_first(Attacker& side, std::int64_t work) {
  for (const std::int64_t end = budget_.work() + work; wants_turn(side) && budget_.work() < end;) {
    if (!side.best_first || side.best_first->plies() != side.at_most)
      side.best_first.emplace(game_, side.at_most, side.knowledge, evaluator_);
    BestFirst& tree = *side.best_first;
    if (tree.exhausted()) return;
    const std::int64_t pause = std::min(end, budget_.work() + kLongestStint);
    const Found found = side.team.race<StepId>([&](DepthFirst& search) -> Found {
      do {
        if (const Found won = tree.advance(search)) return won;
      } while (budget_.work() < pause && !tree.exhausted());
      return std::nullopt;
    });
    if (found) accept(side, {side.knowledge.plans, *found});
    save_if_due();
  }
}

bool Rounds::could_take(Attacker& side, int plies) const {
  return side.team.first().history_wins() ||
         (plies % 2 == 1) == (side.knowledge.attacker == game_.mover());
}

double Rounds::hope(const Attacker& side) {
  if (winner_ != nullptr) return 1;
  if (!chances_) {
    budget_.count_evaluation();
    Query query;
    query.ask(game_, game_.legal_moves());
    evaluator_.evaluate(std::array{&query});
    chances_ = query.chances;
  }
  return std::clamp<double>(chances_->score(side.knowledge.attacker), kLeastHope, 1 - kLeastHope);
}

void Rounds::expect_win(Attacker& side, int plies) {
  if (winner_ == nullptr) enough_work_ = 2 * budget_.work() + kShorteningWork;
  winner_ = &side;
  side.at_most = std::min(side.at_most, plies - (could_take(side, plies - 1) ? 1 : 2));
  for (const auto& either : sides_) {
    if (either->best_first && (either.get() != &side || either->best_first->plies() > side.at_most))
      either->best_first.reset();
  }
}

void Rounds::accept(Attacker& side, const Strategy& win) {
  const int plies = win.plies();
  side.win = win;
  expect_win(side, plies);
  options_.on_win(side.knowledge.attacker, plies, budget_.nodes());
}

}  // namespace tablut
