#include "models/table/search_network.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "core/base/random.h"
#include "models/interface/network_evaluator.h"
#include "models/probes.h"
#include "models/table/kernels.h"

namespace tablut::table {
namespace {

/// A few positions use few of the tables' rows, so those are held to a bound instead. It leaves
/// room for the sums over a line, and is over twice the largest number in a shipped table.
constexpr float kLargestInTable = 4;
/// Any other number only has to fit.
constexpr float kLargestWeight = 127;

/// What rounding may do to a position's chances and to its priors, on average over the trial
/// positions. Each is about twice the most that it does to the shipped network under a preset.
constexpr float kChanceLimit = 0.02F;
constexpr float kPriorLimit = 0.04F;

std::vector<float> chances_in(const Query& query) {
  return {query.chances.white, query.chances.draw, query.chances.black};
}

std::vector<float> priors_in(const Query& query) {
  std::vector<float> priors(query.logits.begin(), query.logits.begin() + query.moves.size());
  const float top = std::ranges::max(priors);
  float total = 0;
  for (float& prior : priors) {
    prior = std::exp(prior - top);
    total += prior;
  }
  for (float& prior : priors) prior /= total;
  return priors;
}

/// The mean, over the queries, of the largest difference in `part`.
float mean_error(std::span<const Query> got, std::span<const Query> exact,
                 std::vector<float> (*part)(const Query&)) {
  float sum = 0;
  for (std::size_t row = 0; row < got.size(); ++row) {
    std::vector<float> errors = part(got[row]);
    std::ranges::transform(errors, part(exact[row]), errors.begin(),
                           [](float a, float b) { return std::abs(a - b); });
    sum += std::ranges::max(errors);
  }
  return sum / static_cast<float>(got.size());
}

/// With some soldiers gone, as late in a game, when lines are long.
Game thinned(const Game& game, Random& random) {
  Position position = game.position();
  for (const Square square : position.black | position.guards) {
    if (!with_probability(random, 0.3)) continue;
    position.black -= Bitboard::of(square);
    position.guards -= Bitboard::of(square);
  }
  return {game.variant(), position};
}

}  // namespace

SearchNetwork::SearchNetwork(const Variant& variant, const Weights& weights)
    : variant_(variant),
      traits_(traits_of(variant.rules())),
      layout_(weights.architecture),
      floats_(flatten(layout_, weights.tensors)) {
  if (!is_in_range()) return;
  std::vector<Query> exact = random_queries(variant, /*count=*/24, /*spacing=*/5);
  for (Query& query : exact) answer(query);
  integers_.emplace(layout_, floats_, traits_);
  const auto is_faithful = [&] {
    std::vector<Query> rounded = exact;
    for (Query& query : rounded) answer(query);
    return mean_error(rounded, exact, chances_in) <= kChanceLimit &&
           mean_error(rounded, exact, priors_in) <= kPriorLimit;
  };
  if (!is_faithful()) {
    integers_.reset();
    return;
  }
  floats_ = Aligned<float>();
  if (byte_sums() == ByteSums::kNone) return;
  add_byte_layers();
  if (!is_faithful()) integers_->byte_layers.clear();
}

std::vector<Query> SearchNetwork::played_queries() const {
  Random random(1);
  std::vector<Query> queries(256);
  Game game(variant_);
  for (Query& query : queries) {
    query.ask(game, game.legal_moves());
    answer(query);
    const std::vector<float> priors = priors_in(query);
    std::discrete_distribution<std::size_t> by_prior(priors.begin(), priors.end());
    game.play(with_probability(random, 0.25) ? random_element(random, query.moves)
                                             : query.moves[by_prior(random)]);
    if (!game.over() && game.plies() == 16) game = thinned(game, random);
    if (game.over()) game = Game(variant_);
  }
  return queries;
}

void SearchNetwork::add_byte_layers() {
  const std::size_t layers = layout_.shape.layers;
  std::vector<InputRanges> ranges(2 * layers);
  for (const Query& query : played_queries()) {
    const auto side = static_cast<std::size_t>(query.position.mover);
    measure(*integers_, features_of(variant_, Situation::of(query), layout_.shape.detail),
            std::span(ranges).subspan(side * layers, layers));
  }
  for (std::size_t i = 0; i < ranges.size(); ++i) {
    integers_->byte_layers.emplace_back(*integers_, layout_.halves[i / layers].layers[i % layers],
                                        ranges[i], byte_sums());
  }
}

void SearchNetwork::answer(Query& query) const {
  const Features features = features_of(variant_, Situation::of(query), layout_.shape.detail);
  float* const logits = query.logits.data();
  const Values values =
      integers_ ? evaluate(*integers_, features, query.moves, logits)
                : evaluate_exactly(layout_, floats_, traits_, features, query.moves, logits);
  read_values(values.data(), query);
}

bool SearchNetwork::is_in_range() const {
  const auto within = [](std::span<const float> values, float limit) {
    return std::ranges::count_if(values, [=](float value) { return std::abs(value) > limit; }) == 0;
  };
  const std::size_t tables = layout_.tables_size;
  return within(std::span(floats_).first(tables), kLargestInTable) &&
         within(std::span(floats_).subspan(tables), kLargestWeight);
}

}  // namespace tablut::table
