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

/// Games, apart by their rules.
class GameSet {
 public:
  /// The record must have been checked.
  void add(const RecordedGame& record, std::string place);

  [[nodiscard]] const std::vector<BareGame>& under(const Rules& rules) const;
  /// The rules of its games, those with the most first.
  [[nodiscard]] std::vector<Rules> rule_sets() const;
  [[nodiscard]] std::size_t size() const;

 private:
  std::vector<std::pair<Rules, std::vector<BareGame>>> sets_;
};

}  // namespace tablut
