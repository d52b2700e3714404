#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "tools/records/record.h"

namespace tablut {

/// A game's main line, in little memory.
struct BareGame {
  Position start;
  std::vector<Move> moves;
  std::optional<Result> result;
  int random_plies = 0;
  std::string place;
  bool cut_off = false;  ///< By a cap on its plies, and so without a result.
  bool is_control = false;
};

/// The record must have been checked.
BareGame bare_game(const RecordedGame& record, std::string place);

/// Games, apart by their rules.
class GameSet {
 public:
  void add(const Rules& rules, BareGame game);
  void add(const RecordedGame& record, std::string place) {
    add(record.rules.value(), bare_game(record, std::move(place)));
  }

  [[nodiscard]] const std::vector<BareGame>& under(const Rules& rules) const;
  /// The rules of its games, those with the most first.
  [[nodiscard]] std::vector<Rules> rule_sets() const;
  [[nodiscard]] std::size_t size() const;

 private:
  std::vector<std::pair<Rules, std::vector<BareGame>>> sets_;
};

}  // namespace tablut
