#include "tools/records/rules_choice.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "tools/records/checking.h"

namespace tablut {
namespace {

struct Candidate {
  Rules rules;
  Reading reading;
};

/// Evidence that fits no candidate tells nothing.
void narrow(std::vector<Candidate>& candidates, const auto& fits) {
  if (std::ranges::any_of(candidates, fits, &Candidate::reading))
    std::erase_if(candidates, [&](const Candidate& one) { return !fits(one.reading); });
}

/// The likeliest first. If the game is legal under none, it is the one that takes it furthest.
std::vector<Candidate> candidates_for(const RecordedGame& record, const Rules& usual) {
  std::vector<Candidate> left{{usual, reading_of(record, Variant(usual))}};
  for (const Preset& preset : presets()) {
    if (preset.rules != usual)
      left.push_back({preset.rules, reading_of(record, Variant(preset.rules))});
  }
  narrow(left, [](const Reading& one) { return one.legal; });
  if (!left.front().reading.legal) {
    return {std::ranges::max(left, {},
                             [](const Candidate& one) { return one.reading.positions.size(); })};
  }
  // What the rules contradict goes first, and then what they merely leave unexplained.
  narrow(left, [](const Reading& one) { return one.false_marks.empty(); });
  if (record.result)
    narrow(left, [&](const Reading& one) { return !one.ending || one.ending == record.result; });
  if (std::ranges::any_of(record.moves, [](const auto& move) { return move.marks.any(); }))
    narrow(left,
           [](const Reading& one) { return one.false_marks.empty() && !one.has_unmarked_capture; });
  if (record.reason && !record.reason_assumed) {
    narrow(left, [](const Reading& one) { return !one.ending; });
  } else if (record.result) {
    narrow(left, [&](const Reading& one) { return one.ending == record.result; });
  }
  return left;
}

/// Their names if they tell different games, and else none.
std::vector<std::string> rivals(const std::vector<Candidate>& candidates) {
  const Reading& first = candidates.front().reading;
  const bool agree = std::ranges::all_of(candidates, [&](const Candidate& one) {
    return one.reading.positions == first.positions && one.reading.ending == first.ending;
  });
  std::vector<std::string> names;
  if (agree) return names;
  for (const Candidate& one : candidates) names.push_back(describe(one.rules));
  return names;
}

bool leaves_open(const RulesChoice& choice, const RecordedGame& record) {
  return !choice.given && !choice.unnamed && !record.rules &&
         (choice.changes.empty() || !record.foreign_rules.empty());
}

std::string before_message(std::string_view place) {
  return place.empty() ? "" : fmt::format("{}: ", place);
}

}  // namespace

UndecidedRules::UndecidedRules(std::string_view place, const std::vector<std::string>& candidates)
    : InputError(
          "{}it names no rules, and is not the same game under all that it fits: {}; choose one "
          "with --rules",
          before_message(place), fmt::join(candidates, ", ")) {}

Rules RulesChoice::changed(Rules rules) const {
  if (changes.empty()) return rules;
  Settings settings;
  settings.section("rules");
  rules.declare(settings);
  for (const std::string& change : changes) settings.assign(change);
  return rules;
}

std::vector<std::string> RulesChoice::open_choices(const RecordedGame& record) const {
  if (!leaves_open(*this, record)) return {};
  if (record.foreign_rules.empty()) return rivals(candidates_for(record, usual));
  return presets_that_fit(record);
}

RecordedGame RulesChoice::applied_to(RecordedGame record, std::string_view place) const {
  Rules rules = given || !record.rules ? by_default() : changed(*record.rules);
  std::string remark;
  if (leaves_open(*this, record)) {
    if (!record.foreign_rules.empty()) {
      throw InputError("{}{}; name the nearest rules with --rules", before_message(place),
                       record.foreign_rules);
    }
    const std::vector<Candidate> candidates = candidates_for(record, usual);
    if (const auto names = rivals(candidates); !names.empty()) throw UndecidedRules(place, names);
    rules = candidates.front().rules;
    record.rules_assumed = candidates.size() > 1;
    remark =
        fmt::format("; it names no rules, and no preset takes it further than {}", describe(rules));
  }
  try {
    return checked(std::move(record), Variant(rules));
  } catch (const InputError& error) {
    throw InputError("{}{}{}", before_message(place), error.what(), remark);
  }
}

}  // namespace tablut
