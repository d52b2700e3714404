#pragma once

#include <map>
#include <optional>
#include <string>

#include "core/base/random.h"
#include "core/base/settings.h"
#include "core/rules.h"

namespace tablut {

/// Any options, with the usual layout.
Rules random_options(Random& random);

/// The rule sets that a run plays beside its own. By default there are none.
struct Mixture {
  /// By name, how often each is played. The run's own rules have the weight 1 unless they are here.
  std::map<std::string, double> presets;
  double changed_share = 0;
  double random_share = 0;
  int games_in_a_row = 32;

  void declare(Settings& settings);

  [[nodiscard]] bool has_any_rules() const { return changed_share > 0 || random_share > 0; }
  [[nodiscard]] bool has_others() const { return has_any_rules() || !presets.empty(); }
  /// Whether a run of its `own` rules plays `rules`, or rules of their kind.
  [[nodiscard]] bool covers(const Rules& own, const Rules& rules) const;

  /// The one rule set of a run, unless it has others.
  [[nodiscard]] std::optional<Rules> only(const Rules& own) const {
    return has_others() ? std::nullopt : std::optional(own);
  }

  /// A game can be played under what it gives.
  [[nodiscard]] Rules draw(const Rules& own, Random& random) const;

  bool operator==(const Mixture&) const = default;
};

/// What goes before the word "rules": "saami", or "saami and other".
std::string describe(const Rules& own, const Mixture& mixture);

}  // namespace tablut
