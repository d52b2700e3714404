#include "tools/records/table.h"

#include <algorithm>

namespace tablut {
namespace {

constexpr std::string_view kDelimiters = "\t;,";

/// Boost's tokenizer cannot do this: it drops doubled quotes, and takes a quote anywhere in a cell.
class RowReader {
 public:
  RowReader(const GameText& table, char delimiter)
      : rest_(table.text), line_(table.first_line), ends_{delimiter, '\r', '\n'} {}

  /// Nothing at the end of the table, or at a quote that is never closed.
  std::optional<TableRow> next() {
    while (!rest_.empty()) {
      const std::string_view start = rest_;
      TableRow row{.text = {}, .first_line = line_, .cells = {}};
      if (trimmed(rest_.substr(0, rest_.find_first_of("\r\n"))).starts_with('#')) {
        take_until("\r\n");
      } else if (!read_cells(row.cells)) {
        return std::nullopt;
      }
      row.text = start.substr(0, start.size() - rest_.size());
      skip('\r');
      skip('\n');
      line_ += line_breaks(row.text) + 1;
      if (!row.cells.empty() && row.text.find_first_not_of("\t;, \"") != std::string_view::npos)
        return row;
    }
    return std::nullopt;
  }

  void require_end() const {
    if (!rest_.empty()) throw InputError("line {}: a quote is never closed", line_);
  }

 private:
  bool skip(char letter) {
    const bool found = rest_.starts_with(letter);
    if (found) rest_.remove_prefix(1);
    return found;
  }

  std::string_view take_until(std::string_view letters) {
    const std::string_view taken = rest_.substr(0, rest_.find_first_of(letters));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  bool read_cells(std::vector<std::string>& cells) {
    do {
      std::string cell;
      while (skip(' ')) {
      }
      for (bool first = true; rest_.starts_with('"'); first = false) {
        const std::size_t close = rest_.find('"', 1);
        if (close == std::string_view::npos) return false;
        cell += first ? rest_.substr(1, close - 1) : rest_.substr(0, close);
        rest_.remove_prefix(close + 1);
      }
      cell += take_until(ends_);
      cells.emplace_back(trimmed(cell));
    } while (skip(ends_.front()));
    return true;
  }

  std::string_view rest_;
  std::size_t line_;
  std::string ends_;  ///< Of a cell: the delimiter, and then those of a line.
};

}  // namespace

std::optional<char> find_delimiter(std::string_view text,
                                   const std::function<bool(const TableRow&)>& fits) {
  constexpr int kEnoughRows = 100;
  std::optional<char> best;
  int most = 0;
  for (const char delimiter : kDelimiters) {
    RowReader reader({text}, delimiter);
    int count = 0;
    for (auto row = reader.next(); row && count < kEnoughRows; row = reader.next())
      count += fits(*row) ? 1 : 0;
    if (count > most) best = delimiter;
    most = std::max(most, count);
  }
  return best;
}

std::vector<TableRow> parse_table(const GameText& table, char delimiter) {
  RowReader reader(table, delimiter);
  std::vector<TableRow> rows;
  while (std::optional<TableRow> row = reader.next()) rows.push_back(*std::move(row));
  reader.require_end();
  return rows;
}

Columns::Columns(std::string_view header) {
  for (const char delimiter : kDelimiters) {
    const std::optional<TableRow> row = RowReader({header}, delimiter).next();
    if (!row || row->cells.size() <= names_.size()) continue;
    *this = Columns(*row);
    delimiter_ = delimiter;
  }
}

Columns::Columns(const TableRow& header) {
  std::ranges::transform(header.cells, std::back_inserter(names_), lower_case);
}

bool Columns::has(std::string_view name) const { return std::ranges::count(names_, name) > 0; }

std::string Columns::cell(const TableRow& row, std::string_view name) const {
  const std::size_t index = std::ranges::find(names_, name) - names_.begin();
  return index < std::min(names_.size(), row.cells.size()) ? row.cells[index] : "";
}

}  // namespace tablut
