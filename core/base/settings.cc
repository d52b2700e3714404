#include "core/base/settings.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cstdint>

#include "core/base/error.h"
#include "core/base/number.h"
#include "core/base/text.h"
#include "core/base/toml_entries.h"

namespace tablut {
namespace {

std::string with_range(std::string_view help, const auto& range) {
  return fmt::format("{} ({} to {})", help, range.first, range.second);
}

}  // namespace

void Settings::section(std::string_view name) { prefix_ = fmt::format("{}.", name); }

void Settings::add(Key key) {
  key.name.insert(0, prefix_);
  keys_.push_back(std::move(key));
}

std::size_t Settings::find(const std::vector<std::string>& names, std::string_view word) {
  const auto found = std::ranges::find(names, lower_case(word));
  if (found == names.end()) {
    throw InputError("{} is not one of {}", excerpt(word), fmt::join(names, ", "));
  }
  return static_cast<std::size_t>(found - names.begin());
}

void Settings::flag(std::string_view key, bool& field, std::string_view help) {
  add({.name = std::string(key),
       .get = [&field] { return fmt::to_string(field); },
       .set = [&field](std::string_view word) { field = find({"true", "false"}, word) == 0; },
       .help = std::string(help)});
}

template <typename Number>
void Settings::number(std::string_view key, Number& field, std::pair<Number, Number> range,
                      std::string_view help) {
  const auto set = [&field, range](std::string_view word) {
    field = parse_number(word, range.first, range.second);
  };
  add({.name = std::string(key),
       .get = [&field] { return fmt::to_string(field); },
       .set = set,
       .help = with_range(help, range)});
}

template void Settings::number(std::string_view, int&, std::pair<int, int>, std::string_view);
template void Settings::number(std::string_view, std::int64_t&,
                               std::pair<std::int64_t, std::int64_t>, std::string_view);
template void Settings::number(std::string_view, double&, std::pair<double, double>,
                               std::string_view);

void Settings::whole_number(std::string_view key, Getter get, std::function<void(int)> set,
                            std::pair<int, int> range, std::string_view help) {
  add({.name = std::string(key),
       .get = std::move(get),
       .set = [set = std::move(set), range](
                  std::string_view word) { set(parse_number(word, range.first, range.second)); },
       .help = with_range(help, range)});
}

void Settings::text(std::string_view key, Getter get, Setter set, std::string_view help) {
  add({.name = std::string(key),
       .get = std::move(get),
       .set = std::move(set),
       .help = std::string(help),
       .quoted = true});
}

void Settings::set(std::string_view key, std::string_view value) const {
  const std::string name = lower_case(key);
  const auto found = std::ranges::find(keys_, name, &Key::name);
  if (found != keys_.end()) {
    naming_source(name, [&] { found->set(value); });
    return;
  }
  for (const Key& known : keys_) {
    if (known.name.ends_with("." + name)) {
      throw InputError("unknown key {} (did you mean '{}'?)", excerpt(key), known.name);
    }
  }
  throw InputError("unknown key {}{}", excerpt(key), suggestion(name, names()));
}

void Settings::assign(std::string_view assignment) const {
  const std::size_t equals = assignment.find('=');
  if (equals == std::string_view::npos)
    throw InputError("{} is not KEY=VALUE", excerpt(assignment));
  std::string_view value = trimmed(assignment.substr(equals + 1));
  if (value.size() >= 2 && value.starts_with('"') && value.ends_with('"')) {
    value = value.substr(1, value.size() - 2);
  }
  set(trimmed(assignment.substr(0, equals)), value);
}

void Settings::read_toml(std::string_view toml) const {
  for (const TomlEntry& entry : read_toml_entries(toml)) {
    entry.naming_line([&] { set(entry.key, entry.value()); });
  }
}

std::vector<std::string> Settings::names() const {
  std::vector<std::string> names(keys_.size());
  std::ranges::transform(keys_, names.begin(), &Key::name);
  return names;
}

std::vector<std::pair<std::string, std::string>> Settings::values() const {
  std::vector<std::pair<std::string, std::string>> values;
  for (const Key& key : keys_) {
    if (key.get) values.emplace_back(key.name, key.get());
  }
  return values;
}

std::string Settings::to_toml(bool with_help) const {
  std::string toml;
  std::string_view table;
  for (const Key& key : keys_) {
    if (!key.get) continue;
    const std::vector<std::string_view> path = split(key.name, ".");
    if (path.size() > 1 && path.front() != table) {
      table = path.front();
      toml += fmt::format("\n[{}]\n", table);
    }
    if (with_help) toml += fmt::format("# {}\n", key.help);
    toml += fmt::format("{} = {}\n", path.back(),
                        key.quoted ? fmt::format("{:?}", key.get()) : key.get());
  }
  return toml;
}

}  // namespace tablut
