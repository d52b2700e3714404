#include "tools/analysis/strong_play.h"

#include <gmock/gmock.h>

#include "core/base/random.h"
#include "tests/support/fake_evaluators.h"
#include "tests/support/games.h"
#include "tools/analysis/analyzer.h"
#include "tools/analysis/review.h"
#include "tools/analysis/wording.h"

namespace tablut {
namespace {

TEST(StrongPlay, ALeadGrowsAndAnEvenGameIsDrawnMoreOften) {
  EXPECT_EQ(describe(sharpened({0.75F, 0, 0.25F}, 2)), "White 90.0%, draw 0.0%, Black 10.0%");
  EXPECT_EQ(describe(sharpened({0.25F, 0.5F, 0.25F}, 2)), "White 10.0%, draw 80.0%, Black 10.0%");
}

TEST(StrongPlay, OnlyWhatWasCertainIsCertain) {
  const auto told = [](Chances chances) { return describe(sharpened(chances, kStrongPlayPower)); };

  EXPECT_EQ(told({0.9999F, 0, 0.0001F}), "White 99.9%, draw 0.0%, Black 0.0%");
  EXPECT_EQ(told({0.0001F, 0.9998F, 0.0001F}), "White 0.0%, draw 99.9%, Black 0.0%");
  EXPECT_EQ(told(Chances::certain(Result::kDraw)), "White 0.0%, draw 100.0%, Black 0.0%");
  EXPECT_EQ(told(Chances::certain(Result::kBlack)), "White 0.0%, draw 0.0%, Black 100.0%");
  EXPECT_EQ(sharpened({0.3F, 0.7F, 0}, kStrongPlayPower).black, 0);
}

TEST(StrongPlay, ChancesStayChancesAndTheInversePowerBringsThemBack) {
  Random random(1);
  std::normal_distribution<float> logit;
  for (int round = 0; round < 1000; ++round) {
    const std::array logits{logit(random), logit(random), logit(random)};
    const Chances own = Chances::from_logits(logits.data());

    const Chances sharp = sharpened(own, kStrongPlayPower);
    const Chances back = sharpened(sharp, 1 / kStrongPlayPower);

    EXPECT_NEAR(sharp.white + sharp.draw + sharp.black, 1, 1e-6);
    EXPECT_EQ(sharp.white > sharp.black, own.white > own.black);
    EXPECT_NEAR(back.white, own.white, 1e-4);
    EXPECT_NEAR(back.black, own.black, 1e-4);
  }
}

TEST(StrongPlay, ASearchIsSharpenedButNeitherABareOpinionNorAReview) {
  Analyzer analyzer(std::make_shared<FakeEvaluator>([](const Position&) { return 0.75F; }),
                    {.memory_mib = 16}, /*power=*/2);
  const Game game(brainking());

  const Analysis searched = analyzer.analyze(game, {.visits = 20});
  analyzer.forget();
  const Analysis bare = analyzer.analyze(game, {.visits = 1}, {}, {.bare = true});
  Game played = game;
  played.play(move("e3-b3"));
  const Review review = review_game(analyzer, played, {.visits = 20});

  EXPECT_NEAR(searched.chances.white, 0.9, 1e-3);
  EXPECT_NEAR(searched.moves.front().chances.white, 0.9, 1e-3);
  EXPECT_NEAR(bare.chances.white, 0.75, 1e-3);
  EXPECT_NEAR(review.moves.front().played.chances.white, 0.75, 1e-3);
}

}  // namespace
}  // namespace tablut
