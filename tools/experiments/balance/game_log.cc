#include "tools/experiments/balance/game_log.h"

#include <stdexcept>

#include "core/base/json_lines.h"
#include "core/game_text.h"
#include "core/notation.h"

namespace tablut {

std::vector<MatchGame> read_game_log(const std::filesystem::path& path, const Variant& variant,
                                     int max_plies) {
  std::vector<MatchGame> games;
  read_json_lines(path, [&](const nlohmann::ordered_json& line) {
    const int number = static_cast<int>(games.size());
    if (line.at("game") != number) throw std::runtime_error("it and those after are out of order");
    Game game(variant);
    play_move_list(game, line.at("moves").get<std::string>());
    if (!game.over() && game.plies() != max_plies) throw std::runtime_error("the game is not over");
    games.push_back({.number = number,
                     .outcome = game.outcome().value_or(Outcome{Result::kDraw, Reason::kPlyLimit}),
                     .moves = game.moves(),
                     .remark = ""});
  });
  return games;
}

void append_to_game_log(const std::filesystem::path& path, const MatchGame& game) {
  append_json_line(path, {{"game", game.number}, {"moves", to_string(game.moves)}});
}

}  // namespace tablut
