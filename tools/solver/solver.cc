#include "tools/solver/solver.h"

#include <algorithm>
#include <array>
#include <memory>

#include "tools/solver/best_first.h"
#include "tools/solver/depth_first.h"
#include "tools/solver/main_line.h"

namespace tablut {
namespace {

/// The full-width search's nodes for each side in the first round. Every round doubles them.
constexpr std::int64_t kFirstRound = 4096;
/// The best-first search's work for each of those nodes, with `max_plies` and without.
constexpr double kExactShare = 0.5;
constexpr double kDeepShare = 8;
/// Shortening a win may take as much work again as finding it did, and this much more.
constexpr std::int64_t kShorteningWork = 10'000'000;

/// All that is known of one side's wins.
struct Attacker {
  Attacker(Game& game, Side side, Budget& budget)
      : plans(budget), depth_first(game, side, plans, budget) {}

  Plans plans;
  DepthFirst depth_first;
  std::optional<BestFirst> best_first;
  int at_least = 0;  ///< It has no win in fewer plies.
  int at_most = 0;   ///< Longer wins are not wanted.
  Found win;

  [[nodiscard]] bool done() const { return at_least > at_most; }
};

/// Gives turns to the two searches of the two sides, which close in on the length from both ends.
class Solver {
 public:
  Solver(Game game, Evaluator& evaluator, const SolveOptions& options)
      : game_(std::move(game)),
        evaluator_(evaluator),
        options_(options),
        budget_(options.limits),
        sides_{std::make_unique<Attacker>(game_, game_.mover(), budget_),
               std::make_unique<Attacker>(game_, opponent(game_.mover()), budget_)} {
    int horizon = options.max_plies.value_or(kMaxProofPlies);
    const int ply_limit = game_.variant().rules().max_plies;
    if (ply_limit > 0) horizon = std::min(horizon, ply_limit - game_.plies());
    for (const auto& side : sides_) side->at_most = horizon;
  }

  Solution run() {
    Solution solution;
    try {
      for (std::int64_t nodes = kFirstRound; !finished(); nodes *= 2) play_round(nodes);
    } catch (const Budget::Spent& spent) {
      solution.stopped_by = spent.limit;
    }
    solution.at_least = std::min(sides_[0]->at_least, sides_[1]->at_least);
    if (winner_ != nullptr) {
      solution.proof = {.rules = game_.variant().rules(),
                        .start = game_.position_at(0),
                        .history = game_.moves(),
                        .winner = winner_->depth_first.attacker(),
                        .plies = winner_->plans[*winner_->win].plies,
                        .steps = winner_->plans.steps_from(*winner_->win)};
      solution.quickest = winner_->done();
      solution.at_least = winner_->at_least;
      solution.line =
          main_line(game_, *winner_->win, winner_->plans, winner_->depth_first, solution.quickest);
    }
    solution.nodes = budget_.nodes();
    solution.full_width_nodes = full_width_nodes_;
    solution.evaluations = budget_.evaluations();
    return solution;
  }

 private:
  [[nodiscard]] bool finished() const {
    if (winner_ == nullptr) return sides_[0]->done() && sides_[1]->done();
    return winner_->done() || (!options_.max_plies && budget_.work() >= enough_work_);
  }

  [[nodiscard]] bool wants_turn(const Attacker& side) const {
    return !finished() && !side.done() && (winner_ == nullptr || winner_ == &side);
  }

  void play_round(std::int64_t nodes) {
    for (const auto& side : sides_) search_full_width(*side, nodes);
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
        if (const Found found = side.depth_first.win(side.at_least, Breadth::kFull)) {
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
      if (!side.best_first) {
        side.best_first.emplace(game_, side.at_most, side.depth_first, side.plans, evaluator_,
                                budget_);
      }
      if (side.best_first->exhausted()) return;
      if (const Found found = side.best_first->advance()) accept(side, *found);
    }
  }

  /// Whether a win could have this length. But for a repetition, the winner moves last.
  [[nodiscard]] bool could_take(const Attacker& side, int plies) const {
    return side.depth_first.repetition_wins() ||
           (plies % 2 == 1) == (side.depth_first.attacker() == game_.mover());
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
    return std::clamp<double>(chances_->score(side.depth_first.attacker()), 0.1, 0.9);
  }

  void accept(Attacker& side, StepId plan) {
    const int plies = side.plans[plan].plies;
    if (winner_ == nullptr) enough_work_ = 2 * budget_.work() + kShorteningWork;
    winner_ = &side;
    side.win = plan;
    side.at_most = plies - (could_take(side, plies - 1) ? 1 : 2);
    for (const auto& either : sides_) either->best_first.reset();
    options_.on_win(side.depth_first.attacker(), plies, budget_.nodes());
  }

  Game game_;
  Evaluator& evaluator_;
  const SolveOptions& options_;
  Budget budget_;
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
