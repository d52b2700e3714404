#include "core/game.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <map>

#include "core/base/text.h"
#include "core/movement.h"
#include "core/notation.h"
#include "core/perft.h"
#include "core/symmetry.h"
#include "tests/core/plain_model.h"
#include "tests/support/games.h"
#include "tests/support/refusal.h"

namespace tablut {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST(Game, CountsThePliesSinceTheLastCapture) {
  for_random_positions(5, [](const Game& game) {
    if (game.over()) return;
    int ply = game.plies();
    const int pieces = game.position().occupied().count();
    while (ply > 0 && game.position_at(ply - 1).occupied().count() == pieces) --ply;
    ASSERT_EQ(game.quiet_plies(), game.plies() - ply);
  });
}

TEST(Captures, OneMoveCanTakeThree) {
  Game game = game_from(brainking(), Side::kWhite, R"(
      8  . . . . . . . K .
      5  . . w . . . . . .
      4  . . b . . . . . .
      3  w b . b w . . . .
      1  . . w . . . . . b)");

  EXPECT_THAT(square_names(game.play(move("c1-c3")).captured), ElementsAre("b3", "d3", "c4"));
}

TEST(Captures, TheKingIsAnAnvilOnlyWhereTheRulesSaySo) {
  const auto captured = [](const std::string& armed) {
    Game game = game_from(variant("brainking", {"king_armed=" + armed}), Side::kWhite, R"(
        7  . . . b K . . . .
        3  . . w . . . . . .)");
    return square_names(game.play(move("c3-c7")).captured);
  };

  EXPECT_THAT(captured("no"), IsEmpty());
  EXPECT_THAT(captured("hammer"), IsEmpty());
  EXPECT_THAT(captured("anvil"), ElementsAre("d7"));
  EXPECT_THAT(captured("yes"), ElementsAre("d7"));
}

TEST(Cases, PerftHoldsUnderEverySymmetry) {
  const auto rows = read_table("perft.tsv");
  ASSERT_EQ(rows.size(), 31);
  for (const std::vector<std::string>& row : rows) {
    const Variant rules(load_rules(row[0]));
    std::vector<Position> images;
    for (const Symmetry symmetry : Symmetry::all()) {
      const Position image = symmetry(parse_position(row[1], Side::kWhite));
      if (std::ranges::count(images, image) > 0) continue;
      images.push_back(image);
      EXPECT_EQ(perft(Game(rules, image), std::stoi(row[2])), std::stoull(row[3]))
          << row[0] << " " << image;
    }
  }
}

void check_rule_case(const std::vector<std::string>& row, Symmetry symmetry) {
  SCOPED_TRACE(row[0] + ": " + row[5]);
  const Variant rules(load_rules(row[0]));
  Game game(rules, symmetry(parse_position(row[1], rules.rules().first)));
  const auto play = [&] {
    for (const std::string_view word : split(row[2])) game.play_checked(symmetry(move(word)));
  };
  if (row[4] == "illegal") {
    EXPECT_THAT(play, refuses("is illegal"));
    return;
  }
  play();
  EXPECT_EQ(game.position(), symmetry(parse_position(row[3], Side::kWhite)));
  EXPECT_EQ(game.over() ? name_of(game.outcome()->result) : "", row[4]);
}

TEST(Presets, PlayTheirCasesUnderEverySymmetry) {
  const auto rows = read_table("more-rules.tsv");
  ASSERT_EQ(rows.size(), 52);
  for (const std::vector<std::string>& row : rows) {
    for (const Symmetry symmetry : Symmetry::all()) check_rule_case(row, symmetry);
  }
}

void check_ending(const nlohmann::json& ending, Symmetry symmetry) {
  const auto text = [&](const char* key) {
    return ending[key].is_null() ? "" : ending[key].get<std::string>();
  };
  SCOPED_TRACE(text("name"));
  Game game(variant(text("rules")), symmetry(parse_position(text("position"), Side::kWhite)));
  const std::string moves = text("moves");
  for (const std::string_view word : split(moves)) game.play_checked(symmetry(move(word)));

  const std::optional<Outcome> outcome = game.outcome();
  EXPECT_EQ(game.position(), symmetry(parse_position(text("after"), Side::kWhite)));
  EXPECT_EQ(outcome ? name_of(outcome->result) : "", text("result"));
  EXPECT_EQ(outcome ? name_of(outcome->reason) : "", text("reason"));
  EXPECT_EQ(game.legal_moves().size(), ending["legal_after"].get<std::size_t>());
}

TEST(Cases, EndingsHoldUnderEverySymmetry) {
  const std::string text = read_text_file(data_file("endings.jsonl"), 1 << 20);
  ASSERT_EQ(lines_of(text).size(), 40);
  for (const std::string_view line : lines_of(text)) {
    for (const Symmetry symmetry : Symmetry::all())
      check_ending(nlohmann::json::parse(line), symmetry);
  }
}

TEST(Game, AgreesWithThePlainModelUnderRandomRules) {
  std::map<Reason, int> endings;
  for (int seed = 0; seed < 6000; ++seed) {
    Random random(seed);
    const Variant rules(random_rules(random));
    Game game = random_game(rules, random);
    PlainModel model(rules.rules(), game.position());
    while (!game.over() && game.plies() < 120) {
      const MoveList moves = game.legal_moves();
      ASSERT_EQ(std::vector(moves.begin(), moves.end()), model.moves()) << "seed " << seed;
      const Move chosen = restless_move(game, random);
      game.play(chosen);
      ASSERT_EQ(game.outcome(), model.play(chosen)) << "seed " << seed;
      ASSERT_EQ(game.position(), model.position()) << "seed " << seed;
    }
    if (game.over()) ++endings[game.outcome()->reason];
  }
  EXPECT_EQ(endings.size(), 8) << "some way of ending was never tried";
}

TEST(Movement, SlidingAllAtOnceReachesWhatTheMovesDo) {
  for_random_positions(500, [](Game& game) {
    Bitboard reached;
    const MoveList moves = generate_moves(game.variant(), game.position());
    for (const Move legal : moves) {
      if (legal.from() != game.position().king) reached |= Bitboard::of(legal.to());
    }
    EXPECT_EQ(reached, soldier_reach(game.variant(), game.position(), game.mover()))
        << game.position();
    EXPECT_EQ(perft(game, 1), moves.size());
  });
}

TEST(Game, UndoRestoresEverything) {
  Game game = game_from(brainking(), to_string(usual_layout()),
                        "e3-d3 a4-a3 d3-e3 a3-a4 e3-d3 a4-a3 d3-e3");
  const Position before = game.position();
  game.play(move("a3-a4"));
  ASSERT_TRUE(game.over());

  game.undo();

  EXPECT_FALSE(game.over());
  EXPECT_TRUE(game.repeated());
  EXPECT_EQ(game.position(), before);
}

TEST(Game, SaysWhyAMoveIsIllegal) {
  const auto playing = [](const char* preset, const char* position, const char* moves) {
    return [=] { game_from(variant(preset), position, moves); };
  };
  const char* position = "/1t7/9/9/2K6/3t5/9/9/9/9/ b";

  EXPECT_THAT(playing("brainking", position, "a9-a8"),
              refuses("move 1 (a9-a8) is illegal: a9 is empty"));
  EXPECT_THAT(playing("brainking", position, "c4-c5"), refuses("it is Black's turn"));
  EXPECT_THAT(playing("brainking", position, "b1-c2"), refuses("along a rank or a file"));
  EXPECT_THAT(playing("brainking", position, "b1-b4 c4-a4"),
              refuses("move 2 (c4-a4) is illegal: b4 is occupied"));
  EXPECT_THAT(playing("brainking", position, "d5-e5"), refuses("may not stop on the throne"));
  EXPECT_THAT(playing("brainking", position, "b1-b2 c4-a4 b2-b3"),
              refuses("the game is over (escape)"));
  EXPECT_THAT(playing("ashton", position, "d5-f5"), refuses("cross the throne"));
  EXPECT_THAT(playing("ashton", position, "b1-g1"), refuses("enter the camp at d1"));
  EXPECT_THAT(playing("corner", position, "b1-a1"), refuses("only the king may stop on a corner"));
}

TEST(Game, RefusesImpossiblePositions) {
  EXPECT_THAT([] { game_from(brainking(), "/9/9/2K6/9/4t4/9/9/9/9/"); }, refuses("e5, the throne"));
  EXPECT_THAT([] { game_from(variant("corner"), "/t8/9/2K6/9/9/9/9/9/9/"); },
              refuses("a1, a corner"));
  EXPECT_THAT([] { game_from(brainking(), "/ttttttttt/ttttttttt/2K6/9/9/9/9/9/9/"); },
              refuses("Black has 18 soldiers"));
}

TEST(Game, APositionMayBeOverAlready) {
  EXPECT_EQ(game_from(brainking(), "/9/9/K8/9/t8/9/9/9/9/ b").outcome(),
            (Outcome{Result::kWhite, Reason::kEscape}));
  EXPECT_EQ(game_from(brainking(), "/9/9/1K7/9/9/9/9/9/9/ b").outcome(),
            (Outcome{Result::kWhite, Reason::kNoMoves}));
}

}  // namespace
}  // namespace tablut
