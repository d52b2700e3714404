#include "tools/records/opening_book.h"

#include <algorithm>

#include "tools/records/list_heading.h"
#include "tools/records/reader.h"

namespace tablut {
namespace {

/// Whether a line goes on from the one before, as the second turn does from the first.
bool is_second_turn(const GameText& line) {
  const std::vector<std::string_view> words = split(line.text);
  return line.text.starts_with("2.") && std::ranges::count_if(words, [](std::string_view word) {
                                          return !!parse_move(bare_word(word));
                                        }) <= 2;
}

std::vector<BookLine> games_as_lines(std::string text) {
  const GameFile file = GameFile::from_text(std::move(text));
  std::vector<BookLine> book;
  for (std::size_t number = 1; number <= file.size(); ++number)
    book.push_back({file.game(number), fmt::format("game {}", number)});
  return book;
}

}  // namespace

std::vector<BookLine> parse_opening_book(std::string text) {
  text = without_markup(std::move(text));
  const std::vector<GameText> lines = numbered_lines({text});
  if (!is_move_list(text) || std::ranges::any_of(lines, is_second_turn))
    return games_as_lines(text);

  std::vector<BookLine> book;
  RecordedGame heading;
  for (const GameText& line : lines) {
    if (is_setup_line(line.text)) {
      read_heading(line, heading);
    } else if (!book.empty() || !is_heading_line(line.text)) {
      RecordedGame record = heading;
      MoveListReader reader;
      record.moves = naming_line(line.first_line, [&] { return parse_line(line.text, reader); });
      if (!record.moves.empty())
        book.push_back({std::move(record), fmt::format("line {}", line.first_line)});
    }
  }
  if (book.empty()) throw InputError("found no moves such as e3-b3");
  return book;
}

}  // namespace tablut
