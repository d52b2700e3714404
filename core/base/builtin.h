#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tablut {

/// A file that CMake's `tablut_embed` has compiled into the programs.
struct BuiltinFile {
  std::string_view folder;
  std::string_view name;       ///< Without its extension.
  std::string_view text;       ///< Its bytes, whatever they are.
  std::string_view extension;  ///< With the dot.
};

/// The files of `configs/`.
std::span<const BuiltinFile> builtin_files();

std::vector<std::string> builtin_names(std::string_view folder);
std::optional<std::string_view> builtin_text(std::string_view folder, std::string_view name);

/// The text of the preset of that name in `folder`, or else of the file at that path.
std::string preset_or_file(std::string_view folder, const std::string& name_or_path);

}  // namespace tablut
