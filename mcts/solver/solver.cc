#include "mcts/solver/solver.h"

#include <algorithm>
#include <array>
#include <memory>

#include "mcts/solver/attacker.h"
#include "mcts/solver/main_line.h"

namespace tablut {
namespace {

/// The full-width search's nodes for each side in the first round. Every round doubles them.
constexpr std::int64_t kFirstRound = 4096;
/// The best-first search's work for each of those nodes, with `max_plies` and without.
constexpr double kExactShare = 0.5;
constexpr double kDeepShare = 8;
/// Shortening a win may take as much work again as finding it did, and this much more.
constexpr std::int64_t kShorteningWork = 10'000'000;
/// The best-first search may be saved after this much work.
constexpr std::int64_t kLongestStint = 50'000'000;

/// Gives turns to the two searches of the two sides, which close in on the length from both ends.
class Solver {
 public:
  Solver(Game game, Evaluator& evaluator, const SolveOptions& options)
      : game_(std::move(game)),
        evaluator_(evaluator),
        options_(options),
        budget_(options.limits),
        crew_(options.threads),
        sides_{std::make_unique<Attacker>(game_, game_.mover(), budget_, crew_),
               std::make_unique<Attacker>(game_, opponent(game_.mover()), budget_, crew_)} {
    int horizon = options.max_plies.value_or(kMaxProofPlies);
    const int ply_limit = game_.variant().rules().max_plies;
    if (ply_limit > 0) horizon = std::min(horizon, ply_limit - game_.plies());
    for (const auto& side : sides_) side->at_most = horizon;
    if (options.progress != nullptr) resume(*options.progress);
  }

  Solution run() {
    Solution solution;
    try {
      for (std::int64_t nodes = kFirstRound; !finished(); nodes *= 2) play_round(nodes);
    } catch (const Budget::Spent& spent) {
      solution.stopped_by = spent.limit;
    }
    if (options_.progress != nullptr) options_.progress->save(game_, sides_);
    solution.at_least = std::min(sides_[0]->at_least, sides_[1]->at_least);
    if (winner_ != nullptr) {
      const Plans& plans = winner_->knowledge.plans;
      solution.proof = {.rules = game_.variant().rules(),
                        .start = game_.position_at(0),
                        .history = game_.moves(),
                        .winner = winner_->knowledge.attacker,
                        .plies = plans[*winner_->win].plies,
                        .steps = plans.steps_from(*winner_->win)};
      solution.quickest = winner_->done();
      solution.at_least = winner_->at_least;
      DepthFirst& search = winner_->team.first();
      search.game() = game_;
      solution.line = main_line(search.game(), *winner_->win, plans, search, solution.quickest);
      search.meter().settle_up();
    }
    solution.nodes = budget_.nodes();
    solution.full_width_nodes = full_width_nodes_;
    solution.evaluations = budget_.evaluations();
    return solution;
  }

 private:
  void resume(SolverProgress& progress) {
    progress.restore(game_, evaluator_, sides_);
    for (const auto& side : sides_) {
      // A win that is longer than this search wants stays in the file.
      if (side->win && side->knowledge.plans[*side->win].plies <= side->at_most)
        accept(*side, *side->win);
    }
  }

  [[nodiscard]] bool finished() const {
    if (winner_ == nullptr) return sides_[0]->done() && sides_[1]->done();
    return winner_->done() || (!options_.max_plies && budget_.work() >= enough_work_);
  }

  [[nodiscard]] bool wants_turn(const Attacker& side) const {
    return !finished() && !side.done() && (winner_ == nullptr || winner_ == &side);
  }

  void play_round(std::int64_t nodes) {
    for (const auto& side : sides_) {
      if (wants_turn(*side)) side->knowledge.failures.grow_to(nodes);
      search_full_width(*side, nodes);
    }
    const double work =
        static_cast<double>(nodes) * (options_.max_plies ? kExactShare : kDeepShare);
    for (const auto& side : sides_) {
      if (wants_turn(*side))
        search_best_first(*side, static_cast<std::int64_t>(work * hope(*side)));
    }
  }

  void search_full_width(Attacker& side, std::int64_t nodes) {
    struct Tally {
      Solver& solver;
      std::int64_t before = solver.budget_.nodes();
      ~Tally() { solver.full_width_nodes_ += solver.budget_.nodes() - before; }
    } const tally{*this};
    budget_.for_at_most(nodes, [&] {
      while (wants_turn(side)) {
        if (const Found found = side.team.win(side.at_least)) {
          accept(side, *found);
        } else {
          side.at_least += could_take(side, side.at_least + 1) ? 1 : 2;
        }
      }
    });
  }

  void search_best_first(Attacker& side, std::int64_t work) {
    for (const std::int64_t end = budget_.work() + work;
         wants_turn(side) && budget_.work() < end;) {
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
      if (found) accept(side, *found);
      if (options_.progress != nullptr && options_.time_to_save())
        options_.progress->save(game_, sides_);
    }
  }

  /// Whether a win could have this length. But for a repetition, the winner moves last.
  [[nodiscard]] bool could_take(Attacker& side, int plies) const {
    return side.team.first().repetition_wins() ||
           (plies % 2 == 1) == (side.knowledge.attacker == game_.mover());
  }

  /// The side's share of the best-first search, by the network's opinion, which may be wrong.
  double hope(const Attacker& side) {
    if (winner_ != nullptr) return 1;
    if (!chances_) {
      budget_.count_evaluation();
      Query query;
      query.ask(game_, game_.legal_moves());
      evaluator_.evaluate(std::array{&query});
      chances_ = query.chances;
    }
    return std::clamp<double>(chances_->score(side.knowledge.attacker), 0.1, 0.9);
  }

  void accept(Attacker& side, StepId plan) {
    const int plies = side.knowledge.plans[plan].plies;
    if (winner_ == nullptr) enough_work_ = 2 * budget_.work() + kShorteningWork;
    winner_ = &side;
    side.win = plan;
    side.at_most = plies - (could_take(side, plies - 1) ? 1 : 2);
    for (const auto& either : sides_) {
      if (either->best_first &&
          (either.get() != &side || either->best_first->plies() > side.at_most))
        either->best_first.reset();
    }
    options_.on_win(side.knowledge.attacker, plies, budget_.nodes());
  }

  Game game_;
  Evaluator& evaluator_;
  const SolveOptions& options_;
  Budget budget_;
  Crew crew_;
  std::array<std::unique_ptr<Attacker>, 2> sides_;  ///< The mover first.
  Attacker* winner_ = nullptr;
  std::optional<Chances> chances_;
  std::int64_t enough_work_ = 0;
  std::int64_t full_width_nodes_ = 0;
};

}  // namespace

Solution solve(const Game& game, Evaluator& evaluator, const SolveOptions& options) {
  return Solver(game, evaluator, options).run();
}

}  // namespace tablut
