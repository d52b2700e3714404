#include "tools/book/worker.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ranges>
#include <stdexcept>
#include <utility>

#include "core/notation.h"
#include "mcts/solver/checker.h"
#include "mcts/solver/solver.h"
#include "mcts/solver/zones/zone_checker.h"
#include "tools/book/book_moves.h"

namespace tablut {
namespace {

constexpr std::size_t kKeptMoves = 8;
constexpr std::size_t kKeptTries = 6;
/// A search that is allowed longer lines finds no more wins, but only longer ones.
constexpr int kJobPlies = 51;
/// For a win that a search has found already.
constexpr std::int64_t kConfirmingNodes = 20'000'000;
/// A search that has gone astray may fill the memory where another way takes a moment. So a proof
/// that is known to exist is first looked for in each way with so many evaluations.
constexpr std::int64_t kShortTry = 400'000;

[[noreturn]] void refuse_proof(const Game& game, const std::string& fault) {
  throw std::logic_error(
      fmt::format("the solver's proof for {} fails: {}", to_string(game.position()), fault));
}

}  // namespace

struct BookWorker::Zones {
  explicit Zones(const SolveLimits& limits)
      : budget(limits), table(budget), finder(table, budget) {}

  Budget budget;
  ZoneTable table;
  ZoneFinder finder;
};

BookWorker::BookWorker(BookTools tools)
    : tools_(std::move(tools)),
      limits_{.bytes = (static_cast<std::size_t>(tools_.memory_mib) << 20) / tools_.threads,
              .keep_going = tools_.keep_going} {}

BookWorker::~BookWorker() = default;

std::optional<Entry> BookWorker::work(const BookJob& job) {
  return job.kind == BookJob::Kind::kProve
             ? prove_by_zones(job.game, tools_.guide, job.amount, /*after_history=*/false)
             : analyse(job.game, static_cast<std::uint32_t>(job.amount));
}

std::optional<Entry> BookWorker::analyse(const Game& game, std::uint32_t visits) {
  if (!analyzer_)
    analyzer_.emplace(tools_.evaluator,
                      AnalyzerOptions{.memory_mib = tools_.memory_mib / tools_.threads});
  analyzer_->forget();
  const Analysis analysis = analyzer_->analyze(
      game, {.visits = visits}, {.keep_going = tools_.keep_going, .most_moves = kKeptMoves});
  Entry entry = entry_of(game, analysis);
  return tools_.keep_going() ? std::optional(entry) : std::nullopt;
}

Entry BookWorker::entry_of(const Game& game, const Analysis& found) {
  const Analysis analysis = found.unsharpened();
  Entry entry;
  entry.visits = std::max(analysis.visits, 1U);
  entry.chances = analysis.moves.front().chances;
  const Side mover = game.mover();
  for (const MoveAnalysis& move : analysis.moves | std::views::take(kKeptMoves)) {
    // A move with few visits may look better than the best only by luck.
    const bool is_lucky = move.chances.score(mover) > entry.chances.score(mover);
    entry.searched.push_back(
        {move.move, move.visits, move.prior, is_lucky ? entry.chances : move.chances});
  }
  if (preference(analysis.proof, mover) != 0) entry.add(prove(game, kConfirmingNodes));
  return entry;
}

Entry BookWorker::prove(const Game& game, std::int64_t nodes) {
  SolveOptions options{.limits = limits_, .guide = tools_.guide, .shortens = false};
  options.limits.nodes = nodes;
  const Solution solution = solve(game, *tools_.evaluator, options);
  Entry entry;
  if (!solution.proof) return entry;
  const CheckResult result = check(*solution.proof);
  if (result.fault) refuse_proof(game, *result.fault);
  if (result.by_history) return entry;
  entry.proof = {win_for(solution.proof->winner),
                 static_cast<std::uint16_t>(solution.proof->plies)};
  if (solution.proof->winner == game.mover()) entry.winning_move = solution.line.front();
  return entry;
}

std::optional<Entry> BookWorker::prove_by_zones(const Game& game, Evaluator* guide,
                                                std::int64_t evaluations, bool after_history) {
  const bool is_used = zones_ && zones_->budget.bytes() < limits_.bytes / 2;
  if (!is_used) {
    zones_.reset();
    zones_ = std::make_unique<Zones>(limits_);
  }
  auto& [budget, table, finder] = *zones_;
  const std::int64_t before = budget.evaluations();
  ZoneSearch search(game, std::min(kJobPlies, game.safe_plies()), Guide(*tools_.evaluator, guide),
                    finder, budget);
  FoundZone found;
  try {
    found = search.advance(evaluations);
  } catch (const Budget::Spent& spent) {
    if (spent.limit == Limit::kCaller) return std::nullopt;
  }
  Entry entry;
  // A failure stands for all that it was allowed, so only a larger job tries again.
  entry.work = found ? std::max<std::int64_t>(1, budget.evaluations() - before) : evaluations;
  const ZoneProof proof = found ? table.proof_from(*found) : ZoneProof();
  if (!found || (after_history && fault_of_history(game, proof, proof.front().zone.plies))) {
    entry.tries = search.tries();
    entry.tries.resize(std::min(entry.tries.size(), kKeptTries));
    return entry;
  }
  const Zone& first = proof.front().zone;
  const Game fresh(game.variant(), game.position());
  if (const auto fault = fault_of_proof(fresh, proof, game.safe_plies()))
    refuse_proof(game, *fault);
  entry.proof = {Result::kWhite, static_cast<std::uint16_t>(first.plies)};
  if (game.mover() == Side::kWhite) entry.winning_move = first.move;
  return entry;
}

std::optional<int> BookWorker::refute_each_reply(Game game) {
  int longest = 0;
  for (const Move reply : game.legal_moves()) {
    const std::optional<int> plies = with_move(game, reply, [&] {
      if (!game.over()) return prove_again(game, Side::kWhite);
      return is_won_by(Side::kWhite, game) ? std::optional(0) : std::nullopt;
    });
    if (!plies) return std::nullopt;
    longest = std::max(longest, *plies + 1);
  }
  return longest;
}

std::optional<int> BookWorker::prove_again(const Game& game, Side winner) {
  std::optional<Entry> entry = Entry();
  if (winner == Side::kWhite && allows_zones(game.variant().rules())) {
    // One zone for all the replies must also beat a pass, and moves that Black does not have. But a
    // reply that is forbidden here may be legal on another way to the position.
    if (game.mover() == Side::kBlack && game.forbidden_moves().empty()) {
      entry = prove_by_zones(game, tools_.guide, kShortTry, /*after_history=*/true);
      if (entry && !entry->proof) return refute_each_reply(game);
    }
    for (const std::int64_t evaluations : {kShortTry, SolveLimits::kNoLimit}) {
      for (Evaluator* const guide : std::array<Evaluator*, 2>{tools_.guide, nullptr}) {
        if (entry && !entry->proof)
          entry = prove_by_zones(game, guide, evaluations, /*after_history=*/true);
      }
    }
  }
  if (entry && !entry->proof) {
    zones_.reset();
    entry = prove(game, SolveLimits::kNoLimit);
  }
  if (!entry || !entry->proof || entry->proof->result != win_for(winner)) return std::nullopt;
  return entry->proof->plies;
}

}  // namespace tablut
