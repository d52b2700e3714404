#include "tools/engine/request.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/game_text.h"
#include "core/limits.h"
#include "core/notation.h"

namespace tablut {
namespace {

std::string text_of(const nlohmann::json& value, std::string_view name) {
  if (!value.is_string()) throw InputError("{} must be a string", name);
  return value.get<std::string>();
}

std::string move_list_of(const nlohmann::json& moves, const std::string& name) {
  if (moves.is_string()) return moves.get<std::string>();
  if (!moves.is_array()) throw InputError("{} must be an array or a string", name);
  std::string list;
  for (const nlohmann::json& move : moves) list += text_of(move, "each of " + name) + "\n";
  return list;
}

}  // namespace

const nlohmann::json* field_in(const nlohmann::json& object, std::string_view name) {
  const auto field = object.find(name);
  return field == object.end() || field->is_null() ? nullptr : &*field;
}

Request::Request(std::string_view text, std::string_view noun)
    : fields_(nlohmann::json::parse(text, nullptr, /*allow_exceptions=*/false)) {
  if (!fields_.is_object()) throw InputError("the {} {} is not a JSON object", noun, excerpt(text));
}

void Request::allow_only(const std::vector<std::string>& names) const {
  for (const auto& field : fields_.items()) {
    if (std::ranges::find(names, field.key()) != names.end()) continue;
    throw InputError("the field {} is not one of {}", excerpt(field.key()), fmt::join(names, ", "));
  }
}

const nlohmann::json* Request::find(const std::string& name) const {
  return field_in(fields_, name);
}

const nlohmann::json& Request::field(const std::string& name) const {
  const nlohmann::json* value = find(name);
  if (value == nullptr) throw InputError("{} is missing", name);
  return *value;
}

std::string Request::text(const std::string& name) const { return text_of(field(name), name); }

int Request::number(const std::string& name, int most, std::optional<int> fallback) const {
  if (fallback && find(name) == nullptr) return *fallback;
  const double value = field(name).is_number() ? field(name).get<double>() : 0;
  if (value < 1 || value > most || value != static_cast<int>(value)) {
    throw InputError("{} must be a whole number from 1 to {}", name, most);
  }
  return static_cast<int>(value);
}

std::optional<Json> Request::id(const std::string& name) const {
  const nlohmann::json* value = find(name);
  if (value == nullptr) return std::nullopt;
  if (!value->is_string() && !value->is_number_integer()) {
    throw InputError("{} must be a string or a whole number", name);
  }
  return std::make_optional<Json>(*value);
}

Rules Request::rules() const { return parse_description(text("rules")); }

std::optional<Position> Request::position(const std::string& name, Side first) const {
  return find(name) != nullptr ? std::optional(parse_position(text(name), first)) : std::nullopt;
}

Game Request::game(const Variant& variant, const std::string& start) const {
  Game game(variant, position(start, variant.rules().first).value_or(variant.start()));
  if (const nlohmann::json* moves = find("moves"))
    play_move_list(game, move_list_of(*moves, "moves"));
  return game;
}

Scope Request::scope() const {
  const auto moves_in = [&](const std::string& name) {
    const nlohmann::json* moves = find(name);
    return parse_moves(moves != nullptr ? move_list_of(*moves, name) : "");
  };
  return {.lines = static_cast<std::size_t>(number("lines", kMaxLines, 1)),
          .only = moves_in("only_moves"),
          .avoided = moves_in("avoid_moves"),
          .bare = number("visits", kMaxVisits, 0) == 1};
}

Effort Request::effort(std::uint32_t usual_visits) const {
  return effort_of(number("visits", kMaxVisits, 0), number("movetime", kMaxMovetime, 0),
                   usual_visits);
}

}  // namespace tablut
