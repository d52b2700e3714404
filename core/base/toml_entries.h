#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.h"

namespace tablut {

/// A key of a TOML file, with its values as text.
struct TomlEntry {
  std::string key;  ///< In lower case, after the names of its tables and their dots.
  int line = 0;
  bool is_list = false;
  std::vector<std::string> values;
  /// Each `[[key]]`, in place of values.
  std::vector<std::vector<TomlEntry>> tables;

  /// Throws InputError if it is a list.
  [[nodiscard]] const std::string& value() const;

  /// Calls `take`, and names the line in any InputError that it throws.
  template <typename Take>
  void naming_line(const Take& take) const {
    naming_source(fmt::format("line {}", line), take);
  }
};

/// In the file's order. Tables may be 8 deep. Throws InputError.
std::vector<TomlEntry> read_toml_entries(std::string_view text);

}  // namespace tablut
