#include "tools/records/json_game.h"

#include "core/base/json.h"
#include "tools/records/game_rows.h"

namespace tablut {
namespace {

bool begins_json_game(std::string_view line, std::string_view rest) {
  if (!line.starts_with('{') || !trimmed(rest.substr(1)).starts_with('"')) return false;
  const std::string lower = lower_case(rest);
  return contains(lower, R"("game")") && !contains(lower, R"("board")");
}

RecordedGame parse_json_game(const GameText& game) {
  const auto json = nlohmann::json::parse(game.text, nullptr, /*allow_exceptions=*/false);
  if (!json.is_object()) throw InputError("it is not valid JSON, or is cut off");
  const auto field = [&](std::string_view name) -> std::string {
    for (const auto& item : json.items()) {
      if (lower_case(item.key()) != name || item.value().is_null()) continue;
      if (!item.value().is_string()) throw InputError("its {} is not a string", name);
      return std::string(trimmed(item.value().get_ref<const std::string&>()));
    }
    return "";
  };

  RecordedGame record;
  set_variant(record, field(field("rules").empty() ? "variant" : "rules"));
  if (!field("white").empty()) add_tag(record, kWhiteTag, field("white"));
  if (!field("black").empty()) add_tag(record, kBlackTag, field("black"));
  const std::string moves = field("game");
  MoveListReader reader;
  record.moves = parse_line(moves, reader);
  if (record.moves.empty()) throw InputError("its game has no moves");
  record.result = field("winner").empty() ? reader.result() : result_in_cell(field("winner"));
  record.reason = reader.ending().reason;
  return record;
}

}  // namespace

constexpr Format kJsonGameFormat{"a game in JSON", begins_json_game, whole_file, parse_json_game};

}  // namespace tablut
