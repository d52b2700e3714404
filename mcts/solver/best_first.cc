#include "mcts/solver/best_first.h"

#include <ranges>
#include <thread>
#include <utility>

#include "mcts/solver/scout.h"

namespace tablut {

BestFirst::BestFirst(Game game, int plies, Knowledge& knowledge, Evaluator& evaluator)
    : game_(std::move(game)),
      plies_(plies),
      knowledge_(knowledge),
      evaluator_(evaluator),
      root_(std::make_shared<ProofNode>(Prospects::Option{{0, 0}, 0, 0},
                                        game_.mover() == knowledge.attacker, knowledge.budget)) {}

bool BestFirst::exhausted() const {
  const std::scoped_lock lock(mutex_);
  return root_->cost == kHopeless;
}

Found BestFirst::advance(DepthFirst& search) {
  search.meter().count_node();
  search.game() = game_;
  std::unique_lock lock(mutex_);
  if (root_->won || root_->cost == kHopeless) return root_->won;
  const Line line = descend(search);
  ProofNode& leaf = *line.back();
  const bool taken = !leaf.won && leaf.workers > 1;
  if (!leaf.won && !taken) {
    std::vector<StepId> hints = leaf.hints;
    lock.unlock();
    try {
      auto seen = Scout(search, knowledge_, evaluator_, game_.plies())
                      .look(plies_ - (search.game().plies() - game_.plies()), std::move(hints));
      lock.lock();
      if (const StepId* plan = std::get_if<StepId>(&seen)) {
        leaf.won = *plan;
      } else {
        leaf.open(std::get<Prospects>(std::move(seen)));
      }
    } catch (...) {
      if (!lock) lock.lock();
      ascend(line, search);
      throw;
    }
  }
  ascend(line, search);
  const Found won = root_->won;
  lock.unlock();
  if (taken) std::this_thread::yield();
  return won;
}

BestFirst::Line BestFirst::descend(DepthFirst& search) {
  Game& game = search.game();
  Line line{root_};
  for (int plies = plies_;; --plies) {
    ProofNode& node = *line.back();
    ++node.workers;
    if (!node.won && !game.over()) node.won = search.recall(plies);
    if (node.won || !node.opened) break;
    game.play(line.emplace_back(node.choose(knowledge_.plans))->arrived_by.move);
  }
  for (const auto& node : line | std::views::reverse) node->update_cost();
  return line;
}

void BestFirst::ascend(const Line& line, DepthFirst& search) {
  Plans& plans = knowledge_.plans;
  const ProofNode* child = nullptr;
  for (const auto& node : line | std::views::reverse) {
    if (child != nullptr) search.game().undo();
    if (child != nullptr && child->won && !node->won) {
      if (node->attacking) {
        node->won = search.settle(plans.attack(child->arrived_by.move, *child->won));
      } else {
        node->answer(*child, *child->won);
        if (node->children.empty() && node->untried.empty())
          node->won = search.conclude(std::move(node->answers));
      }
    }
    --node->workers;
    node->update_cost();
    child = node.get();
  }
}

}  // namespace tablut
