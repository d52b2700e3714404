#include "training/data/claim.h"

#include <gmock/gmock.h>

#include <atomic>
#include <barrier>
#include <optional>

#include "tests/support/await.h"
#include "tests/support/refusal.h"
#include "tests/support/scratch.h"
#include "training/data/process.h"
#include "training/data/ticker.h"

namespace tablut {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

class Claims : public testing::Test {
 protected:
  [[nodiscard]] Claim claim(std::chrono::milliseconds lease = 1h) const {
    return {folder_, "trainer", ignore_warning, lease};
  }

  /// Leaves a claim as another process would.
  fs::path plant(const Process& holder) const {  // NOLINT(*-nodiscard)
    fs::create_directory(folder_);
    return scratch_.write("claim/7", holder.to_text() + " 1\n");
  }

  Scratch scratch_;
  fs::path folder_ = scratch_ / "claim";
  Process stranger_{.host = "node9", .pid = 77, .machine = "elsewhere", .birth = "1"};
};

TEST_F(Claims, HaveOneHolderAtATime) {
  {
    const Claim first = claim();
    EXPECT_THAT([&] { return claim(); }, refuses("another trainer is working"));
    EXPECT_NO_THROW(first.check());
  }
  EXPECT_NO_THROW(claim().check());
  EXPECT_TRUE(fs::is_empty(folder_));
}

// The lease of an hour would outlast these two tests.
TEST_F(Claims, OfADeadProcessOnThisMachineAreTakenAtOnce) {
  Process earlier = Process::own();
  earlier.birth = "0";
  const fs::path old = plant(earlier);

  EXPECT_NO_THROW(claim().check());
  EXPECT_FALSE(fs::exists(old));
}

TEST_F(Claims, DoNotHoldInACopyOfTheFolder) {
  const Claim original = claim();
  fs::copy(folder_, scratch_ / "copy");

  EXPECT_NO_THROW(Claim(scratch_ / "copy", "trainer", ignore_warning, 1h).check());
}

TEST_F(Claims, OnAnotherMachineHoldWhileTheyAreTouchedWhateverItsClockSays) {
  const fs::path theirs = plant(stranger_);
  auto time = fs::last_write_time(theirs) - 1000h;
  const Ticker toucher(5ms, [&] { fs::last_write_time(theirs, time += 1s); });

  EXPECT_THAT([&] { return claim(20s); }, refuses("process 77 on node9"));
}

TEST_F(Claims, OnAnotherMachineLapseInSilence) {
  const fs::path theirs = plant(stranger_);
  std::string warning;

  const Claim ours(folder_, "trainer", [&](const std::string& line) { warning = line; }, 120ms);

  EXPECT_THAT(warning, testing::HasSubstr("process 77 on node9 holds it, but is silent"));
  EXPECT_FALSE(fs::exists(theirs));
}

TEST_F(Claims, AreKeptFreshByTheirHolder) {
  const Claim ours = claim(600ms);
  const auto made = fs::last_write_time(folder_ / "1");

  await([&] { return fs::last_write_time(folder_ / "1") > made; });

  EXPECT_NO_THROW(ours.check());
}

TEST_F(Claims, OfManyWhoRaceForOneOnlyOneGetsIt) {
  constexpr int kRacers = 6;
  for (int race = 0; race < 30; ++race) {
    if (race % 2 == 0) plant(Process::own());
    std::atomic<int> holders = 0;
    std::barrier together(kRacers);
    const auto racer = [&] {
      std::optional<Claim> ours;
      together.arrive_and_wait();
      try {
        ours.emplace(folder_, "trainer", ignore_warning);
        ++holders;
      } catch (const InputError& error) {
        EXPECT_THAT(error.what(), testing::HasSubstr("another trainer"));
      }
      together.arrive_and_wait();
    };
    std::vector<std::jthread> racers(kRacers);
    for (std::jthread& thread : racers) thread = std::jthread(racer);
    racers.clear();
    ASSERT_EQ(holders, 1);
  }
}

}  // namespace
}  // namespace tablut
