#include "tools/records/checking.h"

#include <fmt/ranges.h>

#include <utility>

#include "core/base/error.h"
#include "core/limits.h"
#include "core/wording.h"

namespace tablut {
namespace {

/// Plays a record, and fills in what the main line shows on the way. Throws as `replay` does.
Game replay_into(Reading& reading, const RecordedGame& record, const Variant& variant) {
  return replay(
      record, variant, [&](const RecordedMove& move, const Game& game, const Effect& effect) {
        reading.positions.push_back(game.position());
        if ((effect.captured - move.marks).any()) reading.has_unmarked_capture = true;
        Bitboard spared = move.marks - effect.captured;
        if (effect.win == Reason::kKingCaptured) spared -= Bitboard::of(game.position().king);
        for (const Square square : spared) {
          reading.false_marks.push_back(fmt::format("move {} ({}) is marked as capturing {}",
                                                    game.plies(), to_string(move.move),
                                                    square_name(square)));
        }
      });
}

enum class Fit : std::uint8_t { kNone, kLegal, kMarksToo };

Fit fit_of(const RecordedGame& record, const Variant& variant) {
  const Reading reading = reading_of(record, variant);
  if (!reading.legal) return Fit::kNone;
  return reading.false_marks.empty() ? Fit::kMarksToo : Fit::kLegal;
}

std::vector<std::string> presets_with(const RecordedGame& record, Fit least) {
  std::vector<std::string> names;
  for (const Preset& preset : presets()) {
    if (fit_of(record, Variant(preset.rules)) >= least) names.push_back(preset.name);
  }
  return names;
}

/// What to add to the message about an illegal move.
std::string other_rules_hint(const RecordedGame& record, const Variant& variant) {
  std::string hint;
  if (const auto legal = presets_with(record, Fit::kLegal); !legal.empty()) {
    hint = fmt::format("; the whole game is legal under {}", fmt::join(legal, ", "));
    if (const auto fitting = presets_that_fit(record); !fitting.empty() && fitting != legal)
      hint += fmt::format(", and its capture marks are true under {}", fmt::join(fitting, ", "));
  }
  Rules patient = variant.rules();
  patient.repetition_count = kMaxRepetitionCount;
  if (fit_of(record, Variant(patient)) != Fit::kNone) {
    hint += fmt::format("; to read on past a repetition, set rules.repetition_count={}",
                        kMaxRepetitionCount);
  }
  return hint;
}

std::string marks_warning(const RecordedGame& record, const Rules& rules,
                          const std::vector<std::string>& false_marks) {
  const std::vector<std::string> fitting = presets_that_fit(record);
  return fmt::format(
      "{}, which it does not under {}{}; {}", false_marks.front(), describe(rules),
      false_marks.size() > 1 ? fmt::format(" ({} marks are false)", false_marks.size()) : "",
      fitting.empty() ? "no preset fits the marks"
                      : fmt::format("the marks fit {}", fmt::join(fitting, ", ")));
}

}  // namespace

Reading reading_of(const RecordedGame& record, const Variant& variant) {
  Reading reading;
  try {
    const Game game = replay_into(reading, record, variant);
    reading.positions.insert(reading.positions.begin(), game.position_at(0));
    if (const auto outcome = game.outcome()) reading.ending = outcome->result;
    reading.legal = true;
  } catch (const InputError&) {
    reading.legal = false;
  }
  return reading;
}

std::vector<std::string> presets_that_fit(const RecordedGame& record) {
  return presets_with(record, Fit::kMarksToo);
}

RecordedGame checked(RecordedGame record, const Variant& variant) {
  const Rules& rules = variant.rules();
  Reading reading;
  const Game game = [&] {
    try {
      return replay_into(reading, record, variant);
    } catch (const InputError& error) {
      throw InputError("{}{}", error.what(), other_rules_hint(record, variant));
    }
  }();

  if (record.rules && *record.rules != rules) {
    record.warnings.push_back(fmt::format("it is a game of {}, and is read as {}",
                                          describe(*record.rules), describe(rules)));
  }
  const std::vector<std::string>& false_marks = reading.false_marks;
  if (!false_marks.empty()) record.warnings.push_back(marks_warning(record, rules, false_marks));
  const std::optional<Result> result = result_of(record, game);
  if (record.result && record.result != result) {
    record.warnings.push_back(fmt::format("the record says '{}', but under {} it is '{}'",
                                          describe(*record.result), describe(rules),
                                          status_of(game)));
  }
  record.rules = rules;
  record.result = result;
  if (game.over()) record.reason.reset();
  if (std::exchange(record.mover_assumed, false)) record.start = game.position_at(0);
  if (!record.rules_assumed || !false_marks.empty()) {
    for (RecordedMove& move : record.moves) move.marks = {};
  }
  return record;
}

}  // namespace tablut
