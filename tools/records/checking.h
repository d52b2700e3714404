#pragma once

#include <string>
#include <vector>

#include "tools/records/record.h"

// Holds a record to some rules, and finds the rules that it fits.
namespace tablut {

/// How a record's main line goes under some rules.
struct Reading {
  std::vector<Position> positions;  ///< If a move is illegal, those that the moves before led to.
  bool legal = false;
  std::optional<Result> ending;          ///< By the rules alone.
  std::vector<std::string> false_marks;  ///< Each in words.
  bool has_unmarked_capture = false;
};

Reading reading_of(const RecordedGame& record, const Variant& variant);

/// The presets under which every move is legal and every capture mark is true.
std::vector<std::string> presets_that_fit(const RecordedGame& record);

/// The record as it stands under `variant`. Its result is spelt out, its capture marks are checked
/// and dropped (unless they are all that tells of its rules), and it has a warning for whatever
/// suggests other rules. Throws InputError if a move is illegal, naming the presets under which
/// none is.
RecordedGame checked(RecordedGame record, const Variant& variant);

}  // namespace tablut
