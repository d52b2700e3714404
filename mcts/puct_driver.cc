#include "mcts/puct_driver.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/symmetry.h"

namespace tablut {
namespace {

/// A search that is shorter than this has no prover, unless it is lost.
constexpr std::uint32_t kVisitsBeforeProving = 1000;
/// Of the memory.
constexpr std::size_t kProversPart = 8;

/// Up to 1: how likely it seems that a win is near enough to prove.
double promise_of(const VisitStats& root) {
  constexpr double kLeast = 1.0 / 32;
  constexpr double kNearPlies = 14;
  constexpr double kHalvingPlies = 4;
  const double nearness = std::exp2(std::min(0.0, (kNearPlies - root.plies_left) / kHalvingPlies));
  return std::max(kLeast, nearness * std::pow(std::max(root.white, root.black), 4));
}

}  // namespace

void PuctDriver::start(const Game& game, PuctOptions options, const Scope& scope,
                       std::optional<MoveTime> time) {
  deadline_ = Clock::time_point::max();
  optimum_.reset();
  stock_ = {};
  stop_.reset();
  if (time) finish_within(*time);

  options.lines = scope.lines;
  options.root_groups = root_groups(game, scope, options.left_out);
  options.screens_root = !scope.bare;
  const std::size_t provers_bytes = prover_ ? options.max_tree_bytes / kProversPart : 0;
  options.max_tree_bytes -= provers_bytes;
  search_.set_options(options);
  search_.start(game);

  account_ = {.open = prover_ && !scope.bare && options.solver_share > 0};
  account_.first_visits = search_.stock().root.visits;
  if (account_.open) {
    prover_->start(game, provers_bytes);
    account_.next_turn = prover_->next_turn();
  }
  review_progress();
}

void PuctDriver::finish_within(MoveTime time) {
  const Clock::time_point now = Clock::now();
  deadline_ = std::min(deadline_, now + time.maximum);
  if (time.optimum && !optimum_) optimum_.emplace(now, *time.optimum);
  if (!stop_ && stock_.root.visits > 0 && is_out_of_time()) stop_ = Stop::kTime;
}

std::optional<Stop> PuctDriver::stopped() const {
  const std::scoped_lock lock(mutex_);
  return stop_;
}

bool PuctDriver::extend(QueryQueue& queue, Evaluator& evaluator, std::size_t walker) {
  std::unique_lock lock(mutex_);
  if (stop_) return false;
  const bool proves = provers_turn_is_due();
  account_.at_work |= proves;
  lock.unlock();
  if (proves) {
    give_prover_a_turn();
  } else if (search_.extend(queue, evaluator, walker)) {
    return true;
  }
  lock.lock();
  review_progress();
  return false;
}

void PuctDriver::collect(std::size_t walker) {
  search_.collect(walker);
  const std::scoped_lock lock(mutex_);
  review_progress();
}

void PuctDriver::review_progress() {
  if (stock_.root.visits == 0) {
    if (search_.stock().root.visits == 0) return;
    // A win that the prover has kept had to wait for the root to have its moves.
    if (account_.open) take_findings();
  }
  const std::uint32_t before = std::max<std::uint32_t>(stock_.root.visits, account_.first_visits);
  stock_ = search_.stock();
  const PuctOptions& options = search_.options();
  const std::uint32_t visits = stock_.root.visits;
  if (account_.open)
    account_.credit += options.solver_share * promise_of(stock_.root) * (visits - before);
  if (stop_) return;
  if (!is_testing_defences()) {
    if (stock_.settled || (account_.length_is_exact && options.lines == 1)) {
      stop_ = Stop::kProof;
    } else if (visits >= options.visits) {
      stop_ = Stop::kVisits;
    }
  }
  if (!stop_ && is_out_of_time()) stop_ = stock_.settled ? Stop::kProof : Stop::kTime;
}

bool PuctDriver::is_out_of_time() const {
  if (deadline_ == Clock::time_point::max()) return false;
  const Clock::time_point now = Clock::now();
  return now >= deadline_ || (optimum_ && now - optimum_->first >= optimum_->second * stock_.need);
}

// A proof's length is only a bound, so the move with the longest may not be the one that lasts.
bool PuctDriver::is_testing_defences() const {
  const std::optional<Proof> proof = stock_.root.proof();
  if (!account_.open || preference(proof, search_.tree().root().mover) >= 0 || proof->plies <= 2)
    return false;
  constexpr double kUsualMost = 100'000;
  return account_.spent_on_defences <
         std::min(4.0 * search_.options().visits, kUsualMost + stock_.root.visits);
}

bool PuctDriver::provers_turn_is_due() const {
  if (!account_.open || account_.at_work) return false;
  return is_testing_defences() ||
         (account_.credit >= account_.next_turn &&
          stock_.root.visits - account_.first_visits >= kVisitsBeforeProving);
}

void PuctDriver::give_prover_a_turn() {
  std::optional<ProvenMove> best;
  if (search_.stock().root.decided()) {
    const Edge edge = search_.ranked_moves().front();
    best = {edge.move, *edge.proof()};
  }
  const double work = prover_->take_turn(best, [this] {
    const std::scoped_lock lock(mutex_);
    return !stop_ && !is_out_of_time();
  });
  take_findings();
  const Edge now_best = search_.ranked_moves().front();
  const bool exact = std::ranges::any_of(prover_->findings(), [&](const ProvenMove& found) {
    return found.exact && leader_of(found.move) == now_best.move && found.proof == now_best.proof();
  });

  const std::scoped_lock lock(mutex_);
  account_.at_work = false;
  account_.length_is_exact = exact && search_.stock().root.decided();
  account_.open = !prover_->finished() && !account_.length_is_exact;
  account_.next_turn = prover_->next_turn();
  account_.credit -= work;
  if (best && preference(best->proof, search_.tree().root().mover) < 0)
    account_.spent_on_defences += work;
}

void PuctDriver::take_findings() {
  for (const ProvenMove& found : prover_->findings())
    search_.prove(leader_of(found.move), found.proof);
}

Move PuctDriver::leader_of(Move move) const {
  for (const MoveGroup& group : search_.options().root_groups) {
    if (std::ranges::count(group, move) > 0) return group.front();
  }
  return move;
}

PuctDriver::Finding PuctDriver::finding_on(const Edge& edge) const {
  const PuctOptions& options = search_.options();
  if (!prover_ || !options.screens_root || options.solver_share == 0) return {};
  for (const ProvenMove& found : prover_->findings()) {
    if (leader_of(found.move) != edge.move || found.proof != edge.proof()) continue;
    Finding finding{.exact = found.exact, .line = prover_->line(found.move)};
    const std::vector<Symmetry> symmetries = symmetries_of(search_.tree().game().position());
    const Symmetry turn = *std::ranges::find(
        symmetries, edge.move, [&](Symmetry symmetry) { return symmetry(found.move); });
    for (Move& move : finding.line) move = turn(move);
    return finding;
  }
  return {};
}

}  // namespace tablut
