#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/analysis/analyzer.h"
#include "tools/analysis/json.h"

namespace tablut {

/// One line from a script. Whatever is wrong with it throws InputError, naming the field.
/// A field that is null counts as left out.
class JsonQuery {
 public:
  enum class Action : std::uint8_t { kAnalyze, kReview, kCancel };

  /// Checks only that the line is an object with an id.
  explicit JsonQuery(std::string_view line);

  /// A string or a whole number.
  [[nodiscard]] const Json& id() const { return id_; }
  [[nodiscard]] Action action() const;
  /// `id` and `action` are always allowed.
  void allow_only(std::vector<std::string> names) const;

  [[nodiscard]] Game game(const Variant& variant) const;
  [[nodiscard]] Effort effort(std::uint32_t usual_visits) const;
  [[nodiscard]] std::optional<std::chrono::milliseconds> report_period() const;
  [[nodiscard]] std::optional<Json> target() const { return id_in("target"); }
  /// From 1 to `most`, or 0 if it is left out.
  [[nodiscard]] int number(const std::string& name, int most) const;

 private:
  [[nodiscard]] const nlohmann::json* find(const std::string& name) const;
  [[nodiscard]] std::optional<Json> id_in(const std::string& name) const;

  /// Never copied or written out: it may be nested deeper than the stack allows for those.
  nlohmann::json fields_;
  Json id_;
};

}  // namespace tablut
