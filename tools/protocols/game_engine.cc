#include "tools/protocols/game_engine.h"

#include <algorithm>
#include <utility>

namespace tablut {
namespace {

using Clock = std::chrono::steady_clock;
using std::chrono::milliseconds;

}  // namespace

GameEngine::GameEngine(const EngineSetup& setup, EvaluatorMaker make_evaluator,
                       std::function<bool()> keep_going)
    : setup_(setup),
      make_evaluator_(std::move(make_evaluator)),
      keep_going_(std::move(keep_going)),
      parts_(std::make_unique<Parts>(setup, make_evaluator_)) {}

void GameEngine::set_up(const EngineSetup& setup) {
  settle();
  auto parts = std::make_unique<Parts>(setup, make_evaluator_);
  if (setup.rules == setup_.rules) {
    parts->game = Game(parts->variant, game().position_at(0));
    for (const Move move : game().moves()) parts->game.play(move);
  }
  parts_ = std::move(parts);
  setup_ = setup;
}

void GameEngine::set_game(Game game) {
  settle();
  parts_->game = std::move(game);
}

void GameEngine::search(SearchOrder order) {
  settle();
  deadline_ = order.time ? Clock::now() + *order.time : Clock::time_point::max();
  analyzer().add(
      {.game = game(),
       .effort = {.visits = order.visits},
       .watcher = {.keep_going = [this] { return Clock::now() < deadline_ && keep_going_(); },
                   .report = order.report,
                   .period = milliseconds(500),
                   .most_moves = order.lines},
       .done =
           [this](const std::optional<Analysis>& analysis) {
             answer_ = analysis;
             answer_if_due();
           },
       .keeps_tree = true});
  order_ = std::move(order);
}

void GameEngine::answer_if_due() {
  if (!answer_ || order_->open_ended) return;
  std::exchange(order_, {})->done(*std::exchange(answer_, {}));
}

void GameEngine::finish_within(std::optional<milliseconds> time) {
  if (!order_) return;
  order_->open_ended = false;
  if (time) deadline_ = std::min(deadline_, Clock::now() + *time);
  answer_if_due();
}

void GameEngine::stop() {
  finish_within(milliseconds(0));
  analyzer().finish();
}

void GameEngine::settle() {
  if (open_ended()) stop();
  analyzer().finish();
}

milliseconds time_for_move(milliseconds left, milliseconds increment, int moves_to_go,
                           milliseconds overhead) {
  // Most games take each side 20 to 40 moves.
  constexpr int kMovesToPlanFor = 25;
  const int moves = moves_to_go > 0 ? std::min(moves_to_go, kMovesToPlanFor) : kMovesToPlanFor;
  const milliseconds usable = std::max(milliseconds(0), left - overhead) * 9 / 10;
  return std::min(usable, usable / moves + increment * 3 / 4);
}

}  // namespace tablut
