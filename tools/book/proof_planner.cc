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

struct Choice {
  Move move;
  double work_left;
};

bool is_weighed(const BookMove& move) { return move.next && move.next->work_left > 0; }

std::vector<Choice> open_replies(const Guide& guide, Game& game,
                                 const std::vector<BookMove>& moves) {
  const auto work_after = [&](const BookMove& move) {
    if (move.is_closed) return kEndless;
    if (is_weighed(move)) return move.next->work_left;
    return work_of_cost(with_move(game, move.move, [&] { return guide.cost(game); }));
  };
  std::vector<Choice> open;
  for (const BookMove& move : moves) {
    if (preference(move.proof, Side::kWhite) <= 0) open.push_back({move.move, work_after(move)});
  }
  return open;
}

/// One, unless the solver has left none to try.
std::vector<Choice> cheapest_move(const Entry& entry, const std::vector<BookMove>& moves) {
  std::vector<Choice> all;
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

std::vector<Choice> choices(const Guide& guide, const Entry& entry, Game& game,
                            const std::vector<BookMove>& moves) {
  return game.mover() == Side::kWhite ? cheapest_move(entry, moves)
                                      : open_replies(guide, game, moves);
}

}  // namespace

void ProofPlanner::weigh(Entry& entry, Game& game, const std::vector<BookMove>& moves) {
  entry.work_below = entry.work_left = 0;
  for (const BookMove& move : moves) {
    if (move.next && !move.is_closed)
      entry.work_below += move.next->work_below + static_cast<double>(move.next->work);
  }
  const bool white = game.mover() == Side::kWhite;
  if (white && entry.work == 0) return;
  const std::vector<Choice> open = choices(guide_, entry, game, moves);
  for (const Choice& choice : open) entry.work_left += choice.work_left;
  if (white) entry.work_left += open.empty() ? kEndless : kStubbornness * entry.work_below;
  entry.work_left = std::min(entry.work_left, kEndless);
}

void ProofPlanner::gather(Game& game, bool is_first_defence, Order& order) {
  const auto [entry, moves] = visit(game);
  if (entry.proof) return;
  const bool white = game.mover() == Side::kWhite;
  std::vector<Choice> open = choices(guide_, entry, game, moves);
  if (white && open.empty() && entry.work < evaluations_) {
    BookJob job{BookJob::Kind::kProve, game, evaluations_};
    if (order.busy.insert(job.name()).second) order.jobs.push_back(std::move(job));
    return;
  }
  // Each first reply that falls is a result. Further on, the hardest soonest shows up a poor move.
  // Those that look endless come last, since a larger job may yet prove them.
  std::ranges::sort(open, {}, [&](const Choice& choice) {
    return is_first_defence || choice.work_left >= kEndless ? choice.work_left : -choice.work_left;
  });
  for (const Choice& choice : open) {
    if (order.jobs.size() >= order.count) break;
    with_move(game, choice.move, [&] {
      if (!game.over() && !game.repeated()) gather(game, is_first_defence && white, order);
    });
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
