#include "tools/book/proof_planner.h"

#include <algorithm>
#include <utility>

namespace tablut {
namespace {

constexpr double kEndless = 1e30;
/// A move that is played out nearly always costs more than the solver's short look had guessed. So
/// one that is under way keeps its place until it has this many times another's guess left.
constexpr double kDistrust = 30;
/// A position that has held out long will hold out longer.
constexpr double kStubbornness = 0.5;

}  // namespace

std::vector<ProofPlanner::Choice> ProofPlanner::choices(const Entry& entry, Game& game,
                                                        const std::vector<BookMove>& moves) {
  std::vector<Choice> all;
  const auto is_weighed = [](const BookMove& move) {
    return move.next && move.next->work_left > 0;
  };
  if (game.mover() == Side::kBlack) {
    for (const BookMove& move : moves) {
      if (preference(move.proof, Side::kWhite) > 0) continue;
      double left = is_weighed(move) ? move.next->work_left : kEndless;
      if (!is_weighed(move))
        left = with_move(game, move.move,
                         [&] { return game.over() ? left : work_of_cost(guide_.cost(game)); });
      all.push_back({move.move, move.is_closed ? kEndless : left});
    }
    return all;
  }
  for (const auto& [tried, cost] : entry.tries) {
    const auto move = std::ranges::find_if(moves, [&](const BookMove& each) {
      return each.move == tried || std::ranges::count(each.twins, tried) > 0;
    });
    if (move == moves.end() || move->is_closed) continue;
    const double guess = std::max(work_of_cost(cost), static_cast<double>(entry.work));
    all.push_back({move->move,
                   is_weighed(*move) ? std::max(guess, move->next->work_left) : kDistrust * guess});
  }
  if (all.empty()) return all;
  return {std::ranges::min(all, {}, &Choice::work_left)};
}

void ProofPlanner::weigh(Entry& entry, Game& game, const std::vector<BookMove>& moves) {
  entry.work_below = entry.work_left = 0;
  for (const BookMove& move : moves) {
    if (move.next && !move.is_closed)
      entry.work_below += move.next->work_below + static_cast<double>(move.next->work);
  }
  const bool white = game.mover() == Side::kWhite;
  if (white && entry.work == 0) return;
  const std::vector<Choice> open = choices(entry, game, moves);
  for (const Choice& choice : open) entry.work_left += choice.work_left;
  if (white) entry.work_left += open.empty() ? kEndless : kStubbornness * entry.work_below;
  entry.work_left = std::min(entry.work_left, kEndless);
}

void ProofPlanner::gather(Game& game, bool is_first_defence, Order& order) {
  const auto [entry, moves] = visit(game);
  if (entry.proof) return;
  const bool white = game.mover() == Side::kWhite;
  if (white && entry.work == 0) {
    BookJob job{BookJob::Kind::kProve, game, evaluations_};
    if (order.busy.insert(job.name()).second) order.jobs.push_back(std::move(job));
    return;
  }
  std::vector<Choice> open = choices(entry, game, moves);
  std::erase_if(open, [](const Choice& choice) { return choice.work_left >= kEndless; });
  // Each first reply that falls is a result. Further on, the hardest soonest shows up a poor move.
  std::ranges::sort(open, {}, &Choice::work_left);
  if (!is_first_defence) std::ranges::reverse(open);
  for (const Choice& choice : open) {
    if (order.jobs.size() >= order.count) break;
    with_move(game, choice.move, [&] { gather(game, is_first_defence && white, order); });
  }
  visit(game);
}

std::vector<BookJob> ProofPlanner::plan(Game game, std::size_t count, Busy& busy) {
  Order order{count, busy, {}};
  // A pass that finds no job may have learnt that a move is won or hopeless, and so open another.
  for (double left = -1; order.jobs.empty();) {
    gather(game, /*is_first_defence=*/true, order);
    const double now = visit(game).entry.work_left;
    if (std::exchange(left, now) == now) break;
  }
  return std::move(order.jobs);
}

}  // namespace tablut
