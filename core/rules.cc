#include "core/rules.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <vector>

#include "core/base/builtin.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/limits.h"
#include "core/notation.h"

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
  settings.choice("king_capture", king_capture, {"four", "two", "two-off-throne", "four-with-edge"},
                  "How many of the king's sides Black must close.");
  settings.flag("throne", throne, "Whether e5 is a throne or an ordinary square.");
  settings.choice("throne_stop", throne_stop, {"nobody", "king"}, "Who may stop on the throne.");
  settings.flag("throne_cross", throne_cross, "Whether pieces may cross the empty throne.");
  settings.choice("throne_crossers", throne_crossers, {"all", "white", "king"},
                  "Whose pieces those are.");
  settings.choice("throne_hostile", throne_hostile, {"never", "empty", "always", "empty-to-black"},
                  "When the throne helps to capture a soldier.");
  settings.flag("linnaean_capture", linnaean_capture,
                "Whether the last guard of a surrounded king on the throne falls against him.");
  settings.flag("camps", camps, "Whether Black's usual squares are closed, hostile camps.");
  settings.flag("camps_capture", camps_capture, "Whether a camp helps to capture a soldier.");
  settings.flag("encirclement", encirclement, "Whether Black wins by ringing all White in.");
  settings.number("repetition_count", repetition_count, {2, kMaxRepetitionCount},
                  "Which occurrence of a position ends the game.");
  settings.choice("repetition", repetition,
                  {"draw", "white-loses", "black-loses", "repeater-loses", "forbidden"},
                  "What a repetition means.");
  settings.number("max_plies", max_plies, {0, 1'000'000},
                  "The game ends after this many plies; 0 for no limit.");
  settings.choice("ply_limit", ply_limit, {"draw", "white-loses"}, "What that limit means.");
  settings.number("max_quiet_plies", max_quiet_plies, {0, 1'000'000},
                  "The game is drawn after this many plies with no capture; 0 for no limit.");
  settings.choice("no_moves", no_moves, {"loses", "draw"}, "What it means if a side cannot move.");
  settings.flag("shieldwall", shieldwall,
                "Whether a row of soldiers on the edge can be captured together.");
  settings.flag("exit_fort", exit_fort, "Whether White wins by an unbreakable fort on the edge.");
}

const std::vector<Preset>& presets() {
  static const std::vector<Preset> all = [] {
    std::vector<Preset> read;
    for (const BuiltinFile& file : builtin_files()) {
      if (file.folder != "rules") continue;
      const std::string_view first_comment = trimmed(lines_of(file.text).front().substr(1));
      read.push_back(
          {std::string(file.name), std::string(first_comment), from_toml<Rules>(file.text)});
    }
    return read;
  }();
  return all;
}

const Preset& nearest_preset(const Rules& rules) {
  const auto same = std::ranges::find(presets(), rules, &Preset::rules);
  if (same != presets().end()) return *same;
  return *std::ranges::min_element(
      presets(), {}, [&](const Preset& preset) { return differences(rules, preset.rules).size(); });
}

Rules load_rules(const std::string& name_or_path) {
  const std::vector<std::string_view> words = split(name_or_path);
  if (std::error_code ignored; words.size() > 1 && lower_case(words[1]) == "with" &&
                               !std::filesystem::exists(name_or_path, ignored)) {
    return parse_description(name_or_path);
  }
  const std::string toml = preset_or_file("rules", name_or_path);
  return naming_source(name_or_path, [&] { return from_toml<Rules>(toml); });
}

std::string describe(const Rules& rules) {
  const Preset& nearest = nearest_preset(rules);
  const std::vector<std::string> changes = differences(rules, nearest.rules);
  return changes.empty() ? nearest.name
                         : fmt::format("{} with {}", nearest.name, fmt::join(changes, ", "));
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
