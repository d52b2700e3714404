#include "tools/engine/protocols/bologna_client.h"

#include <fmt/format.h>

#include <utility>

#include "core/base/error.h"
#include "core/notation.h"

namespace tablut {
namespace {

using std::chrono::milliseconds;

/// The margin covers the network, and the pruning of a tree, which grows with the time.
milliseconds thinking_time(double seconds) {
  return std::chrono::duration_cast<milliseconds>(
      std::chrono::duration<double>(std::max(0.0, 0.95 * seconds - 0.2)));
}

const Board& board_of(const Game& game) { return game.position(); }

}  // namespace

BolognaClient::BolognaClient(Engine& engine, BolognaOptions options)
    : engine_(engine), options_(std::move(options)) {}

void BolognaClient::follow(const Board& board) {
  Game game = engine_.game();
  if (board == board_of(game)) return;
  const std::optional<Move> move = move_leading_to(game.variant(), game.position(), board);
  if (!move || game.over())
    throw InputError("the board {}, which no legal move leads to", to_string(board));
  game.play(*move);
  engine_.set_game(std::move(game));
}

void BolognaClient::take(const RefereeState& state) {
  result_ = state.result;
  if (!std::exchange(began_, true)) {
    if (state.mover) engine_.set_game(Game(engine_.variant(), {*state.board, *state.mover}));
    return;
  }
  const bool awaited_echo = std::exchange(awaits_echo_, false);
  if (!state.board) return;
  if (awaited_echo && *state.board != board_of(engine_.game())) {
    // The referee shows the old board again if it has refused the move.
    Game before = engine_.game();
    before.undo();
    if (*state.board == board_of(before)) engine_.set_game(std::move(before));
  }
  follow(*state.board);
  const Game& game = engine_.game();
  if (!state.mover) return;
  if (*state.mover != game.mover()) throw InputError("a turn for {}", name_of(*state.mover));
  if (game.over() && game.outcome()->reason == Reason::kNoMoves) {
    // The referee does not notice this ending, and would wait out the clock.
    result_ = game.outcome()->result;
  } else if (game.over()) {
    earlier_moves_ += to_string(game.moves()) + " ";
    engine_.set_game(Game(engine_.variant(), game.position()));
  }
}

void BolognaClient::think(BolognaLink& link, const MoveWatcher& watch) {
  SearchOrder order;
  if (engine_.game().mover() == options_.side) {
    order.time = {thinking_time(options_.seconds)};
    order.done = [&](const Analysis& analysis) {
      if (!wants_move_) return;
      const Move move = analysis.moves.front().move;
      link.send(move_message(move, options_.side));
      engine_.play(move);
      awaits_echo_ = true;
      watch(analysis);
    };
  } else if (options_.ponders) {
    order.open_ended = true;
    order.done = [](const Analysis&) {};
  } else {
    return;
  }
  order.visits = options_.visits;
  wants_move_ = true;
  engine_.search(std::move(order));
}

void BolognaClient::play(BolognaLink& link, const std::function<bool()>& keep_going,
                         const MoveWatcher& watch) {
  link.send(name_message(options_.name));
  while (!result_ && keep_going()) {
    const bool busy = engine_.step();
    const std::optional<std::string> message = link.receive(milliseconds(busy ? 0 : 100));
    if (!message) continue;
    wants_move_ = false;
    engine_.stop();
    try {
      take(parse_referee_state(*message));
    } catch (const InputError& error) {
      if (result_) return;
      throw RefereeFailure(fmt::format("the referee sent {}", error.what()));
    }
    if (!result_ && !engine_.game().over()) think(link, watch);
  }
}

RecordedGame BolognaClient::record() const {
  RecordedGame record = record_of(engine_.game());
  record.tags.emplace_back(options_.side == Side::kWhite ? kWhiteTag : kBlackTag, options_.name);
  if (result_) record.result = result_;
  if (!earlier_moves_.empty()) record.comment = "The referee played on after " + earlier_moves_;
  return record;
}

}  // namespace tablut
