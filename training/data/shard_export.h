#pragma once

#include <filesystem>
#include <vector>

namespace tablut {

/// Writes a new file, with a move list on each line.
void export_games(const std::vector<std::filesystem::path>& shards,
                  const std::filesystem::path& target);

}  // namespace tablut
