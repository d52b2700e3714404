#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "core/base/error.h"
#include "core/base/text.h"
#include "tools/records/record.h"

// What each reader of a text format gives to the table in reader.cc.
namespace tablut {

/// The part of a file that tells one game.
struct GameText {
  std::string_view text;
  std::size_t first_line = 1;
  std::string_view heading{};  ///< Earlier lines that hold for it too. NOLINT(*-member-init)
};

struct Format {
  /// As in "the file was taken for a move list".
  std::string_view name;
  /// Whether a file is of this format, if all above `line` is a title. `rest` runs from the start
  /// of the trimmed `line` to the end of the file.
  bool (*begins)(std::string_view line, std::string_view rest);
  /// Cuts a file into its games. A fault within one game is for `parse` to find.
  std::vector<GameText> (*split)(const GameText& file);
  /// Throws InputError.
  RecordedGame (*parse)(const GameText& game);
};

/// The `split` of a format that holds one game.
inline std::vector<GameText> whole_file(const GameText& file) { return {file}; }

/// The `split` of a format with a game on each line. Blank lines and `#` comments are left out.
std::vector<GameText> each_line(const GameText& file);

/// Every line with its number, blank ones too.
std::vector<GameText> numbered_lines(const GameText& text);

/// Calls `read`, and puts the line's number before the message of any InputError that it throws.
template <typename Read>
auto naming_line(std::size_t number, const Read& read) {
  return naming_source(fmt::format("line {}", number), read);
}

/// Undoes the backslashes of a quoted text.
std::string unescaped(std::string_view text);

}  // namespace tablut
