#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/toml_entries.h"
#include "tools/experiments/balance/study.h"

// What the files of a study and of a search for fair rules have in common: all but the variants.
namespace tablut {

struct StudyFile {
  /// The folder of `configs/` that has the built-in ones.
  std::string_view presets;
  std::string name_or_path;
  /// Each `key=value` holds over the file.
  std::span<const std::string> assignments;
  std::string_view usual_family;
  /// Declares any further keys. A list reaches them with commas between its values.
  std::function<void(Settings&)> declare;
  /// Is given the file's `[[variant]]` tables, if it has any.
  std::function<void(const std::optional<TomlEntry>&)> take_variants;
};

/// Keys that it leaves out keep their values, but for the training's. Throws InputError.
void read_study_file(Study& study, const StudyFile& file);

/// Throws InputError unless it is one short line.
std::string checked_name(std::string_view text);

/// A preset of that kind, or else a file, which is looked for in `folder` first.
std::string preset_or_path(std::string_view kind, const std::string& name,
                           const std::filesystem::path& folder);

/// Removes the entry of that key, and returns it.
std::optional<TomlEntry> take_out(std::vector<TomlEntry>& entries, std::string_view key);

}  // namespace tablut
