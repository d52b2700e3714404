#include "mcts/solver/plans.h"

#include <boost/unordered/concurrent_flat_map.hpp>
#include <boost/unordered/concurrent_node_map.hpp>

#include <algorithm>
#include <functional>
#include <mutex>
#include <unordered_map>
#include <utility>

#include "mcts/solver/shelves.h"

namespace tablut {
namespace {

// With the allocator's share, and the buckets at the moment when they double.
constexpr std::size_t kBytesPerPlan = 160;
constexpr std::size_t kBytesPerPosition = 96;

/// A search sees a win this near wherever it meets it, so there is no need to look it up.
constexpr int kObviousPlies = 2;

/// The plans that `ending` names.
constexpr StepId kEndings = 4;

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

struct PlanHash {
  std::size_t operator()(const Plan& plan) const {
    std::uint64_t hash = mix(plan.otherwise, plan.plies);
    for (const auto& [move, next] : plan.branches) {
      hash = mix(hash, std::uint64_t{next} << 16 | move.from() << 8 | move.to());
    }
    return hash;
  }
};

struct Plans::Tables {
  boost::concurrent_node_map<Plan, StepId, PlanHash> ids;
  std::mutex adding;
  Shelves<const Plan*> plans;
  boost::concurrent_flat_map<PositionKey, StepId, PositionKey::Hash> won;
};

Plans::Plans(Budget& budget) : budget_(budget), tables_(std::make_unique<Tables>()) {
  for (StepId id = 0; id < kEndings; ++id) add({{}, static_cast<int>(id / 2), id % 2 == 1});
}

Plans::~Plans() = default;

const Plan& Plans::operator[](StepId id) const { return *tables_->plans[id]; }

StepId Plans::attack(Move move, StepId next) {
  const Plan& rest = (*this)[next];
  return add({{.branches = {{move, next}}}, rest.plies + 1, rest.by_history});
}

StepId Plans::defence(std::vector<Branch> answers, bool partial, bool by_history) {
  Plan plan{{}, partial ? 2 : 1, by_history};
  for (const Branch& answer : answers) {
    plan.plies = std::max(plan.plies, (*this)[answer.next].plies + 1);
    plan.by_history = plan.by_history || (*this)[answer.next].by_history;
  }
  std::erase_if(answers, [&](const Branch& answer) { return (*this)[answer.next].plies <= 1; });
  plan.otherwise = commonest_step(answers);
  std::erase_if(answers, [&](const Branch& answer) { return answer.next == plan.otherwise; });
  std::ranges::sort(answers, {}, &Branch::move);
  plan.branches.assign(answers.begin(), answers.end());
  return add(std::move(plan));
}

StepId Plans::adopt(const Plans& other, StepId first) {
  std::unordered_map<StepId, StepId> copies;
  const std::function<StepId(StepId)> copy = [&](StepId id) {
    if (id < kEndings) return id;
    if (const auto known = copies.find(id); known != copies.end()) return known->second;
    Plan plan = other[id];
    for (Branch& branch : plan.branches) branch.next = copy(branch.next);
    plan.otherwise = copy(plan.otherwise);
    return copies[id] = add(std::move(plan));
  };
  return copy(first);
}

Found Plans::find(const Position& position, int plies) const {
  if (plies <= kObviousPlies) return std::nullopt;
  Found known;
  tables_->won.cvisit(PositionKey::of(position), [&](const auto& entry) { known = entry.second; });
  return known && (*this)[*known].plies <= plies ? known : std::nullopt;
}

StepId Plans::settle(const Position& position, StepId plan) {
  const int plies = (*this)[plan].plies;
  if (plies <= kObviousPlies || (*this)[plan].by_history)
    return find(position, plies).value_or(plan);
  return remember(PositionKey::of(position), plan);
}

StepId Plans::remember(const PositionKey& key, StepId plan) {
  const bool is_new = tables_->won.insert_or_visit(std::pair(key, plan), [&](auto& entry) {
    if ((*this)[plan].plies < (*this)[entry.second].plies) entry.second = plan;
    plan = entry.second;
  });
  if (is_new) budget_.claim(kBytesPerPosition);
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
  StepId id = 0;
  const auto shelve = [&](auto& entry) {
    budget_.claim(kBytesPerPlan + entry.first.branches.size() * sizeof(Branch));
    const std::scoped_lock lock(tables_->adding);
    id = entry.second = tables_->plans.add(&entry.first);
  };
  tables_->ids.try_emplace_and_cvisit(std::move(plan), 0, shelve,
                                      [&](const auto& entry) { id = entry.second; });
  return id;
}

void Plans::write(WordWriter& out) const {
  out.number(tables_->plans.size() - kEndings);
  for (StepId id = kEndings; id < tables_->plans.size(); ++id) {
    const Plan& plan = (*this)[id];
    out.number(plan.plies);
    out.number(plan.by_history ? 1 : 0);
    out.number(plan.otherwise);
    write_branches(out, plan.branches);
  }
  out.number(tables_->won.size());
  tables_->won.cvisit_all([&](const auto& entry) {
    out.key(entry.first);
    out.number(entry.second);
  });
}

void Plans::read(WordReader& in) {
  for (std::size_t left = in.count(); left > 0; --left) {
    Plan plan;
    plan.plies = static_cast<int>(in.number(kMaxProofPlies));
    plan.by_history = in.number(1) == 1;
    plan.otherwise = read_id(in);
    plan.branches = read_branches(in);
    add(std::move(plan));
  }
  for (std::size_t left = in.count(); left > 0; --left) {
    const PositionKey key = in.key();
    remember(key, read_id(in));
  }
}

StepId Plans::read_id(WordReader& in) const { return in.number(tables_->plans.size() - 1); }

void Plans::write_branches(WordWriter& out, const std::vector<Branch>& branches) {
  out.number(branches.size());
  for (const auto& [move, next] : branches) {
    out.move(move);
    out.number(next);
  }
}

std::vector<Branch> Plans::read_branches(WordReader& in) const {
  std::vector<Branch> branches;
  for (std::size_t left = in.count(); left > 0; --left)
    branches.push_back({in.move(), read_id(in)});
  return branches;
}

}  // namespace tablut
