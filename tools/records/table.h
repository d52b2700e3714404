#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/records/format.h"

// CSV as RFC 4180 has it, with one of a comma, a semicolon and a tab between the cells.
namespace tablut {

struct TableRow {
  std::string_view text;
  std::size_t first_line;
  std::vector<std::string> cells;  ///< Trimmed, and without their quotes.
};

/// The delimiter by which most of the first rows fit, unless none fits by any.
std::optional<char> find_delimiter(std::string_view text,
                                   const std::function<bool(const TableRow&)>& fits);

/// Rows of empty cells, and those that begin with `#`, are left out. Throws InputError if a quote
/// is never closed.
std::vector<TableRow> parse_table(const GameText& table, char delimiter);

/// A table's first row, which names its columns in any letter case.
class Columns {
 public:
  explicit Columns(std::string_view header);
  explicit Columns(const TableRow& header);

  [[nodiscard]] char delimiter() const { return delimiter_; }
  [[nodiscard]] const std::vector<std::string>& names() const {
    return names_;
  }  ///< In lower case.
  [[nodiscard]] bool has(std::string_view name) const;
  /// Empty if there is no such column, or the row stops before it.
  [[nodiscard]] std::string cell(const TableRow& row, std::string_view name) const;

 private:
  char delimiter_ = ',';
  std::vector<std::string> names_;
};

}  // namespace tablut
