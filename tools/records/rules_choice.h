#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.h"
#include "tools/records/record.h"

namespace tablut {

/// A game names no rules, and is not the same game under all that it fits.
class UndecidedRules : public InputError {
 public:
  UndecidedRules(std::string_view place, const std::vector<std::string>& candidates);
};

/// Decides which rules each game is read under.
///
/// A game that has none from its file or from here is played under `usual` and every preset. Of
/// those under which it is legal, its capture marks and its result choose as far as they can. The
/// ones that are left must agree on every position and on the result.
struct RulesChoice {
  // NOLINTBEGIN(*-redundant-member-init): the braces let any be left out.
  std::optional<Rules> given{};    ///< For every game, whatever it names.
  std::optional<Rules> unnamed{};  ///< For those that name none.
  /// Each as `rules.KEY=VALUE`. With any of these, a game that names no rules is under `usual`.
  std::vector<std::string> changes{};
  Rules usual{};  ///< Preferred where the choice makes no difference to the game.
  // NOLINTEND(*-redundant-member-init)

  [[nodiscard]] Rules changed(Rules rules) const;
  /// For moves and positions that come from no file.
  [[nodiscard]] Rules by_default() const {
    return changed(given.value_or(unnamed.value_or(usual)));
  }

  /// The names of the rules that the user must choose among, or none if there is no need.
  [[nodiscard]] std::vector<std::string> open_choices(const RecordedGame& record) const;

  /// The record, `checked` under its rules. Throws UndecidedRules or another InputError, whose
  /// message begins with `place` if there is one.
  [[nodiscard]] RecordedGame applied_to(RecordedGame record, std::string_view place = "") const;
};

}  // namespace tablut
