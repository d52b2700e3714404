#include "tools/records/checking.h"

#include <fmt/ranges.h>

#include "core/base/error.h"
#include "core/limits.h"
#include "core/wording.h"

namespace tablut {
namespace {

/// Plays a record, and words each capture mark of its main line that is false.
Game replay_marks(const RecordedGame& record, const Variant& variant,
                  std::vector<std::string>& false_marks) {
  return replay(
      record, variant, [&](const RecordedMove& move, const Game& game, const Effect& effect) {
        Bitboard spared = move.marks - effect.captured;
        if (effect.win == Reason::kKingCaptured) spared -= Bitboard::of(game.position().king);
        for (const Square square : spared) {
          false_marks.push_back(fmt::format("move {} ({}) is marked as capturing {}", game.plies(),
                                            to_string(move.move), square_name(square)));
        }
      });
}

enum class Fit : std::uint8_t { kNone, kLegal, kMarksToo };

Fit fit_of(const RecordedGame& record, const Variant& variant) {
  try {
    std::vector<std::string> false_marks;
    replay_marks(record, variant, false_marks);
    return false_marks.empty() ? Fit::kMarksToo : Fit::kLegal;
  } catch (const InputError&) {
    return Fit::kNone;
  }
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

std::vector<std::string> presets_that_fit(const RecordedGame& record) {
  return presets_with(record, Fit::kMarksToo);
}

RecordedGame checked(RecordedGame record, const Variant& variant) {
  const Rules& rules = variant.rules();
  std::vector<std::string> false_marks;
  const Game game = [&] {
    try {
      return replay_marks(record, variant, false_marks);
    } catch (const InputError& error) {
      throw InputError("{}{}", error.what(), other_rules_hint(record, variant));
    }
  }();

  if (record.rules && *record.rules != rules) {
    record.warnings.push_back(fmt::format("it is a game of {}, and is read as {}",
                                          describe(*record.rules), describe(rules)));
  }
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
  for (RecordedMove& move : record.moves) move.marks = {};
  return record;
}

}  // namespace tablut
