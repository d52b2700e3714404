#pragma once

#include <string>
#include <vector>

#include "tools/records/record.h"

namespace tablut {

struct BookLine {
  RecordedGame record;  ///< Not yet checked.
  std::string place;    ///< Its line or its game's number, for messages.
};

/// The openings of a book: a move list on each line below any heading, or else each game of a
/// game file. Throws InputError.
std::vector<BookLine> parse_opening_book(std::string text);

}  // namespace tablut
