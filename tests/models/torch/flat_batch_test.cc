#include "models/torch/flat_batch.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "core/base/random.h"
#include "models/interface/outputs.h"
#include "models/interface/policy_map.h"
#include "tests/support/games.h"

namespace tablut {
namespace {

TEST(FlatBatch, TurnsInputsAndTargetsTogetherUnderAllSymmetries) {
  const Game game = game_from(brainking(), "/9/3K5/9/9/9/9/9/6t2/9/ w");
  const Move escape = move("d2-d1");
  const TrainingBatch batch{.examples = {{.variant = &brainking(),
                                          .situation = Situation::of(game),
                                          .value = {},
                                          .future = {},
                                          .king_end = escape.to(),
                                          .policy_size = 1}},
                            .shares = {{escape, 1}}};
  std::set<Square> kings;
  Crew alone(1);
  for (int seed = 0; seed < 100; ++seed) {
    const FlatBatch flat(batch, seed, alone);
    const Square king = flat.situations[0].position.king;
    const Square exit = (neighbours(Bitboard::of(king)) & kEdge).first();
    kings.insert(king);

    const auto best = std::ranges::max_element(flat.move_shares) - flat.move_shares.begin();
    EXPECT_EQ(flat.move_slots[best], policy_slot({king, exit}));
    EXPECT_EQ(std::reduce(flat.move_shares.begin(), flat.move_shares.end()), 1);
    EXPECT_EQ(flat.forecasts[std::size_t{kForecastChannels} * exit], 1);
  }
  EXPECT_EQ(kings.size(), 8);
}

TEST(FlatBatch, ACrewGivesEachRowItsOwnMovesAndShares) {
  Random random(1);
  TrainingBatch batch;
  for (std::uint32_t row = 0; row < 3 * FlatBatch::kLeastRows + 5; ++row) {
    const Game game = random_game(brainking(), random);
    batch.examples.push_back({.variant = &brainking(),
                              .situation = Situation::of(game),
                              .value = {},
                              .future = {},
                              .policy_begin = row,
                              .policy_size = 1});
    batch.shares.push_back({random_element(random, game.legal_moves()), 1});
  }
  Crew alone(1);
  Crew four(4);
  const FlatBatch expected(batch, 7, alone);
  const FlatBatch got(batch, 7, four);

  EXPECT_EQ(got.move_slots, expected.move_slots);
  EXPECT_EQ(got.move_shares, expected.move_shares);
  EXPECT_EQ(got.values, expected.values);
  EXPECT_EQ(got.forecasts, expected.forecasts);
  std::vector<float> by_row(batch.examples.size());
  for (std::size_t i = 0; i < got.move_slots.size(); ++i)
    by_row[got.move_slots[i] / kPolicySlots] += got.move_shares[i];
  EXPECT_EQ(by_row, std::vector<float>(by_row.size(), 1));
}

}  // namespace
}  // namespace tablut
