#include "models/probes.h"

#include "core/base/random.h"
#include "models/families.h"

namespace tablut {

Weights lively_weights(const Architecture& architecture, int seed) {
  Weights weights = random_weights(architecture, seed);
  Random random(seed);
  std::uniform_real_distribution<float> jitter(-0.3F, 0.3F);
  const std::size_t vector_rank = architecture.family == "table" ? 2 : 1;
  for (auto& [name, tensor] : weights.tensors) {
    const bool head = name == "policy.weight" || name == "value.out.weight";
    for (float& value : tensor.values) {
      if (tensor.shape.size() == vector_rank) value += jitter(random);
      if (name.starts_with("table.") || name.starts_with("rules.")) value += jitter(random) / 3;
      if (head && architecture.family == "conv") value *= 4;
    }
  }
  return weights;
}

std::vector<Query> random_queries(const Variant& variant, std::size_t count, int spacing) {
  Random random(1);
  std::vector<Query> queries(count);
  Game game(variant);
  for (Query& query : queries) {
    query.ask(game, game.legal_moves());
    for (int ply = 0; ply < spacing; ++ply) {
      game.play(random_element(random, game.legal_moves()));
      if (game.over() || game.plies() == 60) game = Game(variant);
    }
  }
  return queries;
}

}  // namespace tablut
