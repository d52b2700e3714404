#include "tools/solver/plans.h"

#include <algorithm>
#include <utility>

namespace tablut {
namespace {

// With the allocator's share, and the buckets at the moment when they double.
constexpr std::size_t kBytesPerPlan = 160;
constexpr std::size_t kBytesPerPosition = 72;

/// A search sees a win this near wherever it meets it, so there is no need to look it up.
constexpr int kObviousPlies = 2;

StepId commonest_step(std::vector<Branch> branches) {
  std::ranges::sort(branches, {}, &Branch::next);
  std::pair<std::size_t, StepId> best{1, kLastStep};
  for (auto first = branches.begin(); first != branches.end();) {
    const auto run = std::ranges::equal_range(branches, first->next, {}, &Branch::next);
    if (run.size() > best.first) best = {run.size(), first->next};
    first = run.end();
  }
  return best.second;
}

}  // namespace

std::size_t Plans::PlanHash::operator()(const Plan& plan) const {
  std::uint64_t hash = mix(plan.otherwise, plan.plies);
  for (const auto& [move, next] : plan.branches) {
    hash = mix(hash, std::uint64_t{next} << 16 | move.from() << 8 | move.to());
  }
  return hash;
}

Plans::Plans(Budget& budget) : budget_(budget) {
  for (const int plies : {0, 1}) {
    for (const bool by_repetition : {false, true}) {
      const auto entry = ids_.emplace(Plan{{}, plies, by_repetition}, ending(plies, by_repetition));
      plans_.push_back(&entry.first->first);
    }
  }
}

StepId Plans::attack(Move move, StepId next) {
  const Plan& rest = (*this)[next];
  return add({{.branches = {{move, next}}}, rest.plies + 1, rest.by_repetition});
}

StepId Plans::defence(std::vector<Branch> answers, bool partial) {
  Plan plan{{}, partial ? 2 : 1, false};
  for (const Branch& answer : answers) {
    plan.plies = std::max(plan.plies, (*this)[answer.next].plies + 1);
    plan.by_repetition = plan.by_repetition || (*this)[answer.next].by_repetition;
  }
  std::erase_if(answers, [&](const Branch& answer) { return (*this)[answer.next].plies <= 1; });
  plan.otherwise = commonest_step(answers);
  std::erase_if(answers, [&](const Branch& answer) { return answer.next == plan.otherwise; });
  std::ranges::sort(answers, {}, &Branch::move);
  plan.branches.assign(answers.begin(), answers.end());
  return add(std::move(plan));
}

Found Plans::find(const Position& position, int plies) const {
  if (plies <= kObviousPlies) return std::nullopt;
  const auto known = won_.find(PositionKey::of(position));
  if (known == won_.end() || (*this)[known->second].plies > plies) return std::nullopt;
  return known->second;
}

StepId Plans::settle(const Position& position, StepId plan) {
  const int plies = (*this)[plan].plies;
  if (const Found known = find(position, plies)) return *known;
  if (plies > kObviousPlies && !(*this)[plan].by_repetition) {
    if (won_.insert_or_assign(PositionKey::of(position), plan).second) {
      budget_.claim(kBytesPerPosition);
    }
  }
  return plan;
}

std::vector<Step> Plans::steps_from(StepId first) const {
  std::vector<StepId> order{first};
  std::unordered_map<StepId, StepId> numbers;
  const auto number_of = [&](StepId id) {
    if (static_cast<const Step&>((*this)[id]) == Step()) return kLastStep;
    const auto [entry, is_new] = numbers.try_emplace(id, order.size() + 1);
    if (is_new) order.push_back(id);
    return entry->second;
  };
  std::vector<Step> steps(1);
  while (steps.size() <= order.size()) {
    Step& step = steps.emplace_back(static_cast<const Step&>((*this)[order[steps.size() - 1]]));
    for (Branch& branch : step.branches) branch.next = number_of(branch.next);
    step.otherwise = number_of(step.otherwise);
  }
  return steps;
}

StepId Plans::add(Plan plan) {
  if (const auto known = ids_.find(plan); known != ids_.end()) return known->second;
  budget_.claim(kBytesPerPlan + plan.branches.size() * sizeof(Branch));
  const auto entry = ids_.emplace(std::move(plan), plans_.size()).first;
  plans_.push_back(&entry->first);
  return entry->second;
}

}  // namespace tablut
