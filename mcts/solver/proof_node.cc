#include "mcts/solver/proof_node.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace tablut {
namespace {

/// Less than 1, since most replies are answered by the plan of another.
constexpr float kReplyWeight = 0.5F;
constexpr std::size_t kMostHints = 3;
/// Keeps other threads off a position that one is looking at, unless all else is hopeless.
constexpr float kTaken = 1000;

/// With the allocator's share.
constexpr std::size_t kBytesPerNode = sizeof(ProofNode) + 128;

}  // namespace

ProofNode::ProofNode(const Option& arrival, bool attacker_moves, Budget& shared_budget)
    : arrived_by(arrival), cost(arrival.guess), attacking(attacker_moves), budget_(shared_budget) {
  budget_.claim(kBytesPerNode);
}

ProofNode::~ProofNode() { budget_.release(kBytesPerNode + bytes_); }

void ProofNode::open(Prospects prospects) {
  static_cast<Prospects&>(*this) = std::move(prospects);
  bytes_ = untried.capacity() * sizeof(Option) + answers.capacity() * sizeof(Branch);
  budget_.claim(bytes_);
  opened = true;
}

ProofNode::Choice ProofNode::best_attack() const {
  Choice best{children.size(),
              untried.empty() ? kHopeless : untried.back().move_cost + untried.back().guess};
  for (std::size_t i = 0; i < children.size(); ++i) {
    const float total = children[i]->arrived_by.move_cost + children[i]->cost;
    if (total <= best.cost) best = {i, total};
  }
  return best;
}

ProofNode::Choice ProofNode::next_reply() const {
  if (children.empty() && untried.empty()) return {0, kHopeless};
  const auto hopeless = std::ranges::find(children, kHopeless, &ProofNode::cost);
  if (hopeless != children.end()) return {0, kHopeless};
  const auto fewest = std::ranges::min_element(children, {}, &ProofNode::workers);
  // Until the likeliest reply is beaten, work on the others may well be wasted.
  const bool takes_another =
      children.empty() || ((*fewest)->workers > 0 && !untried.empty() && !hints.empty());
  const float breadth =
      kReplyWeight * std::log(static_cast<float>(children.size() + untried.size()));
  if (takes_another) return {children.size(), breadth + untried.back().guess};
  return {static_cast<std::size_t>(fewest - children.begin()), breadth + (*fewest)->cost};
}

void ProofNode::update_cost() {
  if (opened) {
    cost = (attacking ? best_attack() : next_reply()).cost;
  } else {
    cost = workers > 0 ? kTaken : arrived_by.guess;
  }
}

std::shared_ptr<ProofNode> ProofNode::choose(const Plans& plans) {
  const std::size_t index = (attacking ? best_attack() : next_reply()).child;
  if (index < children.size()) return children[index];
  const auto child = std::make_shared<ProofNode>(untried.back(), !attacking, budget_);
  untried.pop_back();
  const Move move = child->arrived_by.move;
  if (attacking) {
    for (const StepId hint : hints) {
      if (child->model == kLastStep) child->model = plans[hint].after(move);
    }
  } else {
    child->hints = hints;
    const StepId like = plans[model].after(move);
    if (like != kLastStep && std::ranges::count(hints, like) == 0) child->hints.push_back(like);
  }
  return children.emplace_back(child);
}

void ProofNode::answer(const ProofNode& child, StepId plan) {
  if (std::erase_if(children, [&](const auto& each) { return each.get() == &child; }) == 0) return;
  answers.push_back({child.arrived_by.move, plan});
  std::erase(hints, plan);
  hints.insert(hints.begin(), plan);
  if (hints.size() > kMostHints) hints.pop_back();
}

void ProofNode::write(WordWriter& out) const {
  const auto write_option = [&](const Option& option) {
    out.move(option.move);
    out.real(option.move_cost);
    out.real(option.guess);
  };
  out.number(model);
  out.number(hints.size());
  for (const StepId hint : hints) out.number(hint);
  out.number(opened ? 1 : 0);
  if (!opened) return;
  Plans::write_branches(out, answers);
  out.number(untried.size());
  std::ranges::for_each(untried, write_option);
  out.number(children.size());
  for (const auto& child : children) {
    write_option(child->arrived_by);
    child->write(out);
  }
}

void ProofNode::read(WordReader& in, const Plans& plans, Game& game, int plies) {
  const MoveList legal = game.legal_moves();
  const auto read_option = [&] {
    const Option option{in.move(), in.real(), in.real()};
    if (plies < 2 || std::ranges::count(legal, option.move) == 0 ||
        !std::isfinite(option.move_cost + option.guess))
      throw InputError("its tree holds a move that cannot be");
    return option;
  };
  model = plans.read_id(in);
  for (std::size_t left = in.count(); left > 0; --left) hints.push_back(plans.read_id(in));
  if (in.number(1) == 0) return;
  Prospects prospects{.untried = {}, .answers = plans.read_branches(in), .hints = hints};
  for (std::size_t left = in.count(); left > 0; --left) prospects.untried.push_back(read_option());
  open(std::move(prospects));
  for (std::size_t left = in.count(); left > 0; --left) {
    ProofNode& child =
        *children.emplace_back(std::make_shared<ProofNode>(read_option(), !attacking, budget_));
    game.play(child.arrived_by.move);
    child.read(in, plans, game, plies - 1);
    game.undo();
  }
  update_cost();
}

}  // namespace tablut
