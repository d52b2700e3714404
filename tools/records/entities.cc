#include "tools/records/entities.h"

#include <fmt/format.h>

#include <optional>

#include "core/base/text.h"

namespace tablut {
namespace {

std::string entity_of(char letter) { return fmt::format("&#{};", int{letter}); }

/// The letter whose entity `text` begins with.
std::optional<char> entity_at(std::string_view text) {
  if (!text.starts_with("&#")) return std::nullopt;
  for (const char letter : std::string_view("[]{}|&")) {
    if (text.starts_with(entity_of(letter))) return letter;
  }
  return std::nullopt;
}

}  // namespace

std::string with_entities(std::string_view text, std::string_view letters) {
  std::string written;
  for (; !text.empty(); text.remove_prefix(1)) {
    if (contains(letters, text.substr(0, 1)) || entity_at(text)) {
      written += entity_of(text.front());
    } else {
      written += text.front();
    }
  }
  return written;
}

std::string without_entities(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const std::optional<char> letter = entity_at(text);
    plain += letter.value_or(text.front());
    text.remove_prefix(letter ? entity_of(*letter).size() : 1);
  }
  return plain;
}

}  // namespace tablut
