#include "tools/records/record_json.h"

namespace tablut {
namespace {

Json line_json(const RecordedLine& line) {
  Json moves = Json::array();
  for (const RecordedMove& recorded : line) {
    Json variations = Json::array();
    for (const RecordedLine& other : recorded.variations) variations.push_back(line_json(other));
    moves.push_back({{"move", to_string(recorded.move)},
                     {"comment", recorded.comment},
                     {"variations", std::move(variations)}});
  }
  return moves;
}

}  // namespace

Json record_json(const RecordedGame& record) {
  const Variant variant(record.rules.value_or(Rules()));
  const Game game = replay(record, variant);
  const std::string_view reason = reason_of(record, game);
  Json tags = Json::array();
  for (const auto& [name, value] : record.tags) tags.push_back(Json::array({name, value}));
  Json json = {
      {"rules", describe(variant.rules())},
      {"start", has_own_start(record, game) ? Json(to_string(game.position_at(0))) : Json()},
      {"tags", tags},
      {"comment", record.comment},
      {"moves", line_json(record.moves)},
      {"result", record.result ? Json(name_of(*record.result)) : Json()},
      {"reason", reason.empty() ? Json() : Json(reason)},
      {"warnings", record.warnings}};
  if (record.rules_assumed) json["rules_assumed"] = true;
  return json;
}

}  // namespace tablut
