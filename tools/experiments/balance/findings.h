#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "mcts/proof.h"
#include "tools/experiments/balance/cell.h"
#include "tools/experiments/balance/study.h"

namespace tablut {

/// A trend still moves if its last step, or its last two in one direction, exceed this.
inline constexpr double kSettledStep = 0.05;

/// One variant's cells, and what they say together.
struct Findings : NamedRules {
  /// In the order of their purposes.
  std::vector<Cell> cells;
  int middle_visits = 0;
  // NOLINTBEGIN(*-redundant-member-init): the braces let them be left out.
  /// The folders of its networks, if it has its own, and the networks that they began from.
  std::vector<std::string> runs{};
  std::set<std::string> began_from{};
  // NOLINTEND(*-redundant-member-init)
  /// What each was trained for, if the budget is in positions.
  std::int64_t positions = 0;
  /// The other rules that its network was trained for, if it does not know these.
  std::string borrowed_from{};  // NOLINT(*-redundant-member-init)
  /// A book's, of the first position.
  std::optional<Proof> proof = std::nullopt;
  /// As `winning_plans` and `handicaps_json` give them.
  Json plans = Json::array();
  Json handicaps = Json::array();

  /// The finished networks at their most visits, and at the middle ones.
  [[nodiscard]] const Cell& headline() const;
  [[nodiscard]] const Cell& level() const;

  /// The cells of that purpose. Those of training and of odds include the level one.
  [[nodiscard]] std::vector<const Cell*> trend(Purpose purpose) const;
  /// Nothing if the trend has no step, or if the games could hide one of three times the size.
  [[nodiscard]] std::optional<bool> settled(Purpose purpose) const;

  /// Its entry in a report's `variants`, but for people's score and the sentences.
  [[nodiscard]] Json json(int sampled_plies) const;
};

}  // namespace tablut
