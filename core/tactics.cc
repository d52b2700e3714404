#include "core/tactics.h"

#include <algorithm>

#include "core/captures.h"
#include "core/movement.h"

namespace tablut {
namespace {

/// Asks `question` of the game as it stands after `move`.
template <typename Question>
bool after(Game& game, Move move, const Question& question) {
  game.play(move);
  const bool answer = question();
  game.undo();
  return answer;
}

bool is_won_by(const Game& game, Side side) {
  const std::optional<Outcome> outcome = game.outcome();
  return outcome && outcome->result == win_for(side);
}

Bitboard king_steps(const Variant& variant, const Board& board) {
  return destinations(variant, board, board.king) & neighbours(Bitboard::of(board.king));
}

/// A move fills one square, and captures at most three soldiers with at most three steps each.
bool has_few_steps(Bitboard steps) { return steps.count() <= 1 + 3 * 3; }

/// The squares on which a move must end to encircle White. It has to capture each piece that has a
/// way to the edge, or to close all of its ways.
Bitboard ring_closers(const Variant& variant, const Board& board) {
  Bitboard closers = Bitboard::all();
  for (const Square piece : board.white()) {
    Bitboard captors = piece == board.king ? Bitboard() : neighbours(Bitboard::of(piece));
    if (kEdge.has(piece)) {
      if (variant.rules().shieldwall && piece != board.king) captors |= kEdge;
      closers &= captors;
    }
    for (const Direction direction : kDirections) {
      const Bitboard line = variant.ray(piece, direction);
      if ((line & board.black).none() && (line & kEdge).any()) closers &= line | captors;
    }
    if (closers.none()) break;
  }
  return closers;
}

/// The squares on which a move must end to leave White with none.
Bitboard smotherers(const Variant& variant, const Board& board) {
  const Bitboard kings = king_steps(variant, board);
  if (kings.several()) return {};
  const Bitboard guards = soldier_steps(variant, board, Side::kWhite);
  if (!has_few_steps(guards)) return {};
  const Bitboard steps = kings | guards;
  if (steps.none()) return Bitboard::all();
  // A move that captures nothing takes away only the steps to its own square.
  return attacks(variant, board, Side::kBlack, ~board.occupied()).from |
         (steps.several() ? Bitboard() : steps);
}

bool white_might_win_rarely(const Variant& variant, const Board& board) {
  if (variant.rules().exit_fort &&
      ((destinations(variant, board, board.king) | Bitboard::of(board.king)) & kEdge).any())
    return true;
  return has_few_steps(soldier_steps(variant, board, Side::kBlack));
}

/// The squares on which a move must end to win in any way but by the king's escape or capture.
Bitboard rare_win_arrivals(const Game& game) {
  const Variant& variant = game.variant();
  const Position& position = game.position();
  if (history_might_win(game)) return Bitboard::all();
  if (position.mover == Side::kWhite)
    return white_might_win_rarely(variant, position) ? Bitboard::all() : Bitboard();
  return smotherers(variant, position) |
         (variant.rules().encirclement ? ring_closers(variant, position) : Bitboard());
}

/// False only if no move now can end the game by repetition or a limit. No other ending can
/// forestall the king's fate: a side that can decide it has a move, and an open line is no ring.
bool history_might_end_it(const Game& game) { return game.near_limit() || game.near_repetition(); }

/// The moves that might leave the king's fate to the reply start on `from` or end on `to`.
/// Those that end on `hopeless` do so for certain.
struct Suspects {
  Bitboard from;
  Bitboard to;
  Bitboard hopeless;
};

constexpr Bitboard kFirstRank = squares_where([](int, int rank) { return rank == 0; });
constexpr Bitboard kFirstFile = squares_where([](int file, int) { return file == 0; });

/// A guard's move closes none of the king's sides. It can only leave one open to Black, or open
/// one.
Bitboard guards_that_matter(const Variant& variant, const Board& board) {
  Bitboard traps = king_traps(variant, board);
  if (traps.none()) return {};
  if ((traps & (board.black | soldier_reach(variant, board, Side::kBlack))).any())
    return board.guards;
  traps &= soldier_reach(variant, {board.black, {}, board.king}, Side::kBlack);
  Bitboard lines;
  for (const Square trap : traps)
    lines |= kFirstRank.shifted(trap - file_of(trap)) | kFirstFile.shifted(file_of(trap));
  return lines;
}

Suspects suspects(const Game& game) {
  const Variant& variant = game.variant();
  const Position& position = game.position();
  Suspects found;
  if (position.mover == Side::kWhite) {
    found.from = Bitboard::of(position.king) | guards_that_matter(variant, position);
    return found;
  }
  for (const Direction direction : kDirections) {
    const Bitboard line = variant.ray(position.king, direction);
    if ((line & variant.escapes()).none()) continue;
    const Bitboard soldiers = line & position.black;
    const Bitboard guards = line & position.guards;
    if (soldiers.several()) continue;
    if (guards.none()) found.from |= soldiers;
    found.to |= neighbours(guards);
    if (variant.rules().shieldwall && guards.any()) found.to |= kEdge;
    if ((soldiers | guards).any()) continue;
    found.from = Bitboard::all();
    if (!history_might_end_it(game)) found.hopeless |= ~(line | king_traps(variant, position));
  }
  return found;
}

}  // namespace

bool king_decides(const Variant& variant, const Position& position) {
  if (position.mover == Side::kWhite) {
    const Bitboard occupied = position.occupied();
    return std::ranges::any_of(kDirections, [&](Direction direction) {
      const Bitboard line = variant.ray(position.king, direction);
      return (line & occupied).none() && (line & variant.escapes()).any();
    });
  }
  const Bitboard traps = king_traps(variant, position) - position.occupied();
  return traps.any() && (traps & soldier_reach(variant, position, Side::kBlack)).any();
}

bool history_might_win(const Game& game) {
  const Rules& rules = game.variant().rules();
  if (rules.has_deadline() && game.near_limit()) return true;
  if (rules.repetition != Rules::Repetition::kForbidden)
    return rules.repetition != Rules::Repetition::kDraw && game.near_repetition();
  // A move takes away one of the opponent's steps, and each of the mover's earlier positions
  // another.
  return soldier_steps(game.variant(), game.position(), opponent(game.mover())).count() <=
         1 + game.quiet_plies() / 2;
}

bool wins_at_once(Game& game) {
  if (king_decides(game.variant(), game.position())) return true;
  if (game.over()) return false;
  const Bitboard arrivals = rare_win_arrivals(game);
  if (arrivals.none()) return false;
  const Side side = game.mover();
  for (const Square from : game.position().pieces(side)) {
    for (const Square to : arrivals& destinations(game.variant(), game.position(), from)) {
      if (after(game, {from, to}, [&] { return is_won_by(game, side); })) return true;
    }
  }
  return false;
}

bool loses_at_once(Game& game, Move move) {
  return after(game, move,
               [&] { return game.over() ? is_won_by(game, game.mover()) : wins_at_once(game); });
}

bool every_move_loses_at_once(Game& game) {
  // Piece by piece, since the first move tried nearly always settles it.
  for (const Square from : game.position().pieces(game.mover())) {
    for (const Square to : destinations(game.variant(), game.position(), from)) {
      if (!loses_at_once(game, {from, to})) return false;
    }
  }
  return true;
}

bool wins_within(Game& game, Side side, int plies) {
  if (game.over() || plies == 0) return is_won_by(game, side);
  const bool to_move = game.mover() == side;
  if (to_move && wins_at_once(game)) return true;
  if (plies == 1 && (to_move || !history_might_end_it(game))) return false;
  // Piece by piece, since the defender's first move nearly always settles it.
  for (const Square from : game.position().pieces(game.mover())) {
    for (const Square to : destinations(game.variant(), game.position(), from)) {
      if (after(game, {from, to}, [&] { return wins_within(game, side, plies - 1); }) == to_move)
        return to_move;
    }
  }
  return !to_move;
}

MoveList moves_that_mind_the_king(Game& game) {
  const Suspects suspect = suspects(game);
  const Position position = game.position();
  const auto gives_the_king_away = [&](Move move) {
    Position next = position;
    if (apply_move(game.variant(), next, move).win || !king_decides(game.variant(), next))
      return false;
    return !history_might_end_it(game) || after(game, move, [&] { return !game.over(); });
  };
  MoveList moves;
  for (const Square from : position.pieces(position.mover)) {
    const Bitboard reach = destinations(game.variant(), position, from) - suspect.hopeless;
    const Bitboard doubtful = suspect.from.has(from) ? reach : reach & suspect.to;
    Bitboard safe = reach - doubtful;
    for (const Square to : doubtful) {
      if (!gives_the_king_away({from, to})) safe |= Bitboard::of(to);
    }
    for (const Square to : safe) moves.push_back({from, to});
  }
  game.drop_forbidden(moves);
  return moves;
}

bool king_can_fork(Game& game) {
  if (game.mover() != Side::kWhite) return false;
  const Square king = game.position().king;
  const Bitboard reach = destinations(game.variant(), game.position(), king);
  if (reach.none()) return false;
  const Bitboard forks = reach & king_launches(game.variant(), game.position()).two_lines;
  for (const Square to : forks) {
    if (after(game, {king, to},
              [&] { return !game.over() && moves_that_mind_the_king(game).empty(); })) {
      return true;
    }
  }
  return false;
}

Launches king_launches(const Variant& variant, const Board& board) {
  const Bitboard empty = ~(board.black | board.guards);
  Launches launches;
#pragma GCC unroll 4
  for (const Direction direction : kDirections) {
    // Walk back from the escape squares, against the way the king would travel.
    const Bitboard passable = empty & variant.enterable(direction);
    Bitboard line;
    for (Bitboard head = variant.escapes() & passable; head.any();
         head &= passable & variant.crossable()) {
      head = step(head, opposite(direction)) & empty;
      line |= head;
    }
    line &= variant.king_stops() - variant.escapes();
    launches.two_lines |= launches.one_line & line;
    launches.one_line |= line;
  }
  return launches;
}

}  // namespace tablut
