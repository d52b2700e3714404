#include "tools/engine/engine.h"

#include <algorithm>
#include <cassert>
#include <utility>

namespace tablut {
namespace {

using std::chrono::milliseconds;

AnalyzerOptions analyzer_options(const EngineSetup& setup) {
  AnalyzerOptions options = setup.analyzer;
  if (!setup.model.name().empty()) options.from_shipped = FromShipped::kProofs;
  return options;
}

}  // namespace

Engine::Parts::Parts(const EngineSetup& setup, const Warn& warn)
    : variant(setup.rules),
      model(setup.model.under(variant.rules())),
      analyzer(model.evaluator(variant, setup.device, warn), analyzer_options(setup),
               kStrongPlayPower) {}

Game Engine::Parts::adopt(Game other) const {
  if (&other.variant() == &variant) return other;
  assert(other.variant().rules() == variant.rules());
  Game own(variant, other.position_at(0));
  for (const Move move : other.moves()) own.play(move);
  if (!other.over()) own.waive_repetition();
  return own;
}

Engine::Engine(const EngineSetup& setup, Warn warn, KeepGoing keep_going)
    : setup_(setup),
      warn_(std::move(warn)),
      keep_going_(std::move(keep_going)),
      parts_(std::make_unique<Parts>(setup, warn_)) {}

void Engine::set_up(const EngineSetup& setup) {
  settle();
  auto parts = std::make_unique<Parts>(setup, warn_);
  if (setup.rules == setup_.rules) parts->game = parts->adopt(game());
  parts_ = std::move(parts);
  setup_ = setup;
}

Engine::KeepGoing Engine::unless_ended(KeepGoing other) const {
  return [this, other = std::move(other)] {
    return (!other || other()) && (!keep_going_ || keep_going_());
  };
}

Analysis Engine::analyze(const Game& game, const Effort& effort, SearchWatcher watcher,
                         const Scope& scope) {
  settle();
  watcher.keep_going = unless_ended(std::move(watcher.keep_going));
  return parts_->analyzer.analyze(parts_->adopt(game), effort, watcher, scope);
}

Review Engine::review(const Game& game, const Effort& effort, ReviewWatcher watcher) {
  settle();
  watcher.keep_going = unless_ended(std::move(watcher.keep_going));
  return review_game(parts_->analyzer, parts_->adopt(game), effort, watcher);
}

Move Engine::choose_move(const Game& game, const Level& level, Random& random,
                         KeepGoing keep_going) {
  settle();
  return tablut::choose_move(parts_->analyzer, parts_->adopt(game), level, random,
                             unless_ended(std::move(keep_going)));
}

void Engine::add(SearchTask task) {
  task.game = parts_->adopt(std::move(task.game));
  task.watcher.keep_going = unless_ended(std::move(task.watcher.keep_going));
  parts_->analyzer.add(std::move(task));
}

void Engine::add_review(const Game& game, const Effort& effort, ReviewWatcher watcher,
                        std::function<void(const Review&)> done) {
  watcher.keep_going = unless_ended(std::move(watcher.keep_going));
  start_review(parts_->analyzer, parts_->adopt(game), effort, std::move(watcher), std::move(done));
}

void Engine::set_game(Game game) {
  settle();
  parts_->game = parts_->adopt(std::move(game));
}

void Engine::search(SearchOrder order) {
  settle();
  add({.game = game(),
       .effort = {.visits = order.visits},
       .watcher = {.report = order.report,
                   .period = milliseconds(500),
                   .most_moves = order.scope.lines},
       .done =
           [this](const std::optional<Analysis>& analysis) {
             answer_ = analysis;
             answer_if_due();
           },
       .keeps_tree = true,
       .only_wants_a_move = !order.open_ended && order.scope.lines == 1 && order.scope.only.empty(),
       .scope = order.scope});
  if (order.time) parts_->analyzer.finish_within(*order.time);
  order_ = std::move(order);
}

void Engine::answer_if_due() {
  if (!answer_ || order_->open_ended) return;
  std::exchange(order_, {})->done(*std::exchange(answer_, {}));
}

void Engine::finish_within(std::optional<MoveTime> time) {
  if (!order_) return;
  order_->open_ended = false;
  if (time && !answer_) parts_->analyzer.finish_within(*time);
  answer_if_due();
}

void Engine::stop() {
  finish_within(MoveTime{milliseconds(0)});
  parts_->analyzer.finish();
}

void Engine::settle() {
  if (open_ended()) stop();
  parts_->analyzer.finish();
}

}  // namespace tablut
