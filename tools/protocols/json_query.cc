#include "tools/protocols/json_query.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/error.h"
#include "core/game_text.h"
#include "core/limits.h"
#include "core/notation.h"
#include "core/text.h"

namespace tablut {
namespace {

nlohmann::json parse_object(std::string_view line) {
  nlohmann::json value = nlohmann::json::parse(line, nullptr, false);
  if (!value.is_object()) throw InputError("the line {} is not a JSON object", excerpt(line));
  return value;
}

std::string text_of(const nlohmann::json& value, std::string_view name) {
  if (!value.is_string()) throw InputError("{} must be a string", name);
  return value.get<std::string>();
}

std::string move_list_of(const nlohmann::json& moves) {
  if (moves.is_string()) return moves.get<std::string>();
  if (!moves.is_array()) throw InputError("moves must be an array or a string");
  std::string list;
  for (const nlohmann::json& move : moves) list += text_of(move, "each of moves") + "\n";
  return list;
}

}  // namespace

JsonQuery::JsonQuery(std::string_view line) : fields_(parse_object(line)) {
  const std::optional<Json> id = id_in("id");
  if (!id) throw InputError("the query {} has no id", excerpt(line));
  id_ = *id;
}

JsonQuery::Action JsonQuery::action() const {
  const nlohmann::json* field = find("action");
  if (field == nullptr) return Action::kAnalyze;
  const std::vector<std::string> names{"analyze", "review", "cancel"};
  const std::string word = text_of(*field, "action");
  const auto name = std::ranges::find(names, word);
  if (name == names.end()) {
    throw InputError("the action {} is not one of {}", excerpt(word), fmt::join(names, ", "));
  }
  return static_cast<Action>(name - names.begin());
}

void JsonQuery::allow_only(std::vector<std::string> names) const {
  names.insert(names.begin(), {"id", "action"});
  for (const auto& field : fields_.items()) {
    if (std::ranges::find(names, field.key()) != names.end()) continue;
    throw InputError("the field {} is not one of {}", excerpt(field.key()), fmt::join(names, ", "));
  }
}

Game JsonQuery::game(const Variant& variant) const {
  const nlohmann::json* position = find("position");
  Game game(variant, position != nullptr
                         ? parse_position(text_of(*position, "position"), variant.rules().first)
                         : variant.start());
  if (const nlohmann::json* moves = find("moves")) play_move_list(game, move_list_of(*moves));
  return game;
}

Effort JsonQuery::effort(std::uint32_t usual_visits) const {
  return effort_of(number("visits", kMaxVisits), number("movetime", kMaxMovetime), usual_visits);
}

std::optional<std::chrono::milliseconds> JsonQuery::report_period() const {
  const int period = number("report_every", kMaxMovetime);
  return period > 0 ? std::optional(std::chrono::milliseconds(period)) : std::nullopt;
}

int JsonQuery::number(const std::string& name, int most) const {
  const nlohmann::json* field = find(name);
  if (field == nullptr) return 0;
  const double value = field->is_number() ? field->get<double>() : 0;
  if (value < 1 || value > most || value != static_cast<int>(value)) {
    throw InputError("{} must be a whole number from 1 to {}", name, most);
  }
  return static_cast<int>(value);
}

const nlohmann::json* JsonQuery::find(const std::string& name) const {
  const auto field = fields_.find(name);
  return field == fields_.end() || field->is_null() ? nullptr : &*field;
}

std::optional<Json> JsonQuery::id_in(const std::string& name) const {
  const nlohmann::json* field = find(name);
  if (field == nullptr) return std::nullopt;
  if (!field->is_string() && !field->is_number_integer()) {
    throw InputError("{} must be a string or a whole number", name);
  }
  return std::make_optional<Json>(*field);
}

}  // namespace tablut
