#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/json.h"
#include "tools/analysis/review.h"
#include "tools/records/record.h"

namespace tablut {

/// An entry of the library, as far as anything but the page needs it. `page/types.js` has the
/// whole.
struct KeptGame {
  RecordedGame record;  ///< It has been checked.
  /// Its main line is a game that somebody played, and not one that was only looked at.
  bool was_played = false;
  /// How many games that are just the same came before it in its file.
  int repeat = 0;
  std::optional<Review> review = std::nullopt;  ///< Of the main line, or the start of it.
  bool is_in_progress = false;
  bool is_diagram = false;
  /// A digest of each comment, each move of a variation, and the review, in rising order.
  std::vector<std::uint64_t> notes{};  // NOLINT(*-redundant-member-init): so it may be left out.
};

/// From a file. It was played if it has a result or names a player.
KeptGame kept_game(RecordedGame record);

/// From an entry that is `upgraded`. Its record has only the moves that were played.
KeptGame kept_game_in(const nlohmann::json& entry);

/// The entry that the page is given for it.
Json kept_json(const KeptGame& game);

/// An entry of version 1 does not say what was `played`. This works that out.
nlohmann::json upgraded(nlohmann::json entry);

/// The same for a game and its copies, whatever has been added to them.
std::string origin_of(const KeptGame& game);

}  // namespace tablut
