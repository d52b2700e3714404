#include "tools/arena/match.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <set>

#include "models/conv/cpu_evaluator.h"
#include "models/families.h"
#include "tests/support/architectures.h"
#include "tests/support/games.h"
#include "tests/support/manual_time.h"
#include "tests/support/refusal.h"
#include "tools/arena/openings.h"
#include "tools/arena/statistics.h"

namespace tablut {
namespace {

using testing::HasSubstr;

Contestant contestant(const std::string& text) {
  const Weights untrained = random_weights(conv_of(1, 16, 8), 1);
  return make_contestant(parse_player(text),
                         std::make_shared<CpuEvaluator>(brainking(), untrained));
}

std::string mock_engine(const std::string& behaviour, const std::string& options = "") {
  return fmt::format("engine:timeout=600,{}cmd=sh \"{}\" {}", options,
                     data_file("mock_engine.sh").string(), behaviour);
}

std::vector<MatchGame> play(const std::string& a, const std::string& b, const MatchOptions& options,
                            const std::vector<Game>& book = default_openings(brainking(), 0, 0)) {
  return play_match(contestant(a), contestant(b), book, options, [](auto) { return true; });
}

TEST(Players, AreReadFromText) {
  const PlayerSpec mcts = parse_player("mcts:model=runs/a b,visits=32");
  EXPECT_EQ(mcts.model, "runs/a b");
  EXPECT_EQ(mcts.visits, 32);
  EXPECT_THAT(parse_player("engine:nodes=5,cmd=run \"my engine\" a=1,b=2; ls").command,
              testing::ElementsAre("run", "my engine", "a=1,b=2;", "ls"));

  EXPECT_THAT([] { parse_player("human"); }, refuses("not one of random, alphabeta, mcts, engine"));
  EXPECT_THAT([] { parse_player("mcts:visit=3"); }, refuses("did you mean 'visits'?"));
  EXPECT_THAT([] { parse_player("mcts:visits=0"); }, refuses("'0' is not a whole number from 1"));
  EXPECT_THAT([] { parse_player("engine"); }, refuses("needs cmd="));
}

TEST(Match, PairsShareAnOpeningAndSwapColours) {
  const std::vector<MatchGame> games = play("mcts:visits=8", "random", {.games = 21, .threads = 2});

  ASSERT_EQ(games.size(), 21);
  const auto opening = [&](int i) {
    return std::vector(games[i].moves.begin(), games[i].moves.begin() + 6);
  };
  EXPECT_EQ(opening(2), opening(3));
  EXPECT_NE(opening(1), opening(2));
  const MatchSummary summary = summarise(games);
  EXPECT_EQ(summary.as_white.wins, 11);
  EXPECT_GT(summary.score, 0.6);
}

TEST(Match, TheSeedDecidesTheGamesHoweverManyThreadsPlay) {
  const auto last_game = [](int threads, std::uint64_t seed) {
    return play("mcts:visits=4", "random", {.games = 10, .threads = threads, .seed = seed})
        .back()
        .moves;
  };

  EXPECT_EQ(last_game(1, 5), last_game(3, 5));
  EXPECT_NE(last_game(1, 5), last_game(1, 6));
}

TEST(Match, APlayerScoresExactlyHalfAgainstItself) {
  EXPECT_EQ(summarise(play("mcts:visits=4", "mcts:visits=4", {.games = 8})).score, 0.5);
}

TEST(Match, APlayerOnTheClockMoves) {
  EXPECT_THAT(
      play("mcts:movetime=2", "random", {.games = 1, .max_plies = 2}, {Game(brainking())})[0].moves,
      testing::SizeIs(2));
}

TEST(Openings, AShortBookIsUsedAgainUnderEachSymmetry) {
  Game opening(brainking());
  opening.play(move("e3-b3"));
  const OpeningOrder order({opening}, 1);
  std::set<Move> first_moves;
  for (std::size_t pair = 0; pair < 8; ++pair) first_moves.insert(order.for_pair(pair).move_at(0));

  EXPECT_EQ(first_moves.size(), 8);
}

TEST(Openings, RulesWithNoBookGetRandomOnes) {
  EXPECT_EQ(default_openings(brainking(), 5, 1).size(), 600);
  EXPECT_EQ(default_openings(variant("ashton"), 5, 1).size(), 300);
  EXPECT_EQ(default_openings(variant("corner", {"first=white"}), 5, 1).size(), 5);
}

TEST(Engines, PlayTheirMoves) {
  const MatchGame game =
      play(mock_engine("e3-b3"), "random", {.games = 1, .max_plies = 2}, {Game(brainking())})[0];

  EXPECT_EQ(game.moves[0], move("e3-b3"));
  EXPECT_EQ(game.outcome.reason, Reason::kPlyLimit);
}

TEST(Engines, AreToldThePositionAndTheirLimit) {
  const auto told = [](const Game& game) {
    return play(mock_engine("echo", "nodes=7,"), "random", {.games = 1}, {game})[0].remark;
  };

  EXPECT_THAT(told(Game(brainking())), HasSubstr("'startpos/nodes_7'"));
  EXPECT_THAT(told(game_from(brainking(), "/t8/9/2K6/9/9/9/9/9/9/ b", "a1-a2")),
              HasSubstr("'fen_/t8/9/2K6/9/9/9/9/9/9/_b_moves_a1-a2/nodes_7'"));
}

TEST(Engines, ForfeitWhenTheyFailAndTheMatchGoesOn) {
  for (const auto& [behaviour, remark] :
       {std::pair("exit", "has exited"), std::pair("hang", "did not say 'bestmove'"),
        std::pair("a1-i9", "played a1-i9, which is illegal")}) {
    const std::vector<MatchGame> games =
        play(mock_engine(behaviour, "timeout=1,"), "random", {.games = 2});

    ASSERT_EQ(games.size(), 2);
    EXPECT_THAT(games[1].remark, HasSubstr(remark));
    EXPECT_EQ(games[1].outcome, (Outcome{Result::kWhite, Reason::kForfeit}));
  }
}

TEST(Engines, MayOverrunTheirMoveTimeOnlyALittle) {
  const auto remark_of = [](const std::string& limit) {
    const std::string engine =
        fmt::format("engine:{},cmd=sh \"{}\" hang", limit, data_file("mock_engine.sh").string());
    return play(engine, "random", {.games = 2})[1].remark;
  };

  EXPECT_THAT(remark_of("movetime=10"), HasSubstr("did not say 'bestmove' within 0.27 s"));
  EXPECT_THAT(remark_of("tc=0.05+1"), HasSubstr("its clock ran out"));
}

TEST(Clocks, AreToldToEnginesAndKeptByOurOwnPlayers) {
  const std::vector start{Game(brainking())};

  EXPECT_THAT(play(mock_engine("echo", "tc=600+0.1,"), "random", {.games = 1}, start)[0].remark,
              HasSubstr("wtime_600000_btime_600000_winc_100_binc_100"));
  EXPECT_THAT(play("mcts:tc=600,visits=4", "alphabeta:tc=600,nodes=50",
                   {.games = 1, .max_plies = 4}, start)[0]
                  .moves,
              testing::SizeIs(4));
  EXPECT_THAT([] { parse_player("mcts:tc=10+x"); }, refuses("'x' is not a number"));
  EXPECT_THAT([] { parse_player("mcts:tc=10,movetime=5"); }, refuses("not both"));
}

TEST(Clocks, RunOnlyWhileThePlayerThinksAndAddTheIncrement) {
  using namespace std::chrono_literals;
  ManualTime time;
  GameClock clock(parse_time_control("10+0.5"), time);

  clock.start();
  time.pass(4s);
  clock.stop();
  time.pass(100s);
  EXPECT_EQ(clock.left(), 6500ms);
  clock.start();
  time.pass(7s);
  EXPECT_THROW(clock.stop(), Forfeit);
  clock.new_game();
  EXPECT_EQ(clock.left(), 10s);
}

TEST(Engines, ThatNeverStartAreBadInput) {
  EXPECT_THAT([] { play("random", "engine:cmd=/no/such/engine", {.threads = 2}); },
              refuses("cannot be started"));
  EXPECT_THAT([] { play("random", "engine:cmd=true", {}); }, refuses("'true' has exited"));
}

}  // namespace
}  // namespace tablut
