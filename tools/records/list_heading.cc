#include "tools/records/list_heading.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "core/base/builtin.h"
#include "core/game_text.h"

namespace tablut {
namespace {

/// Each label with its tag.
constexpr std::array<std::pair<std::string_view, std::string_view>, 7> kTagLabels{
    {{"Event", "event"},
     {"Site", "site"},
     {"Date", "date"},
     {"Round", "round"},
     {"White", kWhiteTag},
     {"Black", kBlackTag},
     {"Termination", kTerminationTag}}};

/// A line as `Label: value` or `label = value`, perhaps in a comment.
struct Labelled {
  explicit Labelled(std::string_view line) {
    if (line.starts_with('#')) line = trimmed(line.substr(1));
    const std::size_t mark = line.find_first_of(":=");
    if (mark == std::string_view::npos) return;
    label = lower_case(trimmed(line.substr(0, mark)));
    value = trimmed(line.substr(mark + 1));
  }

  /// Empty if it has none.
  [[nodiscard]] std::string_view tag() const {
    const auto found = std::ranges::find_if(
        kTagLabels, [&](const auto& known) { return lower_case(known.first) == label; });
    return found == kTagLabels.end() ? "" : found->second;
  }

  std::string label;
  std::string_view value;
};

bool is_rules_word(std::string_view word) {
  constexpr std::array<std::string_view, 5> kWords{"rules", "rule", "ruleset", "rule set",
                                                   "variant"};
  return std::ranges::count(kWords, lower_case(word)) > 0;
}

/// The description in `Rules: ashton`, `rules ashton` or `Ashton rules`.
std::optional<std::string_view> rules_in(std::string_view line) {
  const Labelled labelled(line);
  if (labelled.label == "rules" ||
      (is_rules_word(labelled.label) && names_a_preset(labelled.value)))
    return labelled.value;
  std::vector<std::string_view> words = split(line, " \t#");
  std::erase(words, "-");
  if (words.size() < 2) return std::nullopt;
  if (is_rules_word(words[0]) && names_a_preset(from_to(words[1], line)))
    return from_to(words[1], line);
  if (words.size() == 2 && is_rules_word(words[1]) && names_a_preset(words[0])) return words[0];
  return std::nullopt;
}

/// A board has slashes between nothing but pieces and digits, and more of them than a date has.
std::optional<std::string_view> position_in(std::string_view line) {
  if (const Labelled labelled(line); labelled.label == "position" && line[0] != '#')
    return labelled.value;
  const std::string_view word = line.substr(0, line.find_first_of(" \t"));
  const bool is_board = std::ranges::count(word, '/') > 3 && is_made_of(word, "/0123456789tTkK");
  return is_board ? std::optional(line) : std::nullopt;
}

void read_title(std::string_view line, RecordedGame& record) {
  const Labelled labelled(line);
  if (!labelled.tag().empty() && !labelled.value.empty()) {
    add_tag(record, labelled.tag(), labelled.value);
    return;
  }
  add_comment(record.comment, line);
  if (is_rules_word(labelled.label))
    record.warnings.push_back(fmt::format("{} names no preset, and is ignored", excerpt(line)));
}

}  // namespace

bool names_a_preset(std::string_view text) {
  const std::vector<std::string_view> words = split(text);
  return !words.empty() && builtin_text("rules", lower_case(words[0])) &&
         (words.size() == 1 || lower_case(words[1]) == "with");
}

bool is_setup_line(std::string_view line) { return rules_in(line) || position_in(line); }

bool is_rules_line(std::string_view line) { return rules_in(line).has_value(); }

bool is_heading_line(std::string_view line) {
  // A player's name may look like a move.
  return is_title(line) || !Labelled(line).tag().empty();
}

std::optional<Rules> rules_named_in(const GameText& heading) {
  std::optional<Rules> rules;
  for (const GameText& line : numbered_lines(heading)) {
    const std::optional<std::string_view> name = rules_in(line.text);
    if (name && lower_case(*name) != "unknown")
      rules = naming_line(line.first_line, [&] { return parse_description(*name); });
  }
  return rules;
}

void read_heading(const GameText& heading, RecordedGame& record) {
  if (const auto rules = rules_named_in(heading)) record.rules = rules;
  for (const GameText& line : numbered_lines(heading)) {
    if (const auto start = position_in(line.text)) {
      naming_line(line.first_line, [&] { set_start(record, *start); });
    } else if (!rules_in(line.text)) {
      read_title(line.text, record);
    }
  }
}

std::string heading_of(const RecordedGame& record, const Game& game) {
  std::string text;
  if (!record.rules_assumed) text = fmt::format("Rules: {}\n", describe(game.variant().rules()));
  if (has_own_start(record, game) || game.plies() == 0)
    text += fmt::format("Position: {}\n", to_string(game.position_at(0)));
  for (const auto& [label, tag] : kTagLabels) {
    std::string_view value = tag_of(record, tag);
    if (tag == kTerminationTag && record.reason && !game.over()) value = name_of(*record.reason);
    if (!trimmed(value).empty())
      text += fmt::format("{}: {}\n", label, fmt::join(split(value), " "));
  }
  return text;
}

}  // namespace tablut
