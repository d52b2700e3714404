#include "tools/engine/collection/game_set.h"

#include <algorithm>

namespace tablut {

void GameSet::add(const RecordedGame& record, std::string place) {
  const Rules& rules = record.rules.value();
  auto set = std::ranges::find_if(sets_, [&](const auto& one) { return one.first == rules; });
  if (set == sets_.end()) set = sets_.insert(set, {rules, {}});
  std::vector<Move> moves;
  moves.reserve(record.moves.size());
  for (const RecordedMove& recorded : record.moves) moves.push_back(recorded.move);
  const bool cut_off =
      (record.reason == StatedReason::kPlyLimit && record.result != Result::kBlack) ||
      (record.result == Result::kDraw && rules.max_plies > 0 &&
       std::ssize(moves) == rules.max_plies);
  set->second.push_back({.start = record.start.value_or(Position{rules.start, rules.first}),
                         .moves = std::move(moves),
                         .result = cut_off ? std::nullopt : record.result,
                         .random_plies = record.random_plies,
                         .place = std::move(place),
                         .cut_off = cut_off,
                         .is_control = record.is_control});
}

const std::vector<BareGame>& GameSet::under(const Rules& rules) const {
  static const std::vector<BareGame> none;
  const auto set = std::ranges::find_if(sets_, [&](const auto& one) { return one.first == rules; });
  return set == sets_.end() ? none : set->second;
}

std::vector<Rules> GameSet::rule_sets() const {
  std::vector<Rules> all;
  all.reserve(sets_.size());
  for (const auto& [rules, games] : sets_) all.push_back(rules);
  std::ranges::stable_sort(all, std::greater(),
                           [&](const Rules& rules) { return under(rules).size(); });
  return all;
}

std::size_t GameSet::size() const {
  std::size_t count = 0;
  for (const auto& [rules, games] : sets_) count += games.size();
  return count;
}

}  // namespace tablut
