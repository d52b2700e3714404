#include "tools/experiments/fair/selection.h"

#include <algorithm>
#include <functional>
#include <numeric>

namespace tablut {
namespace {

std::size_t most_survivors(std::size_t candidates, std::size_t finalists) {
  return std::max(finalists, (candidates + 2) / 3);
}

void sort_by_merit(std::vector<Placing>& placings) {
  std::ranges::stable_sort(placings, std::greater(),
                           [](const Placing& one) { return one.merit.value; });
}

std::vector<std::size_t> survivors_of(std::span<const Placing> round, std::size_t finalists) {
  // A round's intervals leave out the luck of training, and what more of it would change.
  constexpr double kAllowance = 0.1;
  const double bar = round.front().merit.interval[0] - kAllowance;
  std::vector<std::size_t> survivors;
  for (const auto& [candidate, merit] : round.first(most_survivors(round.size(), finalists))) {
    if (survivors.size() < finalists || merit.interval[1] >= bar) survivors.push_back(candidate);
  }
  return survivors;
}

}  // namespace

std::vector<std::size_t> round_sizes(std::size_t candidates, std::size_t finalists) {
  std::vector<std::size_t> sizes;
  for (; candidates > finalists; candidates = most_survivors(candidates, finalists))
    sizes.push_back(candidates);
  return sizes;
}

Selection select_fairest(std::size_t candidates, std::size_t finalists, const Screen& screen,
                         const MeasureAfresh& measure_afresh) {
  Selection selection;
  std::vector<std::size_t> left(candidates);
  std::iota(left.begin(), left.end(), 0);
  for (int number = 0; left.size() > finalists; ++number) {
    std::vector<Placing>& round = selection.rounds.emplace_back();
    for (const std::size_t candidate : left)
      round.push_back({candidate, screen(candidate, number)});
    sort_by_merit(round);
    left = survivors_of(round, finalists);
  }
  if (std::ranges::count(left, 0) == 0) left.push_back(0);
  const std::vector<Merit> merits = measure_afresh(left);
  for (std::size_t i = 0; i < left.size(); ++i) selection.finals.push_back({left[i], merits[i]});
  sort_by_merit(selection.finals);
  return selection;
}

}  // namespace tablut
