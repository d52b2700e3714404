#include "core/game.h"

#include <algorithm>
#include <cassert>
#include <limits>
#include <span>

#include "core/base/error.h"
#include "core/movement.h"
#include "core/notation.h"

namespace tablut {
namespace {

Result result_of_repetition(Rules::Repetition rule, Side repeater) {
  switch (rule) {
    case Rules::Repetition::kWhiteLoses: return Result::kBlack;
    case Rules::Repetition::kBlackLoses: return Result::kWhite;
    case Rules::Repetition::kRepeaterLoses:
    case Rules::Repetition::kForbidden: return win_for(opponent(repeater));
    case Rules::Repetition::kDraw: break;
  }
  return Result::kDraw;
}

}  // namespace

Game::Game(const Variant& variant, const Position& start) : variant_(&variant), states_(1) {
  variant.check(start);
  State& state = states_.back();
  state.position = start;
  // A surrounded king may have walked in, so a position alone never shows him captured.
  if (variant.escapes().has(start.king)) {
    state.outcome = Outcome{Result::kWhite, Reason::kEscape};
  } else if (variant.rules().encirclement && start.mover == Side::kWhite && is_encircled(start)) {
    state.outcome = judge(Reason::kEncircled);
  } else if (variant.rules().exit_fort && start.mover == Side::kBlack &&
             has_exit_fort(variant, start)) {
    state.outcome = judge(Reason::kExitFort);
  } else {
    state.outcome = judge(std::nullopt);
  }
}

std::vector<Move> Game::moves() const {
  std::vector<Move> moves;
  moves.reserve(plies());
  for (int ply = 0; ply < plies(); ++ply) moves.push_back(move_at(ply));
  return moves;
}

Game Game::up_to(int ply) const {
  Game earlier = *this;
  while (earlier.plies() > ply) earlier.undo();
  return earlier;
}

bool Game::continues(const Game& earlier) const {
  return variant_ == earlier.variant_ && plies() >= earlier.plies() &&
         std::ranges::equal(earlier.states_, std::span(states_).first(earlier.states_.size()), {},
                            &State::position, &State::position);
}

bool Game::is_near_again(int ply) const {
  const State& earlier = states_[ply];
  const Side waiting = opponent(mover());
  return earlier.occurrence + 1 >= variant_->rules().repetition_count &&
         earlier.position.pieces(waiting) == position().pieces(waiting);
}

bool Game::near_repetition() const {
  for (int ply = plies() - 3; ply >= states_.back().last_capture; ply -= 2) {
    if (is_near_again(ply)) return true;
  }
  return false;
}

int Game::safe_plies() const {
  const Rules& rules = variant_->rules();
  const auto left = [](int limit, int played) {
    return limit > 0 ? limit - played : std::numeric_limits<int>::max();
  };
  return std::min(left(rules.max_plies, plies()), left(rules.max_quiet_plies, quiet_plies()));
}

std::vector<Position> Game::last_chances() const {
  std::vector<Position> positions;
  for (int ply = states_.back().last_capture; ply < plies(); ++ply) {
    const State& state = states_[ply];
    if (state.occurrence + 1 >= variant_->rules().repetition_count && state.position != position())
      positions.push_back(state.position);
  }
  return positions;
}

bool Game::ended_by_history() const {
  if (!over()) return false;
  const Reason reason = outcome()->reason;
  return reason == Reason::kRepetition || reason == Reason::kPlyLimit ||
         reason == Reason::kNoCaptures ||
         (reason == Reason::kNoMoves && has_move(*variant_, position()));
}

MoveList Game::legal_moves() const {
  MoveList moves = over() ? MoveList() : generate_moves(*variant_, position());
  drop_forbidden(moves);
  return moves;
}

MoveList Game::forbidden_moves() const {
  MoveList moves;
  if (variant_->rules().repetition != Rules::Repetition::kForbidden) return moves;
  const Bitboard now = position().pieces(mover());
  for (int ply = plies() - 3; ply >= states_.back().last_capture; ply -= 2) {
    const Bitboard then = position_at(ply).pieces(mover());
    if (!is_near_again(ply) || (now - then).count() != 1) continue;
    const Move move((now - then).first(), (then - now).first());
    Position next = position();
    if (is_legal(*variant_, next, move) && !apply_move(*variant_, next, move).win &&
        next == position_at(ply)) {
      moves.push_back(move);
    }
  }
  return moves;
}

void Game::drop_forbidden(MoveList& moves) const {
  for (const Move forbidden : forbidden_moves())
    moves.erase_if([&](Move move) { return move == forbidden; });
}

bool Game::allows(Move move) const {
  return is_legal(*variant_, position(), move) && std::ranges::count(forbidden_moves(), move) == 0;
}

std::string Game::why_not(Move move) const {
  return is_legal(*variant_, position(), move) ? "it would repeat a position"
                                               : why_illegal(*variant_, position(), move);
}

void Game::waive_repetition() {
  std::optional<Outcome>& end = states_.back().outcome;
  if (end && end->reason == Reason::kRepetition &&
      variant_->rules().repetition == Rules::Repetition::kWhiteLoses) {
    end.reset();
  }
}

Effect Game::play(Move move) {
  waive_repetition();
  assert(!over() && is_legal(*variant_, position(), move));
  states_.push_back(states_.back());
  State& state = states_.back();
  const Effect effect = apply_move(*variant_, state.position, move);
  state.arrived_by = move;
  if (effect.captured.any()) state.last_capture = plies();
  state.occurrence = count_occurrence();
  state.outcome = judge(effect.win);
  return effect;
}

void Game::play_quietly(Move move) {
  assert(!over() && is_legal(*variant_, position(), move));
  states_.push_back(states_.back());
  State& state = states_.back();
  state.position.shift(state.position.mover, move.from(), move.to());
  state.position.mover = opponent(state.position.mover);
  state.arrived_by = move;
  state.occurrence = count_occurrence();
}

Effect Game::play_checked(Move move) {
  const std::optional<Outcome> end = outcome();
  if (!end && allows(move)) return play(move);
  throw InputError(
      "move {} ({}) is illegal: {}", plies() + 1, to_string(move),
      end ? fmt::format("the game is over ({})", name_of(end->reason)) : why_not(move));
}

void Game::undo() {
  assert(plies() > 0);
  states_.pop_back();
}

int Game::count_occurrence() const {
  const State& state = states_.back();
  for (int ply = plies() - 4; ply >= state.last_capture; ply -= 2) {
    if (states_[ply].position == state.position) return states_[ply].occurrence + 1;
  }
  return 1;
}

std::optional<Outcome> Game::judge(std::optional<Reason> win) const {
  const Rules& rules = variant_->rules();
  const Side last_mover = opponent(mover());
  if (win) return Outcome{win_for(last_mover), *win};
  if (states_.back().occurrence >= rules.repetition_count) {
    return Outcome{result_of_repetition(rules.repetition, last_mover), Reason::kRepetition};
  }
  const bool may_forbid = rules.repetition == Rules::Repetition::kForbidden && near_repetition();
  if (may_forbid ? legal_moves().empty() : !has_move(*variant_, position())) {
    return Outcome{rules.no_moves == Rules::NoMoves::kDraw ? Result::kDraw : win_for(last_mover),
                   Reason::kNoMoves};
  }
  if (rules.max_plies > 0 && plies() >= rules.max_plies) {
    return Outcome{rules.has_deadline() ? Result::kBlack : Result::kDraw, Reason::kPlyLimit};
  }
  if (rules.max_quiet_plies > 0 && quiet_plies() >= rules.max_quiet_plies) {
    return Outcome{Result::kDraw, Reason::kNoCaptures};
  }
  return std::nullopt;
}

}  // namespace tablut
