#include "tools/records/table.h"

#include <boost/tokenizer.hpp>

#include <algorithm>

#include "core/base/error.h"
#include "core/base/text.h"

namespace tablut {
namespace {

std::vector<std::string> cells_of(std::string_view row) {
  using Separator = boost::escaped_list_separator<char>;
  std::vector<std::string> cells;
  for (const std::string& cell : boost::tokenizer<Separator, std::string_view::iterator>(
           row, Separator(/*e=*/"", /*c=*/",;\t", /*q=*/"\""))) {
    cells.emplace_back(trimmed(cell));
  }
  return cells;
}

}  // namespace

std::vector<TableRow> parse_table(std::string_view text, std::size_t first_line) {
  const std::vector<std::string_view> lines = lines_of(text);
  std::vector<TableRow> rows;
  for (std::size_t last = 0; last < lines.size(); ++last) {
    const std::size_t first = last;
    if (trimmed(lines[first]).starts_with('#')) continue;
    // A row goes on while one of its quotes is open.
    for (auto quotes = std::ranges::count(lines[last], '"'); quotes % 2 != 0;
         quotes += std::ranges::count(lines[last], '"')) {
      if (++last == lines.size())
        throw InputError("line {}: a quote is never closed", first_line + first);
    }
    const std::string_view row = from_to(lines[first], lines[last]);
    std::vector<std::string> cells = cells_of(row);
    if (!std::ranges::all_of(cells, &std::string::empty))
      rows.push_back({row, first_line + first, std::move(cells)});
  }
  return rows;
}

}  // namespace tablut
