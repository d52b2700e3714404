#include "tools/experiments/balance/study_file.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/base/builtin.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "training/config/run_setup.h"

namespace tablut {
namespace {

namespace fs = std::filesystem;

StartingPoint starting_point(std::string_view text, const fs::path& folder) {
  const std::string word = lower_case(text);
  if (word == StartingPoint::kNothing || word == StartingPoint::kShipped)
    return {.name = word, .model = ""};
  const std::string name = checked_name(text);
  StartingPoint start{.name = name, .model = preset_or_path("rules", name, folder)};
  if (std::error_code ignored; !fs::exists(start.model, ignored) && !shipped_as(word)) {
    throw InputError("{} is none of nothing, shipped, a checkpoint, a run or a shipped network",
                     excerpt(text));
  }
  return start;
}

/// The study's own, and beside them a training config's.
void declare_study_keys(Settings& settings, Study& study, RunRequest& training,
                        const fs::path& folder) {
  settings.text(
      "title", nullptr, [&study](std::string_view text) { study.title = checked_name(text); },
      "The report's heading.");
  settings.number("seeds", study.seeds, {1, 100}, "Networks for each variant.");
  settings.text(
      "from", nullptr,
      [&study, folder](std::string_view text) { study.from = starting_point(text, folder); },
      "What they begin from: nothing, shipped, or a model.");
  constexpr std::pair<std::int64_t, std::int64_t> kBudgets{0, std::int64_t{1} << 50};
  settings.number("max_positions", study.max_positions, kBudgets,
                  "The budget is doubled, within this, until the trend over training settles.");
  settings.number("challenger_positions", study.challenger_positions, kBudgets,
                  "Unless 0, a challenger for the losing side is trained for so many.");
  for (const std::string& key : settings_of(study.training).names()) {
    if (key == "seed" || key == "selfplay.side" || key.starts_with("rules") ||
        key.starts_with("rating."))
      continue;
    const auto set = [&study, &training, key](std::string_view text) {
      try {
        settings_of(study.training).set(key, text);
        training.assignments.push_back(fmt::format("{}={}", key, text));
      } catch (const InputError& error) {
        // The outer settings name the key again.
        throw InputError("{}", std::string_view(error.what()).substr(key.size() + 2));
      }
    };
    settings.text(key, nullptr, set, "");
  }
}

void check_budgets(const Study& study) {
  if (study.measure.games < study.seeds) {
    throw InputError("measure.games is {}, too few for {} seeds to have one each",
                     study.measure.games, study.seeds);
  }
  if (study.max_positions > 0 && study.training.positions == 0)
    throw InputError("max_positions needs a budget in positions, not in minutes");
  if (study.max_positions > 0 && study.max_positions < study.training.positions) {
    throw InputError("max_positions is {}, less than the {} positions", study.max_positions,
                     study.training.positions);
  }
  if (study.training.self_play.side != SelfPlayOptions::Sides::kBoth)
    throw InputError("selfplay.side must be both, or the networks would favour the other");
}

}  // namespace

std::string checked_name(std::string_view text) {
  constexpr std::size_t kLongest = 200;
  const bool has_control = std::ranges::any_of(text, [](unsigned char c) { return c < ' '; });
  if (trimmed(text).empty() || text.size() > kLongest || has_control)
    throw InputError("a name must be one line of 1 to {} bytes", kLongest);
  return std::string(trimmed(text));
}

std::string preset_or_path(std::string_view kind, const std::string& name, const fs::path& folder) {
  return builtin_text(kind, lower_case(name)) || !fs::exists(folder / name)
             ? name
             : (folder / name).string();
}

std::optional<TomlEntry> take_out(std::vector<TomlEntry>& entries, std::string_view key) {
  const auto found = std::ranges::find(entries, key, &TomlEntry::key);
  if (found == entries.end()) return std::nullopt;
  TomlEntry entry = std::move(*found);
  entries.erase(found);
  return entry;
}

void read_study_file(Study& study, const StudyFile& file) {
  const std::string text = preset_or_file(file.presets, file.name_or_path);
  const fs::path folder = fs::path(file.name_or_path).parent_path();
  RunRequest training;
  training.usual_family = file.usual_family;
  Settings settings;
  declare_study_keys(settings, study, training, folder);
  if (file.declare) file.declare(settings);
  settings.section("measure");
  study.measure.declare(settings);
  naming_source(file.name_or_path, [&] {
    std::vector<TomlEntry> entries = read_toml_entries(text);
    if (const auto entry = take_out(entries, "config")) {
      entry->naming_line([&] {
        training.config = preset_or_path("training", entry->value(), folder);
        study.training = resolve_config(training);
      });
    }
    const std::optional<TomlEntry> variants = take_out(entries, "variant");
    for (const TomlEntry& entry : entries) {
      entry.naming_line([&] {
        if (entry.key.starts_with("variant.") || !entry.tables.empty())
          throw InputError("each variant begins with [[variant]]");
        settings.set(entry.key, fmt::to_string(fmt::join(entry.values, ",")));
      });
    }
    file.take_variants(variants);
  });
  for (const std::string& assignment : file.assignments) settings.assign(assignment);
  study.training = resolve_config(training);
  check_budgets(study);
}

}  // namespace tablut
