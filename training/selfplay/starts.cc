#include "training/selfplay/starts.h"

#include <algorithm>
#include <cmath>

#include "mcts/proof.h"

namespace tablut {
namespace {

/// Proposals for one start. They cost about as much as one move's search.
constexpr int kProposals = 32;
/// Branches of branches would otherwise grow without end.
constexpr int kLatestBranch = 120;
/// So that there is always something to draw.
constexpr double kLeastWeight = 1e-9;

}  // namespace

Game StartSampler::last_game_to(int ply) const {
  Game game(variant_);
  while (game.plies() < ply) game.play(last_game_->move_at(game.plies()));
  return game;
}

Game StartSampler::propose(Start start, Random& random) const {
  Game game(variant_);
  std::size_t random_plies = 1;
  if (start == Start::kBranch) {
    game = last_game_to(
        static_cast<int>(random_index(random, std::min(last_game_->plies(), kLatestBranch))));
  } else {
    random_plies += random_index(random, options_.random_plies);
  }
  for (; random_plies > 0 && !game.over(); --random_plies) {
    game.play(random_element(random, game.legal_moves()));
  }
  return game;
}

void StartSampler::remember(const PlayedGame& played) {
  last_game_ = played.game;
  if (options_.surprise_share == 0) return;
  constexpr std::size_t kHindsight = 4;
  const auto score = [&](std::size_t i) { return played.decisions[i].chances.score(Side::kWhite); };
  surprises_.assign(played.game.plies(), kLeastWeight);
  const std::size_t first = surprises_.size() - played.decisions.size();
  for (std::size_t i = 0; i + kHindsight < played.decisions.size() && first + i < kLatestBranch;
       ++i)
    surprises_[first + i] += std::pow(score(i + kHindsight) - score(i), 2);
}

Opening StartSampler::next(Random& random) {
  if (!surprises_.empty() && with_probability(random, options_.surprise_share)) {
    return {
        last_game_to(std::discrete_distribution<int>(surprises_.begin(), surprises_.end())(random)),
        Start::kBranch};
  }
  if (with_probability(random, options_.usual_share)) return {Game(variant_), Start::kUsual};
  const Start start = last_game_ && with_probability(random, options_.branch_share)
                          ? Start::kBranch
                          : Start::kRandom;

  std::vector<Game> proposals;
  std::vector<Query> queries(kProposals);
  std::vector<Query*> batch;
  for (Query& query : queries) {
    Game game = propose(start, random);
    if (prove_leaf(game, query.moves)) continue;
    query.ask(game, query.moves);
    batch.push_back(&query);
    proposals.push_back(std::move(game));
  }
  if (proposals.empty()) return {Game(variant_), Start::kUsual};
  evaluator_.evaluate(batch);

  std::vector<double> weights;
  for (const Query* query : batch) {
    const double evenness = 1 - std::abs(query->chances.white - query->chances.black);
    weights.push_back(evenness * evenness + kLeastWeight);
  }
  std::discrete_distribution<std::size_t> choose(weights.begin(), weights.end());
  return {std::move(proposals[choose(random)]), start};
}

}  // namespace tablut
