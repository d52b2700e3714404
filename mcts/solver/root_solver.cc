#include "mcts/solver/root_solver.h"

#include <algorithm>
#include <map>
#include <utility>

#include "core/tactics.h"
#include "mcts/solver/main_line.h"
#include "mcts/solver/rounds.h"
#include "mcts/solver/zones/zone_checker.h"

namespace tablut {
namespace {

/// What a visit of PUCT costs in nodes, and what an evaluation with no batch costs in visits.
constexpr double kNodesPerVisit = 50;
constexpr double kVisitsPerEvaluation = 1.5;
/// Nobody can be answered during a turn, so turns stop doubling at a few hundredths of a second.
constexpr std::int64_t kLongestRound = 16 * Rounds::kFirstNodes;
constexpr std::int64_t kLongestTest = 512 * Rounds::kFirstNodes;

class RootSolver final : public Prover {
 public:
  explicit RootSolver(Evaluator& evaluator) : evaluator_(evaluator) {
    options_.limits.keep_going = [this] { return keep_going_ == nullptr || (*keep_going_)(); };
  }

  void start(const Game& game, std::size_t most_bytes) override {
    const std::unique_ptr<Rounds> last = std::move(rounds_);
    game_ = game;
    options_.limits.bytes = most_bytes;
    round_nodes_ = test_nodes_ = Rounds::kFirstNodes;
    out_of_memory_ = false;
    findings_.clear();
    moves_.clear();
    if (last) inherit_from(*last);
  }

  double take_turn(std::optional<ProvenMove> best,
                   const std::function<bool()>& keep_going) override {
    const double before = work();
    keep_going_ = &keep_going;
    tests_defences_ = best && preference(best->proof, game_->mover()) < 0;
    try {
      if (tests_defences_) {
        test_defence(*best);
      } else {
        look_for_win(best);
      }
    } catch (const Budget::Spent& spent) {
      out_of_memory_ = spent.limit == Limit::kMemory;
    }
    keep_going_ = nullptr;
    if (!tests_defences_) note_win(best);
    return std::max(1.0, work() - before);
  }

  [[nodiscard]] double next_turn() const override {
    return static_cast<double>(Rounds::usual_work(round_nodes_)) / kNodesPerVisit;
  }

  [[nodiscard]] bool finished() const override {
    if (out_of_memory_) return true;
    // Once the mover is known to lose, its defences are still to be tested.
    const Attacker* const winner = rounds_->winner();
    return !tests_defences_ && rounds_->finished() &&
           (winner == nullptr || winner->knowledge.attacker == game_->mover());
  }

  [[nodiscard]] std::span<const ProvenMove> findings() const override { return findings_; }

  [[nodiscard]] std::vector<Move> line(Move first) const override {
    const MoveKnowledge& known = moves_.at(first);
    if (!known.strategy) return {};
    Attacker& winner = rounds_->attacker(known.winner);
    Game game = *game_;
    game.play(first);
    std::vector<Move> line =
        main_line(game, *known.strategy, winner.team.first(), /*quickest=*/false);
    line.insert(line.begin(), first);
    return line;
  }

 private:
  /// Of the position after one of the root's moves.
  struct MoveKnowledge {
    Side winner = Side::kWhite;
    std::optional<Strategy> strategy;
    int at_least = 0;
  };

  Rounds& rounds() {
    if (!rounds_) rounds_ = std::make_unique<Rounds>(*game_, evaluator_, options_);
    return *rounds_;
  }

  double work() {
    const Budget& budget = rounds().budget();
    return static_cast<double>(budget.nodes()) / kNodesPerVisit +
           static_cast<double>(budget.evaluations()) * kVisitsPerEvaluation;
  }

  /// Takes over the last game's win, if the winner has kept to its plan.
  void inherit_from(Rounds& last) {
    const Attacker* const winner = last.winner();
    Game game = last.game();
    if (winner == nullptr || !winner->win || !game_->continues(game)) return;
    if (winner->win->zones()) {
      inherit_zones(winner->win->zones());
      return;
    }
    const Plans& plans = winner->knowledge.plans;
    const Side side = winner->knowledge.attacker;
    StepId plan = winner->win->plan().value();
    // A plan leaves out the replies that lose at once, and the moves that then win.
    while (!game.over() && plans[plan].plies > 2 && (game.mover() != side || !wins_at_once(game))) {
      if (game.plies() == game_->plies()) {
        Attacker& heir = rounds().attacker(side);
        rounds().accept(heir, {heir.knowledge.plans, heir.knowledge.plans.adopt(plans, plan)});
        note_win(std::nullopt);
        return;
      }
      const Move move = game_->move_at(game.plies());
      if (game.mover() == side && move != plans[plan].branches.at(0).move) return;
      plan = plans[plan].after(move);
      game.play(move);
    }
  }

  void inherit_zones(const std::shared_ptr<const ZoneProof>& zones) {
    const std::optional<Strategy> rest = Strategy::within(zones, game_->position());
    if (!rest || rest->plies() <= 2 || fault_of_history(*game_, *zones, rest->plies())) return;
    rounds().accept(rounds().attacker(Side::kWhite), *rest);
    note_win(std::nullopt);
  }

  void look_for_win(std::optional<ProvenMove> best) {
    if (best) rounds().expect_win(rounds().attacker(game_->mover()), best->proof.plies + 1);
    rounds().play(std::exchange(round_nodes_, std::min(2 * round_nodes_, kLongestRound)));
  }

  void note_win(std::optional<ProvenMove> best) {
    const Attacker* const winner = rounds().winner();
    if (winner == nullptr) return;
    const Side side = winner->knowledge.attacker;
    if (side != game_->mover()) {
      const MoveList replies = game_->legal_moves();
      for (std::size_t i = 0; const Strategy& rest : winner->win->after(*game_, replies))
        note(replies[i++], side, rest, /*exact=*/false);
    } else if (winner->win && (!best || winner->win->plies() <= best->proof.plies + 1)) {
      // The tree has the moves that win at once.
      if (const std::optional<Move> move = winner->win->move(); move && winner->win->plies() > 1)
        note(*move, side, winner->win->after(*game_, *move), winner->done());
    } else if (winner->done()) {
      note_as_exact(*best);
    }
  }

  /// Asks ever deeper whether the opponent wins after `best` sooner than its proof says.
  void test_defence(const ProvenMove& best) {
    Attacker& winner = rounds().attacker(opponent(game_->mover()));
    DepthFirst& search = winner.team.first();
    search.game() = *game_;
    winner.knowledge.failures.grow_to(test_nodes_);
    int& plies = moves_[best.move].at_least;
    bool answered = false;
    rounds().budget().for_at_most(test_nodes_, [&] {
      Found quicker;
      for (const int bound = best.proof.plies; plies < bound;
           plies += rounds().could_take(winner, plies + 2) ? 1 : 2) {
        quicker = search.after(best.move, [&] { return search.win(plies, Breadth::kFull); });
        if (quicker) break;
      }
      if (quicker) {
        note(best.move, winner.knowledge.attacker, {winner.knowledge.plans, *quicker},
             /*exact=*/true);
      } else {
        note_as_exact(best);
      }
      answered = true;
    });
    search.meter().settle_up();
    if (!answered) test_nodes_ = std::min(2 * test_nodes_, kLongestTest);
  }

  ProvenMove& finding_on(Move move) {
    const auto found = std::ranges::find(findings_, move, &ProvenMove::move);
    if (found != findings_.end()) return *found;
    return findings_.emplace_back(ProvenMove{move, {Result::kDraw, kMaxProofPlies + 1}});
  }

  void note(Move move, Side winner, const Strategy& rest, bool exact) {
    // The last step of a plan stands for a win at the next turn.
    const int plies = std::max(1, rest.plies());
    ProvenMove& finding = finding_on(move);
    if (std::cmp_greater(plies, finding.proof.plies)) return;
    finding = {move, {win_for(winner), static_cast<std::uint16_t>(plies)}, exact};
    moves_[move].winner = winner;
    moves_[move].strategy = rest;
  }

  void note_as_exact(const ProvenMove& best) {
    ProvenMove& finding = finding_on(best.move);
    if (finding.proof != best.proof) moves_[best.move].strategy.reset();
    finding = {best.move, best.proof, true};
  }

  Evaluator& evaluator_;
  SolveOptions options_;
  const std::function<bool()>* keep_going_ = nullptr;
  std::optional<Game> game_;
  /// Made at the first turn, which most searches never have.
  std::unique_ptr<Rounds> rounds_;
  std::int64_t round_nodes_ = 0;
  std::int64_t test_nodes_ = 0;
  bool tests_defences_ = false;
  bool out_of_memory_ = false;
  std::vector<ProvenMove> findings_;
  std::map<Move, MoveKnowledge> moves_;
};

}  // namespace

std::unique_ptr<Prover> make_root_solver(Evaluator& evaluator) {
  return std::make_unique<RootSolver>(evaluator);
}

}  // namespace tablut
