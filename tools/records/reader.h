#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string_view>

#include "tools/records/record.h"

// Reads the formats of `docs/game-files.md`, telling them apart by their content. Whatever is
// wrong throws InputError, but it is `replay` that judges the moves.
namespace tablut {

inline constexpr std::size_t kMaxRecordBytes = 4 << 20;

/// A move list, a position, an OpenTafl record or a Bologna log. No file is opened.
RecordedGame parse_record(std::string_view text);

/// The same from a file, which may also be a shard. `game` counts from 1, and chooses among the
/// games of a shard, or of a file that has a move list on each line.
RecordedGame read_record(const std::filesystem::path& path, std::optional<int> game = std::nullopt);

}  // namespace tablut
