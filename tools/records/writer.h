#pragma once

#include <array>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "core/base/warn.h"
#include "tools/records/record.h"

namespace tablut {

struct GameWriter {
  std::string_view name;
  /// Throws InputError if a move is illegal.
  std::string (*write)(const RecordedGame& record, const Variant& variant);
  /// Whether one file can hold several games, with a blank line between them.
  bool holds_many;
  /// Among several, this stands before a game whose rules are assumed.
  std::string_view no_rules;
};

/// `moves`, `otg` and `pgn`.
extern const std::array<GameWriter, 3> kGameWriters;

/// The writer whose name is the extension of `path`, or else the one called `fallback`.
const GameWriter& writer_for(const std::filesystem::path& path, std::string_view fallback);

/// One file's text for records that have been checked, of which there must be some. Throws
/// InputError if the format cannot hold them all.
std::string games_text(const GameWriter& writer, std::span<const RecordedGame> records,
                       const Warn& warn);

}  // namespace tablut
