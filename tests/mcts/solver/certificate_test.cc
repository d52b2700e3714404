#include "mcts/solver/certificate.h"

#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <algorithm>

#include "core/base/text.h"
#include "core/notation.h"
#include "mcts/solver/checker.h"
#include "tests/support/games.h"
#include "tests/support/refusal.h"
#include "tests/support/scratch.h"

namespace tablut {
namespace {

using testing::HasSubstr;
using testing::Optional;

/// White wins in seven plies, from g2-g4 on.
std::string fixture() { return read_bytes(data_file("proof-v1.txt")); }

std::string fixture_with(std::string_view old_text, std::string_view new_text) {
  std::string text = fixture();
  return text.replace(text.find(old_text), old_text.size(), new_text);
}

std::optional<std::string> fault_with(std::string_view old_text, std::string_view new_text) {
  return check(parse_certificate(fixture_with(old_text, new_text))).fault;
}

Game game_of(const Variant& variant, const Certificate& proof) {
  return game_from(variant, to_string(proof.start), to_string(proof.history));
}

/// What the checker decides, with none of its short cuts.
bool strategy_wins(Game& game, const Certificate& proof, StepId id, int plies) {
  if (game.over()) return game.outcome()->result == win_for(proof.winner);
  if (plies == 0) return false;
  const Step& step = proof.steps[id];
  const auto wins_after = [&](Move move, int left) {
    game.play(move);
    const bool wins = strategy_wins(game, proof, step.after(move), left);
    game.undo();
    return wins;
  };
  const MoveList legal = game.legal_moves();
  if (game.mover() != proof.winner) {
    return std::ranges::all_of(legal, [&](Move reply) { return wins_after(reply, plies - 1); });
  }
  return std::ranges::any_of(legal, [&](Move move) {
    const bool advised = step.branches.size() == 1 && step.branches.front().move == move;
    return wins_after(move, advised ? plies - 1 : 0);
  });
}

TEST(Certificate, TheFirstVersionIsRead) {
  const Certificate proof = read_certificate(data_file("proof-v1.txt"));

  EXPECT_EQ(proof.rules, Rules());
  EXPECT_EQ(to_string(proof.history), "g3-f3 i1-i3");
  EXPECT_EQ(proof.winner, Side::kWhite);
  EXPECT_EQ(proof.plies, 7);
  EXPECT_EQ(proof.steps[2].after(move("i3-i4")), 4);
  EXPECT_EQ(proof.steps[5].after(move("h4-h9")), 8);
  EXPECT_EQ(parse_certificate(to_text(proof)), proof);
  EXPECT_EQ(check(proof).fault, std::nullopt);
}

TEST(Certificate, IsReadAsPeopleSaveIt) {
  const Scratch scratch;
  const std::string edited = fixture_with("winner white", "\n  WINNER\tWhite  # by g2-g4");
  const std::string text =
      fmt::format("\xEF\xBB\xBFMy proof\r\n\r\n{}", fmt::join(lines_of(edited), "\r\n"));

  EXPECT_EQ(read_certificate(scratch.write("proof", text)), parse_certificate(fixture()));
}

TEST(Certificate, NamesWhatIsMalformed) {
  const auto reading = [](std::string_view old_text, std::string_view new_text) {
    return [text = fixture_with(old_text, new_text)] { check(parse_certificate(text)); };
  };
  EXPECT_THAT(reading("tablut-proof", "proof"), refuses("not a proof"));
  EXPECT_THAT(reading("proof 1", "proof 3"), refuses("version 3"));
  EXPECT_THAT(reading("escape=edge", "escape=moat"), refuses("line 2: escape: 'moat'"));
  EXPECT_THAT(reading("g3-f3 i1-i3", "g3-f3 i1-a9"), refuses("move 2 (i1-a9) is illegal"));
  EXPECT_THAT(reading("winner white\n", ""), refuses("line 5: expected 'winner'"));
  EXPECT_THAT(reading("plies 7", "plies 201"), refuses("limit is 200"));
  EXPECT_THAT(reading("plies 7", "plies -1"), refuses("not a whole number"));
  EXPECT_THAT(reading("g2-g4:2", "g2-g4"), refuses("line 7: 'g2-g4' is not MOVE:STEP"));
  EXPECT_THAT(reading("i3-i4:4", "h2-h4:4"), refuses("'h2-h4' is there twice"));
  EXPECT_THAT(reading("8 g4-g5:0\n", ""), refuses("step 8, which is missing"));
}

TEST(Checker, NamesTheLineOnWhichADamagedProofFails) {
  EXPECT_THAT(fault_with(" i3-i4:4", ""),
              Optional(HasSubstr("after g2-g4 i3-i4, White cannot win at once")));
  EXPECT_THAT(fault_with("1 g2-g4", "1 g2-g6"), Optional(HasSubstr("g2-g6, which is illegal")));
  EXPECT_THAT(fault_with("plies 7", "plies 6"), Optional(HasSubstr("past the length")));
  EXPECT_NE(fault_with("winner white", "winner black"), std::nullopt);
  EXPECT_NE(fault_with("king_capture=four", "king_capture=two"), std::nullopt);
  EXPECT_NE(fault_with("7 g4-g7:0", "7 g4-g7:0 g4-g5:0"), std::nullopt);
}

TEST(Checker, CountsTheHistoryTowardThePlyLimit) {
  EXPECT_EQ(fault_with("max_plies=0", "max_plies=9"), std::nullopt);
  EXPECT_THAT(fault_with("max_plies=0", "max_plies=8"), Optional(HasSubstr("ply-limit")));
}

TEST(Checker, CountsTheHistoryTowardRepetition) {
  Certificate proof = parse_certificate(fixture());
  // Start from after the proof's first move, and take that move back.
  Game game = game_of(brainking(), proof);
  game.play(move("g2-g4"));
  proof.start = game.position();
  proof.history = {move("e8-e9"), move("g4-g2"), move("e9-e8")};
  EXPECT_EQ(check(proof).fault, std::nullopt);

  proof.rules.repetition_count = 2;
  EXPECT_THAT(check(proof).fault, Optional(HasSubstr("after g2-g4, the game ends")));

  proof.rules.repetition = Rules::Repetition::kBlackLoses;
  proof.plies = 1;
  EXPECT_EQ(check(proof).fault, std::nullopt);
}

TEST(Checker, JudgesRandomDamageAsAPlainWalkDoes) {
  const Certificate whole = parse_certificate(fixture());
  int faults = 0;
  Random random(1);
  for (int trial = 0; trial < 80; ++trial) {
    Certificate proof = whole;
    Step& step = proof.steps[1 + random_index(random, proof.steps.size() - 1)];
    Branch& branch = step.branches[random_index(random, step.branches.size())];
    const auto any_step = static_cast<StepId>(random_index(random, proof.steps.size()));
    switch (trial % 4) {
      case 0: branch.next = any_step; break;
      case 1: step.otherwise = any_step; break;
      case 2: branch.move = random_element(random, whole.steps[5].branches).move; break;
      default: std::erase(step.branches, Branch(branch));
    }
    Game game = game_of(brainking(), proof);
    const bool holds = !check(proof).fault;
    EXPECT_EQ(holds, strategy_wins(game, proof, 1, proof.plies)) << to_text(proof);
    if (!holds) ++faults;
  }
  EXPECT_GT(faults, 40);
}

}  // namespace
}  // namespace tablut
