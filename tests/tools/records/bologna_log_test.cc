#include <gmock/gmock.h>

#include "core/base/text.h"
#include "tests/support/games.h"
#include "tests/support/refusal.h"
#include "tests/tools/records/reading.h"

namespace tablut {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pair;

constexpr std::string_view kWhiteWins = "e3-h3 a4-a3 e4-b4 a3-a2 e5-e3 a2-a1 e3-a3";

std::string entry(std::string_view message) {
  return fmt::format(
      "nov 17, 2020 4:49:05 PM it.unibo.ai.didattica.competition.tablut.domain.GameAshtonTablut "
      "checkMove\nBUONO: {}\n",
      message);
}

std::string state(const Board& board, std::string_view turn) {
  std::string rows;
  for (const Square square : Bitboard::all()) {
    char cell = square == kCentre ? 'T' : 'O';
    if (board.black.has(square)) cell = 'B';
    if (board.white().has(square)) cell = square == board.king ? 'K' : 'W';
    rows += cell;
    if (file_of(square) == kBoardSize - 1) rows += '\n';
  }
  return entry(fmt::format("Stato:\n{}-\n{}", rows, turn));
}

std::string log_of(std::string_view moves) {
  Game game(variant("ashton"));
  std::string log = entry("Players:\tAnn\tvs\tBo") +
                    entry("Repeated moves allowed:\t0\tCache:\t-1") + state(game.position(), "W");
  for (const std::string_view word : split(moves)) {
    const bool white = game.mover() == Side::kWhite;
    log += entry(fmt::format("Turn: {} Pawn from {} to {}", white ? "W" : "B", word.substr(0, 2),
                             word.substr(3)));
    game.play_checked(move(word));
    const char* next = white ? "B" : "W";
    log += state(game.position(), game.over() ? "WW" : next);
  }
  return log;
}

TEST(BolognaLogs, GiveTheGameUnderAshton) {
  const RecordedGame record = parse_record(log_of(kWhiteWins));

  EXPECT_EQ(record.rules, load_rules("ashton"));
  EXPECT_EQ(record.moves.size(), 7);
  EXPECT_EQ(record.result, Result::kWhite);
  EXPECT_THAT(record.tags, ElementsAre(Pair("attackers", "Bo"), Pair("defenders", "Ann")));
  EXPECT_THAT(record.warnings, IsEmpty());
}

TEST(BolognaLogs, CutAnywhereGiveTheirGoodMoves) {
  const std::string log = log_of(kWhiteWins);
  const RecordedLine whole = parse_record(log).moves;
  std::size_t plies = 0;
  for (std::size_t size = log.find('\n'); size < log.size(); size += 7) {
    const RecordedGame record = parse_record(log.substr(0, size));
    ASSERT_GE(record.moves.size(), plies) << size;
    plies = record.moves.size();
    EXPECT_EQ(record.moves, RecordedLine(whole.begin(), whole.begin() + std::ssize(record.moves)));
    EXPECT_EQ(record.warnings.size(), plies < whole.size() ? 1 : 0) << size;
  }
}

TEST(BolognaLogs, SayWhereTheyGoWrong) {
  const auto warnings = [](const std::string& end) {
    return parse_record(log_of("e3-h3") + end).warnings;
  };

  EXPECT_THAT(warnings(entry("Turn: B Pawn from null to null")),
              ElementsAre(HasSubstr("after 1 ply: move 2 ('null-null') is not a move")));
  EXPECT_THAT(warnings(entry("Turn: B Pawn from a4 to b3")),
              ElementsAre(HasSubstr("move 2 (a4-b3) is illegal")));
  EXPECT_THAT(warnings(entry("Turn: B Pawn from a4 to a3") + state(usual_layout(), "W")),
              ElementsAre(HasSubstr("after 1 ply: move 2 (a4-a3) does not lead to the referee's")));
  EXPECT_THAT([] { parse_record("x competition.tablut.domain.GameTablut checkMove\n"); },
              refuses("classic game"));
}

}  // namespace
}  // namespace tablut
