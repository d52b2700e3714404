#include "mcts/solver/team.h"

#include <atomic>
#include <exception>
#include <vector>

namespace tablut {

Team::Team(const Game& game, Knowledge& knowledge, Crew& crew)
    : budget_(knowledge.budget),
      crew_(crew),
      captain_(game, knowledge, std::bind_front(&Team::try_moves, this)) {
  for (int member = 0; member < crew.size(); ++member) members_.emplace_back(game, knowledge);
}

template <typename Result>
std::optional<Result> Team::race(const std::function<std::optional<Result>(DepthFirst&)>& job) {
  std::vector<std::optional<Result>> results(members_.size());
  std::exception_ptr fault;
  std::atomic_flag faulted;
  crew_.run([&](int member) {
    try {
      results[member] = job(members_[member]);
      if (results[member]) budget_.call_off(true);
    } catch (...) {
      if (!faulted.test_and_set()) fault = std::current_exception();
      budget_.call_off(true);
    }
    members_[member].meter().settle_up();
  });
  budget_.call_off(false);
  for (const std::optional<Result>& result : results) {
    if (result) return result;
  }
  if (fault) std::rethrow_exception(fault);
  return std::nullopt;
}

template Found Team::race(const std::function<Found(DepthFirst&)>&);

Found Team::win(int plies) {
  const Found found = captain_.win(plies, Breadth::kFull);
  captain_.meter().settle_up();
  return found;
}

std::optional<Branch> Team::try_moves(const Game& game, const MoveList& moves, int plies) {
  captain_.meter().settle_up();
  std::atomic<std::size_t> next = 0;
  return race<Branch>([&](DepthFirst& search) -> std::optional<Branch> {
    search.game() = game;
    for (std::size_t i = next++; i < moves.size(); i = next++) {
      const Found rest =
          search.after(moves[i], [&] { return search.win(plies - 1, Breadth::kFull); });
      if (rest) return Branch{moves[i], *rest};
    }
    return std::nullopt;
  });
}

}  // namespace tablut
