#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/base/text.h"
#include "tests/tools/cli/program_runner.h"

namespace tablut {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::StartsWith;

TEST(EngineCommand, FinishesPipedSearchesInOrderAndStopsAnEndlessOneAtTheEnd) {
  const Exit exit = Program({"tablut", "engine", "--book", "none"},
                            "go nodes 300\r\nposition startpos moves e3b3\ngo infinite")
                        .wait();

  EXPECT_EQ(exit.status, 0);
  EXPECT_THAT(exit.out, HasSubstr(" nodes 300 "));
  EXPECT_THAT(lines_of(exit.out), Contains(StartsWith("bestmove ")).Times(2));
}

TEST(EngineCommand, PlaysTheSameGamesAsTheMctsPlayerWithTheSameConstants) {
  const Scratch scratch;
  const std::string mcts = "mcts:visits=300,exploration=1.5";
  const std::string engine = fmt::format(
      "engine:nodes=300,cmd=\"{}/tablut\" engine --threads 1 --book none "
      "--search exploration=1.5",
      TABLUT_PROGRAMS);
  const auto games_of = [&](const std::string& player, const std::string& name) {
    json_from({"tablut", "match", player, "alphabeta:nodes=300", "--games", "2", "--threads", "1",
               "--position", "/3ttt3/4t4/4T4/t3T3t/ttTTKTTtt/t3T3t/4T4/4t4/3ttt3/ w", "--max-plies",
               "40", "--save", scratch / name});
    const std::string text = read_bytes(scratch / name);
    return text.substr(text.find('\n'));
  };

  EXPECT_EQ(games_of(engine, "engine"), games_of(mcts, "mcts"));
}

TEST(EngineCommand, PlaysAMatchAgainstItselfInBothProtocols) {
  const std::string program = fmt::format("cmd=\"{}/tablut\" engine --threads 1", TABLUT_PROGRAMS);
  const nlohmann::json match =
      json_from({"tablut", "match", "engine:nodes=8," + program,
                 "engine:protocol=opentafl,movetime=210,timeout=600," + program +
                     " --protocol opentafl --rules ashton",
                 "--rules", "ashton", "--games", "2", "--threads", "1", "--max-plies", "60"});

  EXPECT_EQ(match["games"], 2);
  EXPECT_EQ(match["reasons"]["forfeit"], 0);
}

}  // namespace
}  // namespace tablut
