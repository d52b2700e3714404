#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace tablut {

/// Binds keys to the fields of options structs. One declaration gives a key its parsing, range and
/// help, for TOML files and for `key=value` alike. The fields must outlive this object.
/// Keys and choices are read in any letter case. Whatever is wrong throws InputError.
class Settings {
 public:
  /// A key's value as text, and the reverse.
  using Getter = std::function<std::string()>;
  using Setter = std::function<void(std::string_view)>;

  /// The keys declared from here on belong to the TOML table `name`.
  void section(std::string_view name);

  void flag(std::string_view key, bool& field, std::string_view help);

  /// For `int`, `std::int64_t` and `double`. The range includes its ends.
  template <typename Number>
  void number(std::string_view key, Number& field, std::pair<Number, Number> range,
              std::string_view help);

  /// `names` are in the order of the enumerators.
  template <typename Enum>
  void choice(std::string_view key, Enum& field, const std::vector<std::string>& names,
              std::string_view help) {
    text(
        key, [&field, names] { return names[static_cast<std::size_t>(field)]; },
        [&field, names](std::string_view word) { field = static_cast<Enum>(find(names, word)); },
        help);
  }

  /// The same as number(), for a value that is no plain field.
  void whole_number(std::string_view key, Getter get, std::function<void(int)> set,
                    std::pair<int, int> range, std::string_view help);

  /// A key without a getter is only read, never written out.
  void text(std::string_view key, Getter get, Setter set, std::string_view help);

  void set(std::string_view key, std::string_view value) const;
  /// Takes `key=value`.
  void assign(std::string_view assignment) const;
  void read_toml(std::string_view toml) const;

  /// Every key, those that are only read too.
  [[nodiscard]] std::vector<std::string> names() const;
  /// Every key with its value, in the order declared.
  [[nodiscard]] std::vector<std::pair<std::string, std::string>> values() const;
  [[nodiscard]] std::string to_toml(bool with_help) const;

 private:
  struct Key {
    std::string name;
    Getter get;
    Setter set;
    std::string help;
    bool quoted = false;
  };

  static std::size_t find(const std::vector<std::string>& names, std::string_view word);
  void add(Key key);

  std::string prefix_;
  std::vector<Key> keys_;
};

/// The settings of one options struct, which has a `declare(Settings&)`.
template <typename Options>
Settings settings_of(Options& options) {
  Settings settings;
  options.declare(settings);
  return settings;
}

template <typename Options>
std::string to_toml(Options options) {
  return settings_of(options).to_toml(false);
}

/// Keys that `toml` leaves out keep their defaults.
template <typename Options>
Options from_toml(std::string_view toml) {
  Options options;
  settings_of(options).read_toml(toml);
  return options;
}

/// `key=value` for each key in which `options` is unlike `base`.
template <typename Options>
std::vector<std::string> differences(Options options, Options base) {
  const auto values = settings_of(options).values();
  const auto base_values = settings_of(base).values();
  std::vector<std::string> changes;
  for (const auto& value : values) {
    if (std::ranges::find(base_values, value) == base_values.end())
      changes.push_back(value.first + "=" + value.second);
  }
  return changes;
}

}  // namespace tablut
