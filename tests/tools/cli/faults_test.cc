#include <gmock/gmock.h>

#include <csignal>
#include <map>
#include <optional>

#include "core/base/publish.h"
#include "tests/support/await.h"
#include "tests/support/games.h"
#include "tests/tools/cli/program_runner.h"
#include "training/data/run_directory.h"

namespace tablut {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class Faults : public testing::Test {
 protected:
  /// They publish as fast as they can, so that a kill often finds them at it.
  [[nodiscard]] std::vector<std::string> hurried(std::vector<std::string> words) const {
    words.insert(
        words.end(),
        {"--dir", run_.root(), "--threads", "1", "--set", "training.checkpoint_seconds=0.1",
         "--set", "selfplay.shard_seconds=0.1", "--set", "training.keep_checkpoints=10000"});
    return words;
  }

  [[nodiscard]] std::map<fs::path, std::size_t> published() const {
    std::vector<fs::path> paths = run_.shards();
    for (const auto steps : run_.checkpoint_steps()) paths.push_back(run_.checkpoint(steps));
    std::map<fs::path, std::size_t> hashes;
    for (const fs::path& path : paths) hashes[path] = std::hash<std::string>()(read_bytes(path));
    return hashes;
  }

  void copy_old_run() const {
    fs::copy(data_file("run-v1"), run_.root(), fs::copy_options::recursive);
  }

  /// Runs `command` with a small disk of its own at `disk`, after the shell's `set_up`, which has
  /// the disk as $0. Nothing if the system will not make one.
  [[nodiscard]] std::optional<Exit> on_own_disk(const std::string& set_up,
                                                const std::vector<std::string>& command) const {
    fs::create_directory(scratch_ / "disk");
    const auto launch = [&](const std::string& script, const std::vector<std::string>& words) {
      return Program(words, "",
                     {"unshare", "--map-root-user", "--mount", "sh", "-c",
                      "mount -t tmpfs -o size=6m none \"$0\" && " + script, scratch_ / "disk"})
          .wait();
    };
    if (launch("true", {"tablut"}).status != 0) return std::nullopt;
    return launch(set_up + R"( && "$@"; status=$?; cp -r "$0/run" "$0/../run"; exit $status)",
                  command);
  }

  /// Runs on for a little more than the run has played.
  [[nodiscard]] std::vector<std::string> run_on() const {
    std::int64_t positions = 1000;
    for (const fs::path& shard : run_.shards())
      positions += ShardName::of(shard).value().size.value_or(ShardSize()).positions;
    return hurried({"tablut", "run", "--positions", std::to_string(positions)});
  }

  [[nodiscard]] std::size_t half_written() const {
    std::size_t count = 0;
    for (const fs::path& file : {run_.shard("any"), run_.checkpoint(0)}) {
      std::error_code missing;
      for (const auto& entry : fs::directory_iterator(file.parent_path(), missing))
        count += entry.path().extension() == kUnfinishedExtension ? 1 : 0;
    }
    return count;
  }

  void expect_run_to_go_on() const {
    const auto finished = json_from(run_on());
    const auto found = json_from({"tablut", "inspect", run_.root()});
    EXPECT_EQ(found["games"], finished["games"]);
    EXPECT_EQ(found["duplicates"], 0);
    EXPECT_EQ(found["set_aside"], 0);
  }

  Scratch scratch_;
  RunDirectory run_{scratch_ / "run"};
};

TEST_F(Faults, AHundredKillsLoseNothingThatWasPublished) {
  const auto run = hurried({"tablut", "run", "--config", "smoke", "--minutes", "30"});
  const auto worker = hurried({"tablut-selfplay", "--config", "smoke", "--minutes", "30"});
  const auto trainer = hurried({"tablut-train", "--minutes", "30"});
  Random random(1);
  std::map<fs::path, std::size_t> before;
  const auto kill = [&](Program& program) {
    program.signal(SIGKILL);
    const Exit exit = program.wait();
    ASSERT_EQ(exit.status, -SIGKILL) << exit.err;
    const std::map<fs::path, std::size_t> after = published();
    ASSERT_TRUE(std::ranges::includes(after, before));
    before = after;
  };
  // Most die in the middle of writing a file, or just after; the rest die as they start.
  const auto await_work = [&](const Program& program, const std::function<std::size_t()>& count) {
    const std::size_t enough = count() + 1 + random_index(random, 2);
    program.await_start();
    if (with_probability(random, 0.3)) return;
    const std::size_t left_over = with_probability(random, 0.5) ? half_written() : SIZE_MAX;
    await([&] { return half_written() > left_over || count() >= enough; },
          std::chrono::milliseconds(1));
  };
  const auto shards = [&] { return run_.shard_names().size(); };
  const auto checkpoints = [&] { return run_.checkpoint_steps().size(); };

  for (int kills = 0; kills < 34; ++kills) {
    Program both(run);
    if (kills >= 3) await_work(both, checkpoints);
    ASSERT_NO_FATAL_FAILURE(kill(both));
  }
  for (int kills = 34; kills < 100; kills += 2) {
    Program playing(worker);
    Program training(trainer);
    const bool worker_first = with_probability(random, 0.5);
    worker_first ? await_work(playing, shards) : await_work(training, checkpoints);
    ASSERT_NO_FATAL_FAILURE(kill(worker_first ? playing : training));
    ASSERT_NO_FATAL_FAILURE(kill(worker_first ? training : playing));
  }
  expect_run_to_go_on();
}

TEST_F(Faults, AFullDiskEndsTheRunWithItsCauseAndSpoilsNothing) {
  const std::optional<Exit> exit = on_own_disk(
      "true",
      {"tablut", "run", "--config", "smoke", "--minutes", "30", "--dir", scratch_ / "disk/run"});
  if (!exit) GTEST_SKIP() << "no mount namespace can be made";

  EXPECT_EQ(exit->status, 1);
  EXPECT_THAT(exit->err, testing::ContainsRegex("cannot write .*: No space left on device\n$"));
  EXPECT_FALSE(run_.shards().empty());
  expect_run_to_go_on();
}

TEST_F(Faults, ALimitOnFileSizeIsLikeAFullDisk) {
  copy_old_run();
  const auto before = published();

  for (const auto& command :
       {hurried({"tablut-selfplay", "--games", "20"}), hurried({"tablut-train", "--steps", "1"})}) {
    const Exit exit = Program(command, "", {"prlimit", "--fsize=3000"}).wait();
    EXPECT_EQ(exit.status, 1);
    EXPECT_THAT(exit.err, HasSubstr(".h5: File too large"));
  }
  EXPECT_EQ(published(), before);
}

TEST_F(Faults, EveryWriterThatRunsOutOfRoomNamesTheCauseAndLeavesNothing) {
  const std::string out = scratch_ / "out";
  const std::string games = data_file("games/pgn-three.pgn");
  for (const std::vector<std::string>& command : std::vector<std::vector<std::string>>{
           {"tablut", "inspect", old_run(), "--export", out},
           {"tablut", "convert", games, "--to", "pgn", "--out", out},
           {"tablut", "review", games, "--game", "1", "--visits", "2", "--json", "--out", out},
           {"tablut", "match", "random", "random", "--games", "20", "--save", out},
           {"tablut", "export", old_run(), out}}) {
    // The limit would also cut what the program prints, if that went to a file.
    const Exit exit =
        Program(command, "", {"sh", "-c", R"(prlimit --fsize=500 "$@" >/dev/null)", "sh"}).wait();
    EXPECT_EQ(exit.status, 1) << command[1];
    EXPECT_THAT(exit.err, HasSubstr("File too large")) << command[1];
    EXPECT_TRUE(fs::is_empty(scratch_ / ".")) << command[1];
  }
  const Exit exit =
      Program({"tablut", "show"}, "", {"sh", "-c", R"("$@" >/dev/full)", "sh"}).wait();
  EXPECT_THAT(exit.err, HasSubstr("cannot write the output: No space left on device"));
}

TEST_F(Faults, AReadOnlyRunCanBeReadAndIsRefusedForWork) {
  copy_old_run();
  json_from(hurried({"tablut-selfplay", "--games", "1"}));
  const std::string read_only = R"(cp -r "$0/../run" "$0" && mount -o remount,ro,bind "$0")";
  for (std::vector<std::string> command :
       std::vector<std::vector<std::string>>{{"tablut", "run", "--dir"},
                                             {"tablut-selfplay", "--dir"},
                                             {"tablut-train", "--dir"},
                                             {"tablut", "inspect"},
                                             {"tablut", "status"}}) {
    const bool works_there = command.back() == "--dir";
    command.push_back(scratch_ / "disk/run");
    const std::optional<Exit> exit = on_own_disk(read_only, command);
    if (!exit) GTEST_SKIP() << "no mount namespace can be made";

    EXPECT_EQ(exit->status, works_there ? 1 : 0) << exit->err;
    EXPECT_EQ(exit->err.ends_with(": Read-only file system\n"), works_there) << exit->err;
    fs::remove_all(run_.root() / "run");
  }
}

TEST_F(Faults, DamagedFilesAreNamedByInspectAndSetAsideByTheRun) {
  copy_old_run();
  const fs::path shard = run_.shards().front();
  fs::resize_file(shard, 4000);
  expect_refusal({"tablut", "inspect", run_.root()}, shard.filename());
  fs::resize_file(run_.checkpoint(200), 4000);
  EXPECT_THAT(Program({"tablut", "analyze", "--visits", "2", "--model", run_.root()}).wait().err,
              HasSubstr("it is passed over"));

  const Exit exit = Program(run_on()).wait();

  EXPECT_EQ(exit.status, 0);
  EXPECT_THAT(exit.err, testing::ContainsRegex("warning: .*step-000000200.h5: .* set aside"));
  EXPECT_EQ(json_from({"tablut", "inspect", run_.root()})["set_aside"], 2);
}

}  // namespace
}  // namespace tablut
