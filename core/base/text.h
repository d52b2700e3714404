#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tablut {

/// What a person saved, as UTF-8 with no byte-order mark. It may be UTF-8, or else Latin-1 as
/// Windows extends it, which is PGN's own encoding. Throws InputError if it is neither.
std::string decoded(std::string_view bytes);

/// The same for a file. Refuses one that is larger than `max_bytes`.
std::string read_text_file(const std::filesystem::path& path, std::size_t max_bytes);

/// The pieces of `text` between any of the `separators`, empty ones left out.
std::vector<std::string_view> split(std::string_view text, std::string_view separators = " \t\r\n");

/// Every line of `text`, blank ones too. A line ends in LF, CRLF or CR.
std::vector<std::string_view> lines_of(std::string_view text);

/// How many lines end within `text`.
std::size_t line_breaks(std::string_view text);

/// The stretch of a text from the start of its piece `first` to the end of its piece `last`.
inline std::string_view from_to(std::string_view first, std::string_view last) {
  return {first.begin(), last.end()};
}

inline bool contains(std::string_view text, std::string_view piece) {
  return text.find(piece) != std::string_view::npos;
}

/// Whether `text` has some of the `letters`, and nothing else.
inline bool is_made_of(std::string_view text, std::string_view letters) {
  return !text.empty() && text.find_first_not_of(letters) == std::string_view::npos;
}

inline constexpr std::string_view kDigits = "0123456789";

std::string_view trimmed(std::string_view text);
std::string lower_case(std::string_view text);

/// Users' text as it may stand in a one-line message: in quotes, escaped, and cut if long.
std::string excerpt(std::string_view text);

/// " (did you mean 'x'?)" if one of `known` is spelt nearly as `word` is, else nothing.
std::string suggestion(std::string_view word, std::span<const std::string> known);

}  // namespace tablut
