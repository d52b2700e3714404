#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/notation.h"
#include "tests/support/fake_model.h"
#include "tests/support/games.h"
#include "tools/analysis/time_for_move.h"
#include "tools/engine/protocols/opentafl_protocol.h"
#include "tools/engine/protocols/uci_protocol.h"
#include "tools/records/rules_text.h"

namespace tablut {
namespace {

using namespace std::chrono_literals;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

/// White escapes at once by c4-a4.
constexpr std::string_view kEscape = "/9/9/2t6/2Kt5/2t6/9/9/9/8t/";

template <typename Language>
class Conversation : public testing::Test {
 protected:
  /// Returns what the engine says within so many batches.
  std::vector<std::string> say(std::string_view text, int batches = 10'000) {
    for (const std::string_view line : lines_of(text)) {
      try {
        protocol_.receive(line);
      } catch (const InputError& error) {
        protocol_.refuse(error.what());
      }
    }
    while (batches-- > 0 && engine_.step()) {
    }
    return std::exchange(said_, {});
  }

  /// Random lines of the protocol's own words must at worst be refused.
  void babble(const std::vector<std::string>& phrases) {
    Random random(3);
    for (int i = 0; i < 3000; ++i) {
      std::string line = random_element(random, phrases);
      while (with_probability(random, 0.3)) line += " " + random_element(random, phrases);
      for (const std::string& answer : say(line, 2)) ASSERT_THAT(answer, Not(HasSubstr("\n")));
      if (engine_.open_tasks() > 0) protocol_.cancel_all();
    }
    say("");
  }

  std::vector<std::string> said_;
  bool interrupted_ = false;
  Engine engine_{{.model = fake_model(), .analyzer = {.memory_mib = 16}}, ignore_warning, [this] {
                   return !interrupted_;
                 }};
  Language protocol_{engine_, {.visits = 20}, [this](const auto& line) { said_.push_back(line); }};
};

using Uci = Conversation<UciProtocol>;

TEST_F(Uci, GivesSeveralLinesAndTheBestMove) {
  EXPECT_EQ(say("uci").back(), "uciok");
  const auto said =
      say("setoption name multipv value 3\nposition startpos moves e3-b3\ngo nodes 200");

  EXPECT_THAT(said.rbegin()[1],
              testing::ContainsRegex("^info .* multipv 3 score cp .* nodes 200 "));
  EXPECT_THAT(said.rbegin()[3], HasSubstr(" pv " + said.back().substr(9)));
  game_from(brainking(), to_string(brainking().start()), "e3-b3")
      .play_checked(tablut::move(said.back().substr(9)));
}

TEST_F(Uci, ScoresAreTheMovers) {
  EXPECT_THAT(say(fmt::format("position fen {} w\ngo", kEscape)),
              ElementsAre(HasSubstr("score mate 1 wdl 1000 0 0"), "bestmove c4-a4"));
  EXPECT_THAT(say("position fen /9/9/9/2K6/9/9/9/9/8t/ b\ngo").front(),
              HasSubstr("mate -1 wdl 0 0 1000"));
  EXPECT_THAT(say(fmt::format("position fen {} w moves c4a4\ngo", kEscape)),
              ElementsAre("bestmove (none)"));
}

TEST_F(Uci, AnEndlessSearchAnswersOnlyWhenStoppedEvenWithAProof) {
  EXPECT_THAT(say("go infinite\nisready", 20),
              AllOf(Contains("readyok"), Not(Contains(StartsWith("best")))));
  EXPECT_THAT(say("stop", 0).back(), StartsWith("bestmove "));
  EXPECT_THAT(say(fmt::format("position fen {} w\ngo infinite", kEscape)), IsEmpty());
  EXPECT_EQ(say("stop").back(), "bestmove c4-a4");
  EXPECT_THAT(say("stop"), IsEmpty());
}

TEST_F(Uci, PonderingSpendsNoTimeUntilTheHit) {
  EXPECT_THAT(say("go ponder wtime 0 btime 0", 20), Not(Contains(StartsWith("best"))));
  EXPECT_THAT(say("ponderhit", 1).back(), StartsWith("bestmove "));
}

TEST_F(Uci, TakesTheMoversClock) {
  EXPECT_THAT(say("go wtime -5 btime 99999999 binc 9999", 2).back(), StartsWith("bestmove "));
}

TEST_F(Uci, AGoWithABadWordStillGetsItsMove) {
  const auto said = say("go mate 3 winc -1 nodes 7 movetime");

  EXPECT_THAT(said.front(), AllOf(StartsWith("info string error: "), HasSubstr("mate")));
  EXPECT_THAT(said.rbegin()[1], HasSubstr(" nodes 7 "));
  EXPECT_THAT(said.back(), StartsWith("bestmove "));
}

TEST_F(Uci, AnInterruptEndsASearchThatAnotherCommandWaitsFor) {
  say("go depth 99", 2);
  interrupted_ = true;
  EXPECT_THAT(say("position startpos").back(), StartsWith("bestmove "));
}

TEST_F(Uci, ABadLineChangesNothing) {
  say("setoption name Rules value ashton with first=black\nposition startpos moves d1-d3");
  const Position position = engine_.game().position();

  for (const auto& [line, cause] : {std::pair("positon startpos", "did you mean 'position'"),
                                    {"position startpos moves a1-a2", "a1-a2"},
                                    {"position fen 9/9", "error"},
                                    {"position", "write position"},

                                    {"setoption name Treads value 2", "'threads'"},
                                    {"setoption name Model value none", "none: "},
                                    {"setoption name Rules value x", "'x'"}}) {
    EXPECT_THAT(say(line), ElementsAre(AllOf(StartsWith("info string error: "), HasSubstr(cause))));
  }
  EXPECT_THAT(say("setoption name Hash value 32"), IsEmpty());
  EXPECT_EQ(engine_.game().position(), position);
  EXPECT_TRUE(engine_.variant().rules().camps);
}

TEST_F(Uci, OutlastsAnyOrderOfItsWords) {
  babble({"go",
          "go infinite",
          "go ponder",
          "nodes",
          "5",
          "-1",
          "stop",
          "ponderhit",
          "ucinewgame",
          "position startpos",
          "position fen " + std::string(kEscape),
          "moves",
          "e3-b3",
          "c4-a4",
          "w",
          "setoption name",
          "setoption name rules value corner",
          "value",
          "wtime",
          "\xff\x01"});
  EXPECT_THAT(say("isready"), ElementsAre("readyok"));
}

TEST(Clocks, NeverSpendMoreThanIsLeft) {
  Random random(1);
  for (int i = 0; i < 1000; ++i) {
    const std::chrono::milliseconds left(random_index(random, 5000));
    const auto time = time_for_move(left, std::chrono::milliseconds(random_index(random, 5000)),
                                    static_cast<int>(random_index(random, 4)), 50ms);
    EXPECT_LE(time.maximum, std::max(0ms, left - 50ms));
    EXPECT_THAT(time.optimum.value_or(time.maximum),
                testing::AllOf(testing::Ge(0ms), testing::Le(time.maximum)));
  }
}

TEST_F(Uci, SearchesOnlyTheMovesThatItIsGiven) {
  EXPECT_EQ(say(fmt::format("position fen {} w\ngo searchmoves c4-b4 nodes 20", kEscape)).back(),
            "bestmove c4-b4");
}

using OpenTafl = Conversation<OpenTaflProtocol>;

std::string rules_line(const Rules& rules) { return "rules " + to_opentafl(rules); }
std::string board_text(const Board& board) { return to_string(board); }

TEST_F(OpenTafl, PlaysAWholeGameUnderTheHostsRulesAndKeepsItsHistory) {
  Game game(variant("linnaeus"));
  ASSERT_THAT(say(rules_line(game.variant().rules())), ElementsAre("hello"));
  Random random(1);
  while (!game.over()) {
    if (game.mover() == Side::kWhite) {
      game.play_checked(tablut::move(say("play defenders").back().substr(5)));
      ASSERT_THAT(say("move " + board_text(game.position())), IsEmpty());
    } else {
      game.play(random_element(random, game.legal_moves()));
      say(fmt::format("opponent-move {} {}", to_string(game.moves().back()),
                      board_text(game.position())));
    }
  }
  EXPECT_EQ(engine_.game().moves(), game.moves());
  EXPECT_EQ(engine_.variant().rules(), game.variant().rules());
}

TEST_F(OpenTafl, TakesItsCampsAsOpenTaflSendsThemBack) {
  EXPECT_THAT(to_opentafl(load_rules("ashton")), HasSubstr("aforre: cenre:tcnkmTCNKM corre:tTK "));

  EXPECT_THAT(say("rules dim:9 name:ashton esc:e surf:n atkf:n ks:c cor: "
                  "afor:d1,e1,f1,e2,a4,i4,a5,b5,h5,i5,a6,i6,e8,d9,e9,f9, cenp: cens: cenh:tT "
                  "aforh:tTK corre:tTK aforre: dforre: start:" +
                  to_string(usual_layout())),
              ElementsAre("hello"));
  EXPECT_EQ(describe(engine_.variant().rules()), "ashton with repetition_count=3");
}

TEST_F(OpenTafl, IgnoresRepetitionWhenTheHostDoes) {
  say("rules dim:9 esc:e surf:n atkf:n tfr:i ka:n cor: cens: cenh: cenhe:K start:" +
      to_string(usual_layout()));

  EXPECT_EQ(describe(engine_.variant().rules()), "brainking with repetition_count=10000");
}

TEST_F(OpenTafl, AnalysesAPositionForTheAttackers) {
  EXPECT_EQ(say(fmt::format("position {}\nside defenders\nanalyze 1 30", kEscape)).back(),
            "analysis 1 c4-a4 -100.0");
}

TEST_F(OpenTafl, TriesAnotherMoveWhenOneIsRejected) {
  const std::string first = say("play defenders").back();

  EXPECT_THAT(say("error 2\nplay defenders").back(), AllOf(StartsWith("move "), Not(first)));
  EXPECT_EQ(engine_.game().plies(), 1);
}

TEST_F(OpenTafl, PlaysOnWhenAWinningMoveIsRejected) {
  ASSERT_EQ(say(fmt::format("position {}\nplay defenders", kEscape)).back(), "move c4-a4");
  EXPECT_EQ(say("error 2\nplay defenders").back(), "move c4-b4");
}

TEST_F(OpenTafl, TakesNothingBackOnceTheHostHasSetAnotherMover) {
  say("play defenders");
  say("side defenders");
  const Position position = engine_.game().position();

  EXPECT_THAT(say("error 2"), IsEmpty());
  EXPECT_EQ(engine_.game().position(), position);
}

TEST_F(OpenTafl, MindsTheClockBeforeOrAfterPlay) {
  EXPECT_THAT(say("clock 9999999 1* 5 3 1\nplay defenders", 2).back(), StartsWith("move "));
  EXPECT_THAT(say("clock 9999999 1 0 0 0\nplay attackers", 5), IsEmpty());
  EXPECT_THAT(say("clock 1 1 0 0 0", 1).back(), StartsWith("move "));
}

TEST_F(OpenTafl, SendsNoMoveAfterTheGameHasFinished) {
  say("clock 9999999 9999999 0 0 0\nplay defenders", 5);
  EXPECT_THAT(say("finish 0"), IsEmpty());
}

TEST_F(OpenTafl, RefusesToPlayOtherGamesButGoesOn) {
  EXPECT_THAT(say("rules dim:11\nplay attackers"),
              ElementsAre("hello", AllOf(StartsWith("error -1 "), HasSubstr("9 by 9")),
                          StartsWith("error -1 ")));
  EXPECT_THAT(say(rules_line({}) + "\nplay\ncastle"),
              ElementsAre(StartsWith("error 0 "), StartsWith("error 0 ")));
  EXPECT_THAT(say("play defenders").back(), StartsWith("move "));
}

TEST_F(OpenTafl, OutlastsAnyOrderOfItsWords) {
  const std::string board(kEscape);
  babble({"play attackers", "play defenders", "position " + board, "move " + board, "error 2",
          "finish", "opponent-move c4-a4 " + board, "opponent-move e3-b3|x", "side attackers",
          "analyze 2 0", "clock 1 1* 1 1 1", "clock", "rules", rules_line({}),
          rules_line(load_rules("corner")), "7"});
  EXPECT_THAT(say(rules_line({}) + "\nfinish 0\nplay defenders").back(), StartsWith("move "));
}

}  // namespace
}  // namespace tablut
