#include "tools/web/request.h"

#include <algorithm>

#include "core/error.h"
#include "core/game_text.h"
#include "core/notation.h"
#include "core/text.h"

namespace tablut {
namespace {

std::optional<Position> start_in(const Request& request, Side first) {
  if (!request.contains("start") || request["start"].is_null()) return std::nullopt;
  return parse_position(request["start"].get<std::string>(), first);
}

const Request::array_t& array_in(const Request& value) {
  return value.get_ref<const Request::array_t&>();
}

RecordedLine line_in(const Request& moves, int depth) {
  if (depth > kMaxVariationDepth) {
    throw InputError("variations are nested deeper than the limit of {}", kMaxVariationDepth);
  }
  RecordedLine line;
  for (const Request& entry : array_in(moves)) {
    const auto name = entry.at("move").get<std::string>();
    line.push_back({move_from(name), entry.at("comment").get<std::string>()});
    for (const Request& variation : array_in(entry.at("variations"))) {
      line.back().variations.push_back(line_in(variation, depth + 1));
    }
  }
  return line;
}

}  // namespace

Rules rules_in(const Request& request) {
  return parse_description(request.at("rules").get<std::string>());
}

Game game_in(const Request& request, const Variant& variant) {
  Game game(variant, start_in(request, variant.rules().first).value_or(variant.start()));
  play_move_list(game, request.value("moves", ""));
  return game;
}

RecordedGame record_in(const Request& request) {
  RecordedGame record;
  record.rules = rules_in(request);
  record.start = start_in(request, record.rules->first);
  request.at("tags").get_to(record.tags);
  request.at("comment").get_to(record.comment);
  record.moves = line_in(request.at("moves"), 0);
  if (const Request& result = request.at("result"); !result.is_null()) {
    const auto* const name = std::ranges::find(kResultNames, result.get<std::string>());
    if (name == kResultNames.end()) throw InputError("the result is not white, draw or black");
    record.result = static_cast<Result>(name - kResultNames.begin());
  }
  return record;
}

int count_in(const Request& request, const std::string& key, int most) {
  const Request& value = request.at(key);
  if (!value.is_number_integer() || value < 1 || value > most) {
    throw InputError("{} must be a whole number from 1 to {}", key, most);
  }
  return value.get<int>();
}

}  // namespace tablut
