#include "tools/engine/collection/game_set.h"

#include <algorithm>

namespace tablut {

BareGame bare_game(const RecordedGame& record, std::string place) {
  const Rules& rules = record.rules.value();
  const bool cut_off =
      (record.reason == StatedReason::kPlyLimit && record.result != Result::kBlack) ||
      (record.result == Result::kDraw && rules.max_plies > 0 &&
       std::ssize(record.moves) == rules.max_plies);
  return {.start = record.start.value_or(Position{rules.start, rules.first}),
          .moves = moves_of(record.moves),
          .result = cut_off ? std::nullopt : record.result,
          .random_plies = std::max(record.random_plies, inherited_plies(record)),
          .place = std::move(place),
          .cut_off = cut_off,
          .is_control = record.is_control};
}

void GameSet::add(const Rules& rules, BareGame game) {
  auto set = std::ranges::find_if(sets_, [&](const auto& one) { return one.first == rules; });
  if (set == sets_.end()) set = sets_.insert(set, {rules, {}});
  set->second.push_back(std::move(game));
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
