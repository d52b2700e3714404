#include "core/base/toml_entries.h"

// Some of toml++'s assertions fail on bad input, such as "[&", which it goes on to refuse properly.
// NDEBUG would turn them into assumptions.
#undef NDEBUG
#define TOML_ASSERT(condition) static_assert(true)

#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cctype>
#include <set>
#include <tuple>

#include "core/base/text.h"

namespace tablut {
namespace {

InputError not_a_value(std::string_view key) {
  return InputError("{} must be text in quotes, a number, true or false", excerpt(key));
}

std::string scalar_text(const toml::node& node, std::string_view key) {
  if (const auto* value = node.as_string()) return value->get();
  if (const auto* value = node.as_boolean()) return fmt::to_string(value->get());
  if (const auto* value = node.as_integer()) return fmt::to_string(value->get());
  if (const auto* value = node.as_floating_point()) return fmt::to_string(value->get());
  throw not_a_value(key);
}

/// toml++ has undefined behaviour when it asks whether a letter such as 'é' is a space: outside
/// strings and comments, and after a backslash that ends a line. This copy has a '?' for each such
/// letter, and after such a backslash, which is an error in just those places.
std::string ascii_copy(std::string_view text) {
  std::string copy;
  for (const char byte : text) {
    const bool is_ascii = static_cast<unsigned char>(byte) < 0x80;
    if (!is_ascii) {
      const std::size_t last = copy.find_last_not_of(" \t\n");
      if (last != std::string::npos && copy[last] == '\\') copy.insert(last + 1, "?");
    }
    copy += is_ascii ? byte : '?';
  }
  return copy;
}

toml::table parse_toml(std::string_view text) {
  const std::vector<std::string_view> lines = lines_of(text);
  const std::string joined = fmt::to_string(fmt::join(lines, "\n"));
  try {
    if (const std::string copy = ascii_copy(joined); copy != joined)
      std::ignore = toml::parse(copy);
    return toml::parse(joined);
  } catch (const toml::parse_error& error) {
    const std::size_t line = error.source().begin.line;
    const std::string_view culprit = line - 1 < lines.size() ? lines[line - 1] : "";
    const bool is_bare =
        culprit.find('=') != std::string::npos && culprit.find_first_of("\"'") == std::string::npos;
    std::string cause(error.description());
    if (cause.ends_with("'?'") && culprit.find('?') == std::string::npos) {
      throw InputError("line {}: {} is not TOML: only ASCII may stand outside quotes and comments",
                       line, excerpt(culprit));
    }
    std::ranges::replace_if(cause, [](unsigned char c) { return std::iscntrl(c) != 0; }, ' ');
    throw InputError("line {}: {} is not TOML{}: {}", line, excerpt(culprit),
                     is_bare ? " (text needs quotes)" : "", cause);
  }
}

std::vector<TomlEntry> entries_of(const toml::table& table, const std::string& prefix, int depth);

TomlEntry entry_of(const std::string& key, const toml::node& node, int depth) {
  TomlEntry entry;
  entry.key = key;
  entry.line = static_cast<int>(node.source().begin.line);
  entry.is_list = node.is_array();
  if (node.is_array_of_tables()) {
    for (const toml::node& item : *node.as_array())
      entry.tables.push_back(entries_of(*item.as_table(), "", depth + 1));
    return entry;
  }
  entry.naming_line([&] {
    if (entry.is_list) {
      for (const toml::node& item : *node.as_array())
        entry.values.push_back(scalar_text(item, key));
    } else {
      entry.values.push_back(scalar_text(node, key));
    }
  });
  return entry;
}

std::vector<TomlEntry> entries_of(const toml::table& table, const std::string& prefix, int depth) {
  constexpr int kDeepest = 8;
  if (depth > kDeepest) {
    throw InputError("line {}: tables are nested more than {} deep", table.source().begin.line,
                     kDeepest);
  }
  std::vector<TomlEntry> entries;
  for (const auto& [name, node] : table) {
    const std::string key = prefix + lower_case(name.str());
    if (const toml::table* inner = node.as_table()) {
      std::ranges::move(entries_of(*inner, key + ".", depth + 1), std::back_inserter(entries));
    } else {
      entries.push_back(entry_of(key, node, depth));
    }
  }
  std::ranges::stable_sort(entries, {}, &TomlEntry::line);
  std::set<std::string_view> seen;
  for (const TomlEntry& entry : entries) {
    if (!seen.insert(entry.key).second)
      throw InputError("line {}: {} is set twice", entry.line, excerpt(entry.key));
  }
  return entries;
}

}  // namespace

const std::string& TomlEntry::value() const {
  if (is_list) throw not_a_value(key);
  return values.front();
}

std::vector<TomlEntry> read_toml_entries(std::string_view text) {
  return entries_of(parse_toml(text), "", 0);
}

}  // namespace tablut
