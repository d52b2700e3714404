#include "training/selfplay/starts.h"

#include <algorithm>
#include <vector>

#include "mcts/even_move.h"
#include "mcts/proof.h"

namespace tablut {
namespace {

/// Proposals for one start. They cost about as much as one move's search.
constexpr int kProposals = 32;
/// Branches of branches would otherwise grow without end.
constexpr int kLatestBranch = 120;
/// So that there is always something to draw.
constexpr double kLeastWeight = 1e-9;
/// A start with a longer lead gets more plies, each the most even of so many random ones.
constexpr float kOpenLead = 0.4F;
constexpr int kEveningChoices = 16;

}  // namespace

Game StartSampler::propose(Start start, Random& random) const {
  Game game(variant_);
  std::size_t random_plies = 1;
  if (start == Start::kBranch) {
    const auto ply =
        static_cast<int>(random_index(random, std::min(last_game_->plies(), kLatestBranch)));
    while (game.plies() < ply) game.play(last_game_->move_at(game.plies()));
  } else {
    random_plies += random_index(random, options_.random_plies);
  }
  for (; random_plies > 0 && !game.over(); --random_plies) {
    game.play(random_element(random, game.legal_moves()));
  }
  return game;
}

void StartSampler::even_out(Game& game, Chances chances, Random& random) const {
  for (int ply = 0; ply < options_.evening_plies && lead_in(chances) > kOpenLead; ++ply) {
    const std::optional<Chances> next = play_toward_even(game, evaluator_, kEveningChoices, random);
    if (!next) return;
    chances = *next;
  }
}

Opening StartSampler::next(Random& random) {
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
    const double evenness = 1 - lead_in(query->chances);
    weights.push_back(evenness * evenness + kLeastWeight);
  }
  std::discrete_distribution<std::size_t> choose(weights.begin(), weights.end());
  const std::size_t chosen = choose(random);
  even_out(proposals[chosen], batch[chosen]->chances, random);
  return {std::move(proposals[chosen]), start};
}

}  // namespace tablut
