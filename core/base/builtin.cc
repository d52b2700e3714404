#include "core/base/builtin.h"

#include <fmt/ranges.h>

#include <filesystem>

#include "core/base/error.h"
#include "core/base/text.h"

namespace tablut {

std::vector<std::string> builtin_names(std::string_view folder) {
  std::vector<std::string> names;
  for (const BuiltinFile& file : builtin_files()) {
    if (file.folder == folder) names.emplace_back(file.name);
  }
  return names;
}

std::optional<std::string_view> builtin_text(std::string_view folder, std::string_view name) {
  for (const BuiltinFile& file : builtin_files()) {
    if (file.folder == folder && file.name == name) return file.text;
  }
  return std::nullopt;
}

std::string preset_or_file(std::string_view folder, const std::string& name_or_path) {
  if (const auto text = builtin_text(folder, lower_case(name_or_path))) return std::string(*text);
  if (std::error_code ignored; !std::filesystem::exists(name_or_path, ignored)) {
    const std::vector<std::string> names = builtin_names(folder);
    throw InputError("{} is neither a file nor a {} preset{}; the presets are {}",
                     excerpt(name_or_path), folder, suggestion(name_or_path, names),
                     fmt::join(names, ", "));
  }
  constexpr std::size_t kMaxBytes = 16 << 10;
  return read_text_file(name_or_path, kMaxBytes);
}

}  // namespace tablut
