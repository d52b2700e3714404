#include "tools/experiments/balance/study.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/variant.h"
#include "tools/experiments/balance/study_file.h"

namespace tablut {
namespace {

/// A variant, and the values that tell it from the rest of its grid.
struct GridPoint {
  Rules rules;
  std::vector<std::string> choices;
};

std::vector<GridPoint> multiply(const std::vector<GridPoint>& grid, const TomlEntry& entry,
                                const std::filesystem::path& folder) {
  if (entry.values.empty()) throw InputError("{} has no value", excerpt(entry.key));
  if (grid.size() * entry.values.size() > kMostVariants)
    throw InputError("a grid may have {} variants at most", kMostVariants);
  std::vector<GridPoint> product;
  for (const GridPoint& point : grid) {
    for (const std::string& value : entry.values) {
      GridPoint& next = product.emplace_back(point);
      if (entry.key == "rules") {
        next.rules = load_rules(preset_or_path("rules", value, folder));
      } else {
        settings_of(next.rules).set(entry.key, value);
      }
      if (entry.values.size() > 1) next.choices.push_back(entry.key + "=" + value);
    }
  }
  return product;
}

std::vector<NamedRules> variants_in(std::vector<TomlEntry> table,
                                    const std::filesystem::path& folder) {
  std::string name;
  if (const auto entry = take_out(table, "name"))
    entry->naming_line([&] { name = checked_name(entry->value()); });
  std::ranges::stable_partition(table, [](const TomlEntry& entry) { return entry.key == "rules"; });
  std::vector<GridPoint> grid(1);
  for (const TomlEntry& entry : table)
    entry.naming_line([&] { grid = multiply(grid, entry, folder); });

  std::vector<NamedRules> variants;
  for (const auto& [rules, choices] : grid) {
    const std::string suffix = choices.empty() ? "" : fmt::format(", {}", fmt::join(choices, ", "));
    variants.push_back({name.empty() ? describe(rules) : name + suffix, Variant(rules).rules()});
  }
  return variants;
}

/// Grids overlap as a matter of course, so rules that come again are passed over. A name that is
/// lost in that way gets a note.
void add_variant(Study& study, NamedRules variant) {
  std::vector<NamedRules>& variants = study.variants;
  if (const auto same = std::ranges::find(variants, variant.rules, &NamedRules::rules);
      same != variants.end()) {
    if (variant.name != same->name && variant.name != describe(variant.rules)) {
      study.notes.push_back(
          fmt::format("“{}” has the same rules as “{}”, and is measured under that name.",
                      variant.name, same->name));
    }
    return;
  }
  if (std::ranges::count(variants, variant.name, &NamedRules::name) > 0)
    throw InputError("two variants are named {}", excerpt(variant.name));
  if (variants.size() == kMostVariants)
    throw InputError("a study may have {} variants at most", kMostVariants);
  variants.push_back(std::move(variant));
}

}  // namespace

RunConfig Study::run_config(const Rules& rules, int seed) const {
  RunConfig config = training;
  config.rules = rules;
  config.seed = seed;
  return config;
}

std::optional<std::int64_t> Study::budget_after(std::int64_t positions) const {
  if (positions == 0 || 2 * positions > max_positions) return std::nullopt;
  return 2 * positions;
}

Study load_study(const std::string& name_or_path, std::span<const std::string> assignments,
                 std::string_view usual_family) {
  Study study;
  const std::filesystem::path folder = std::filesystem::path(name_or_path).parent_path();
  const auto take_variants = [&](const std::optional<TomlEntry>& variants) {
    if (!variants || variants->tables.empty()) throw InputError("it has no [[variant]]");
    int number = 0;
    for (const std::vector<TomlEntry>& table : variants->tables) {
      naming_source(fmt::format("variant {}", ++number), [&] {
        for (NamedRules& one : variants_in(table, folder)) add_variant(study, std::move(one));
      });
    }
  };
  read_study_file(study, {.presets = "studies",
                          .name_or_path = name_or_path,
                          .assignments = assignments,
                          .usual_family = usual_family,
                          .declare = nullptr,
                          .take_variants = take_variants});
  return study;
}

}  // namespace tablut
