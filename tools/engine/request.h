#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/json.h"
#include "tools/analysis/analyzer.h"

namespace tablut {

/// Null if it is left out or null.
const nlohmann::json* field_in(const nlohmann::json& object, std::string_view name);

/// A JSON object from a script or from the web page. Whatever is wrong with it throws InputError,
/// naming the field. A field that is null counts as left out.
class Request {
 public:
  /// `noun` is what messages call the text.
  explicit Request(std::string_view text, std::string_view noun = "request");
  /// Nothing may copy or print a field: that recurses as deep as the sender has nested it.
  Request(const Request&) = delete;
  Request& operator=(const Request&) = delete;

  void allow_only(const std::vector<std::string>& names) const;

  [[nodiscard]] const nlohmann::json& whole() const { return fields_; }
  /// Null if it is left out.
  [[nodiscard]] const nlohmann::json* find(const std::string& name) const;
  [[nodiscard]] const nlohmann::json& field(const std::string& name) const;
  [[nodiscard]] std::string text(const std::string& name) const;
  /// From 1 to `most`. With no `fallback`, it must be given.
  [[nodiscard]] int number(const std::string& name, int most,
                           std::optional<int> fallback = std::nullopt) const;
  /// A string or a whole number.
  [[nodiscard]] std::optional<Json> id(const std::string& name) const;

  /// From `rules`, as `describe` writes them, so that no request can name a file.
  [[nodiscard]] Rules rules() const;
  [[nodiscard]] std::optional<Position> position(const std::string& name, Side first) const;
  /// From the position in the field `start`, and `moves`: an array or a move list.
  [[nodiscard]] Game game(const Variant& variant, const std::string& start) const;
  /// From `lines`, `only_moves`, `avoid_moves` and `visits`.
  [[nodiscard]] Scope scope() const;
  /// From `visits` and `movetime`.
  [[nodiscard]] Effort effort(std::uint32_t usual_visits) const;

 private:
  nlohmann::json fields_;
};

}  // namespace tablut
