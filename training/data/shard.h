#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

#include "core/rules.h"
#include "models/store/hdf5_file.h"
#include "training/data/shard_game.h"
#include "training/data/shard_size.h"

// Self-play games in HDF5, laid out as `docs/formats.md` says.
namespace tablut {

inline constexpr FileFormat kShardFormat{.name = "tablut-shard", .version = 2};

/// No shard holds more plies than this, openings included.
inline constexpr std::int64_t kMaxShardPlies = 1 << 20;

/// A policy share is stored as a whole number of these parts.
inline constexpr float kShareParts = 65535;

struct Shard {
  Rules rules;  ///< Its run's own. With a mixture, games may have others.
  std::vector<ShardGame> games;
};

void write_shard(const std::filesystem::path& path, const Shard& shard);

/// Replays every game, so that what it returns is legal. Throws InputError.
/// If its run plays `only` one rule set, the shard must have no other.
Shard read_shard(const std::filesystem::path& path, const std::optional<Rules>& only = {});
/// The same in two parts. This is all that touches HDF5, and any thread may call what it returns,
/// which replays the games.
std::function<Shard()> load_shard(const std::filesystem::path& path,
                                  const std::optional<Rules>& only);

/// Reads the attributes alone.
ShardSize read_shard_size(const std::filesystem::path& path);

}  // namespace tablut
