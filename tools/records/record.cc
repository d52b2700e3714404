#include "tools/records/record.h"

#include "core/error.h"
#include "core/game_text.h"
#include "core/notation.h"

namespace tablut {
namespace {

void play_line(const RecordedLine& line, Game& game) {
  for (const RecordedMove& recorded : line) {
    for (const RecordedLine& variation : recorded.variations) {
      const int plies = game.plies();
      naming_source(fmt::format("instead of move {} ({})", plies + 1, to_string(recorded.move)),
                    [&] { play_line(variation, game); });
      while (game.plies() > plies) game.undo();
    }
    require_game_length(game.plies() + 1);
    game.play_checked(recorded.move);
  }
}

}  // namespace

RecordedLine line_of(const std::vector<Move>& moves) {
  RecordedLine line;
  line.reserve(moves.size());
  for (const Move move : moves) line.push_back({move});
  return line;
}

RecordedGame record_of(const Game& game) {
  RecordedGame record;
  record.rules = game.variant().rules();
  record.start = game.position_at(0);
  record.moves = line_of(game.moves());
  if (const auto outcome = game.outcome()) record.result = outcome->result;
  return record;
}

Game replay(const RecordedGame& record, const Variant& variant) {
  Game game(variant, record.start.value_or(variant.start()));
  play_line(record.moves, game);
  return game;
}

std::optional<Result> result_of(const RecordedGame& record, const Game& game) {
  const std::optional<Outcome> outcome = game.outcome();
  return outcome ? outcome->result : record.result;
}

}  // namespace tablut
