#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/records/reader.h"

namespace tablut {

inline RecordedGame parse_record(std::string_view text) {
  return GameFile::from_text(std::string(text)).game();
}

inline std::vector<RecordedGame> parse_records(std::string_view text) {
  const GameFile file = GameFile::from_text(std::string(text));
  std::vector<RecordedGame> records;
  for (std::size_t number = 1; number <= file.size(); ++number)
    records.push_back(file.game(number));
  return records;
}

/// The moves of the main line, with spaces between.
inline std::string main_line(const RecordedGame& record) {
  return to_string(moves_of(record.moves));
}

inline std::vector<std::string> main_lines(std::string_view text) {
  std::vector<std::string> lines;
  for (const RecordedGame& record : parse_records(text)) lines.push_back(main_line(record));
  return lines;
}

}  // namespace tablut
