#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>

#include "core/base/warn.h"
#include "tools/records/record.h"

namespace tablut {

struct FoundGame {
  RecordedGame record;  ///< Checked, and so with its rules.
  std::string place;    ///< Its file, and its number if the file has several.
};

/// Gives the rules to read a game under, from those that it states.
using RulesChoice = std::function<Rules(const std::optional<Rules>& stated)>;

/// Hands over every game of these files, folders, runs and studies, in the order of their names,
/// for as long as `take` returns true.
///
/// A bad game, or a file in a folder that holds none, is passed over with a warning. Throws
/// InputError if a path cannot be read, or if there is no game at all.
void read_games(std::span<const std::filesystem::path> paths, const RulesChoice& choose_rules,
                const Warn& warn, const std::function<bool(FoundGame)>& take);

}  // namespace tablut
