#include "core/rules.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

#include "core/builtin.h"
#include "core/error.h"
#include "core/notation.h"
#include "core/text.h"

namespace tablut {

Board usual_layout() {
  static const Board layout = parse_board("/3ttt3/4t4/4T4/t3T3t/ttTTKTTtt/t3T3t/4T4/4t4/3ttt3/");
  return layout;
}

void Rules::declare(Settings& settings) {
  settings.text(
      "start", [this] { return to_string(start); },
      [this](std::string_view text) { start = parse_board(text); }, "The starting layout.");
  settings.choice("first", first, {"white", "black"}, "Who moves first.");
  settings.choice("escape", escape, {"edge", "corner"}, "Where the king wins.");
  settings.choice("king_armed", king_armed, {"no", "anvil", "hammer", "yes"},
                  "Whether the king captures by standing opposite, by moving, or both.");
  settings.choice("king_capture", king_capture, {"four", "two", "two-off-throne"},
                  "How many of the king's sides Black must close.");
  settings.flag("throne", throne, "Whether e5 is a throne or an ordinary square.");
  settings.choice("throne_stop", throne_stop, {"nobody", "king"}, "Who may stop on the throne.");
  settings.flag("throne_cross", throne_cross, "Whether pieces may cross the empty throne.");
  settings.choice("throne_hostile", throne_hostile, {"never", "empty", "always"},
                  "When the throne helps to capture a soldier.");
  settings.flag("linnaean_capture", linnaean_capture,
                "Whether the last guard of a surrounded king on the throne falls against him.");
  settings.flag("camps", camps, "Whether Black's usual squares are closed, hostile camps.");
  settings.flag("encirclement", encirclement, "Whether Black wins by ringing all White in.");
  settings.number("repetition_count", repetition_count, {2, 10'000},
                  "Which occurrence of a position ends the game.");
  settings.choice("repetition", repetition,
                  {"draw", "white-loses", "black-loses", "repeater-loses"},
                  "What a repetition means.");
  settings.number("max_plies", max_plies, {0, 1'000'000},
                  "The game is drawn after this many plies; 0 for no limit.");
}

Rules load_rules(const std::string& name_or_path) {
  const std::string toml = preset_or_file("rules", name_or_path);
  return naming_source(name_or_path, [&] { return from_toml<Rules>(toml); });
}

std::string describe(const Rules& rules) {
  const auto changes_from = [&](const std::string& preset) {
    return differences(rules, load_rules(preset));
  };
  const std::string nearest = std::ranges::min(
      builtin_names("rules"), {}, [&](const auto& preset) { return changes_from(preset).size(); });
  const std::vector<std::string> changes = changes_from(nearest);
  return changes.empty() ? nearest : fmt::format("{} with {}", nearest, fmt::join(changes, ", "));
}

Rules parse_description(std::string_view text) {
  const std::vector<std::string_view> words = split(text, " \t\r\n,");
  const std::string preset = words.empty() ? "" : lower_case(words[0]);
  if (!builtin_text("rules", preset)) {
    const std::vector<std::string> names = builtin_names("rules");
    throw InputError("the rules {} are none of {}{}", excerpt(preset), fmt::join(names, ", "),
                     suggestion(preset, names));
  }
  Rules rules = load_rules(preset);
  const Settings settings = settings_of(rules);
  for (const std::string_view word : std::span(words).subspan(1)) {
    if (lower_case(word) != "with") settings.assign(word);
  }
  return rules;
}

}  // namespace tablut
