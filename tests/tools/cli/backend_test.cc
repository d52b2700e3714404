#include <gmock/gmock.h>

#include "tests/tools/cli/program_runner.h"

// tests/cmake/loading.sh shows that these commands cannot do without LibTorch.
namespace tablut {
namespace {

class LibTorchBackend : public testing::TestWithParam<std::string> {
 protected:
  static nlohmann::json through_libtorch(std::vector<std::string> words) {
    words.insert(words.end(), {"--backend", "libtorch", "--device", "cpu", "--threads", "2"});
    return json_from(std::move(words));
  }

  Scratch scratch_;
  std::string run_ = scratch_ / "run";
};
INSTANTIATE_TEST_SUITE_P(Backend, LibTorchBackend, testing::Values("conv", "table"),
                         [](const auto& test) { return test.param; });

TEST_P(LibTorchBackend, PlaysTrainsAndAnalysesAsTheTunedOneDoes) {
  EXPECT_EQ(through_libtorch({"tablut-selfplay", "--dir", run_, "--config", "smoke", "--games", "4",
                              "--set", "network.family=" + GetParam()})["games"],
            4);
  const std::vector<std::string> bare{"tablut", "analyze", "--model", run_, "--visits", "1"};
  const double untrained = through_libtorch(bare)["white"];
  EXPECT_EQ(through_libtorch({"tablut-train", "--dir", run_, "--steps", "30"})["steps"], 30);

  const auto plain = through_libtorch(bare);
  const auto tuned = json_from(bare);
  EXPECT_NE(plain["white"], untrained);
  for (const char* side : {"white", "draw", "black"}) EXPECT_NEAR(plain[side], tuned[side], 0.005);
  EXPECT_EQ(through_libtorch({"tablut", "analyze", "--model", run_, "--visits", "50"})["visits"],
            50);

  // The optimiser's state passes from one backend to the other.
  EXPECT_EQ(json_from({"tablut-train", "--dir", run_, "--steps", "2"})["steps"], 32);
}

TEST_P(LibTorchBackend, DrivesAWholeRun) {
  const auto run =
      through_libtorch({"tablut", "run", "--dir", run_, "--config", "smoke", "--positions", "200",
                        "--set", "network.family=" + GetParam()});

  EXPECT_GE(run["positions"], 200);
  EXPECT_GT(run["steps"], 0);
}

TEST(Backend, GoesIntoEverySlurmScript) {
  const Scratch scratch;
  for (std::vector<std::string> words :
       {std::vector<std::string>{"tablut", "run", "--dir", scratch / "run"},
        std::vector<std::string>{"tablut", "balance", "small", "--out", scratch / "study"}}) {
    words.insert(words.end(), {"--slurm", "--dry-run", "--backend", "LibTorch"});
    const auto scripts = json_from(words)["scripts"];
    ASSERT_EQ(scripts.size(), 2);
    for (const std::string script : scripts)
      EXPECT_THAT(script, testing::HasSubstr("--backend libtorch"));
  }
}

TEST(Backend, ThatIsUnknownIsRefused) {
  expect_refusal({"tablut", "analyze", "--backend", "onnx"}, "libtorch");
}

}  // namespace
}  // namespace tablut
