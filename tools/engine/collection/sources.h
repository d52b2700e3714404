#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "core/base/warn.h"
#include "tools/records/reader.h"
#include "tools/records/rules_choice.h"

namespace tablut {

struct FoundGame {
  RecordedGame record;  ///< Checked, and so with its rules.
  std::string place;    ///< Its file, and its number if the file has several.
};

/// Hands over every game of these files, folders, runs and studies, in the order of their names,
/// for as long as `take` returns true.
///
/// A bad game, or a file in a folder that holds none, is passed over with a warning. So is one
/// whose rules are undecided, if others name theirs. If none does, it throws UndecidedRules, since
/// the rest would be no fair sample. Throws InputError if a path cannot be read, or if there is no
/// game.
void read_games(std::span<const std::filesystem::path> paths, const RulesChoice& choice,
                const Warn& warn, const std::function<bool(FoundGame)>& take);

/// The same for one file, in which a position with no moves counts as a game.
std::vector<RecordedGame> good_games_of(const GameFile& file, const RulesChoice& choice,
                                        const Warn& warn);

}  // namespace tablut
