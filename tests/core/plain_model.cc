#include "tests/core/plain_model.h"

#include <algorithm>
#include <cstdlib>
#include <iterator>

namespace tablut {

PlainModel::PlainModel(const Rules& rules, const Position& start)
    : rules_(rules), mover_(start.mover) {
  cells_.fill('.');
  for (const Square square : start.black) cells_[square] = 'b';
  for (const Square square : start.guards) cells_[square] = 'w';
  cells_[start.king] = 'K';
  history_.emplace_back(cells_, mover_);
}

Position PlainModel::position() const {
  Position position;
  position.mover = mover_;
  for (Square square = 0; square < kSquareCount; ++square) {
    if (cells_[square] == 'b') position.black |= Bitboard::of(square);
    if (cells_[square] == 'w') position.guards |= Bitboard::of(square);
    if (cells_[square] == 'K') position.king = square;
  }
  return position;
}

char PlainModel::at(Point point) const {
  const bool on_board = point.x >= 0 && point.x < 9 && point.y >= 0 && point.y < 9;
  return on_board ? cells_[point.y * 9 + point.x] : '#';
}

bool PlainModel::is_throne(Point point) const { return rules_.throne && point == Point{4, 4}; }

bool PlainModel::is_hostile_corner(Point point) const {
  return rules_.escape == Rules::Escape::kCorner && std::abs(point.x - 4) == 4 &&
         std::abs(point.y - 4) == 4;
}

bool PlainModel::is_camp(Point point) const {
  const int out = std::max(std::abs(point.x - 4), std::abs(point.y - 4));
  const int aside = std::min(std::abs(point.x - 4), std::abs(point.y - 4));
  return rules_.camps && ((out == 4 && aside <= 1) || (out == 3 && aside == 0));
}

bool PlainModel::may_stop(char piece, Point point) const {
  if (is_throne(point)) return piece == 'K' && rules_.throne_stop == Rules::ThroneStop::kKing;
  return piece == 'K' || !is_hostile_corner(point);
}

bool PlainModel::may_cross_throne(char piece) const {
  constexpr std::array<std::string_view, 3> kCrossers{"bwK", "wK", "K"};
  const std::string_view crossers = kCrossers[static_cast<std::size_t>(rules_.throne_crossers)];
  return rules_.throne_cross && crossers.find(piece) != std::string_view::npos;
}

void PlainModel::add_moves(Point from, Point step, std::vector<Move>& moves) const {
  for (Point last = from, to = from + step; at(to) == '.'; last = to, to = to + step) {
    if (is_camp(to) && !is_camp(last)) return;
    if (may_stop(at(from), to)) moves.emplace_back(from.y * 9 + from.x, to.y * 9 + to.x);
    if (is_throne(to) && !may_cross_throne(at(from))) return;
  }
}

std::vector<Move> PlainModel::moves() const {
  std::vector<Move> moves;
  for (Square square = 0; square < kSquareCount; ++square) {
    const char piece = cells_[square];
    if (piece == '.' || (piece == 'b') != (mover_ == Side::kBlack)) continue;
    for (const Point step : kSteps) add_moves({square % 9, square / 9}, step, moves);
  }
  std::erase_if(moves, [&](Move move) { return is_forbidden(move); });
  std::ranges::sort(moves);
  return moves;
}

bool PlainModel::is_forbidden(Move move) const {
  if (rules_.repetition != Rules::Repetition::kForbidden) return false;
  PlainModel next(rules_, position());
  return !next.shift(move) &&
         std::ranges::count(history_, std::pair(next.cells_, next.mover_)) + 1 ==
             rules_.repetition_count;
}

bool PlainModel::is_partner(char cell) const {
  if (mover_ == Side::kBlack) return cell == 'b';
  return cell == 'w' || (cell == 'K' && (rules_.king_armed == Rules::KingArmed::kYes ||
                                         rules_.king_armed == Rules::KingArmed::kAnvil));
}

std::vector<PlainModel::Point> PlainModel::shieldwall(Point arrival, Point along) const {
  const std::string_view enemies = mover_ == Side::kBlack ? "wK" : "b";
  for (const Point inward : {Point{along.y, along.x}, Point{-along.y, -along.x}}) {
    if (at(arrival + Point{-inward.x, -inward.y}) != '#') continue;
    std::vector<Point> row;
    Point next = arrival + along;
    for (; enemies.find(at(next)) != std::string_view::npos; next = next + along) {
      if (!is_partner(at(next + inward))) return {};
      row.push_back(next);
    }
    if (row.size() >= 2 && (is_partner(at(next)) || is_hostile_corner(next))) return row;
  }
  return {};
}

bool PlainModel::has_exit_fort() const {
  const Square square = position().king;
  std::vector<Point> room{{square % 9, square / 9}};
  std::vector<Move> kings_moves;
  for (const Point step : kSteps) add_moves(room[0], step, kings_moves);
  if (kings_moves.empty() ||
      std::ranges::none_of(kSteps, [&](Point step) { return at(room[0] + step) == '#'; }))
    return false;
  std::vector<Point> wall;
  for (std::size_t i = 0; i < room.size(); ++i) {
    for (const Point step : kSteps) {
      const Point next = room[i] + step;
      if (at(next) == 'b') return false;
      if (at(next) == 'w') wall.push_back(next);
      if (at(next) == '.' && std::ranges::count(room, next) == 0) room.push_back(next);
    }
  }

  // Black fills every other square, and then takes what he can, for as long as he can.
  PlainModel siege = *this;
  siege.mover_ = Side::kBlack;
  for (Cells before{}; std::exchange(before, siege.cells_) != siege.cells_;) {
    for (int i = 0; i < kSquareCount; ++i) {
      const Point point{i % 9, i / 9};
      if (siege.at(point) == 'w' || std::ranges::count(room, point) > 0) continue;
      siege.cells_[i] = 'b';
      siege.capture_from(point);
    }
  }
  return std::ranges::all_of(wall, [&](Point guard) { return siege.at(guard) == 'w'; });
}

void PlainModel::capture_from(Point arrival) {
  std::vector<Point> victims;
  for (const Point step : kSteps) {
    const Point victim = arrival + step;
    if (at(victim) == (mover_ == Side::kBlack ? 'w' : 'b') && backs_capture(victim + step, victim))
      victims.push_back(victim);
    if (rules_.shieldwall)
      std::ranges::copy(shieldwall(arrival, step), std::back_inserter(victims));
  }
  for (const Point victim : victims) {
    if (at(victim) == 'K') continue;
    cells_[victim.y * 9 + victim.x] = '.';
    quiet_plies_ = 0;
  }
}

bool PlainModel::backs_capture(Point far, Point victim) const {
  if (is_partner(at(far))) return true;
  if (is_hostile_corner(far) || (rules_.camps_capture && is_camp(far) && !is_camp(victim)))
    return true;
  if (is_throne(far)) {
    if (rules_.throne_hostile == Rules::ThroneHostile::kAlways) return true;
    if (rules_.throne_hostile == Rules::ThroneHostile::kEmpty && at(far) == '.') return true;
    if (rules_.throne_hostile == Rules::ThroneHostile::kEmptyToBlack && at(far) == '.' &&
        at(victim) == 'b') {
      return true;
    }
  }
  if (at(far) != 'K' || mover_ == Side::kWhite) return false;
  return rules_.linnaean_capture && is_throne(far) &&
         std::ranges::count_if(kSteps, [&](Point step) { return at(far + step) == 'b'; }) == 3;
}

bool PlainModel::king_falls(Point king, Point step) const {
  const auto closed = [&](Point toward) {
    const Point side = king + toward;
    return at(side) == 'b' || is_throne(side) || is_hostile_corner(side) ||
           (is_camp(side) && !is_camp(king)) ||
           (at(side) == '#' && rules_.king_capture == Rules::KingCapture::kFourWithEdge);
  };
  const bool by_throne = rules_.throne && std::abs(king.x - 4) + std::abs(king.y - 4) <= 1;
  const bool two_suffice = rules_.king_capture == Rules::KingCapture::kTwo ||
                           (rules_.king_capture == Rules::KingCapture::kTwoOffThrone && !by_throne);
  return two_suffice ? closed(step) : std::ranges::all_of(kSteps, closed);
}

bool PlainModel::is_encircled() const {
  std::vector<Point> reached;
  for (Square square = 0; square < kSquareCount; ++square) {
    if (cells_[square] == 'w' || cells_[square] == 'K') reached.push_back({square % 9, square / 9});
  }
  for (std::size_t i = 0; i < reached.size(); ++i) {
    for (const Point step : kSteps) {
      const Point next = reached[i] + step;
      if (at(next) == '#') return false;
      if (at(next) != 'b' && std::ranges::count(reached, next) == 0) reached.push_back(next);
    }
  }
  return true;
}

std::optional<Reason> PlainModel::shift(Move move) {
  const Point to{move.to() % 9, move.to() / 9};
  const char piece = cells_[move.to()] = std::exchange(cells_[move.from()], '.');
  ++quiet_plies_;
  if (piece != 'K' || rules_.king_armed == Rules::KingArmed::kYes ||
      rules_.king_armed == Rules::KingArmed::kHammer) {
    capture_from(to);
  }
  bool king_captured = false;
  bool on_edge = false;
  for (const Point step : kSteps) {
    const Point victim = to + step;
    on_edge |= at(victim) == '#';
    king_captured |= piece == 'b' && at(victim) == 'K' && king_falls(victim, step);
  }
  mover_ = opponent(mover_);
  const bool out = rules_.escape == Rules::Escape::kEdge ? on_edge : is_hostile_corner(to);
  if (piece == 'K' && out) return Reason::kEscape;
  if (king_captured) return Reason::kKingCaptured;
  if (piece == 'b' && rules_.encirclement && is_encircled()) return Reason::kEncircled;
  if (piece != 'b' && rules_.exit_fort && has_exit_fort()) return Reason::kExitFort;
  return std::nullopt;
}

std::optional<Outcome> PlainModel::play(Move move) {
  const Side side = mover_;
  if (const std::optional<Reason> win = shift(move)) return Outcome{win_for(side), *win};
  history_.emplace_back(cells_, mover_);
  if (moves().empty()) {
    return Outcome{rules_.no_moves == Rules::NoMoves::kDraw ? Result::kDraw : win_for(side),
                   Reason::kNoMoves};
  }
  return repetition_or_limit(side);
}

std::optional<Outcome> PlainModel::repetition_or_limit(Side last_mover) const {
  if (std::ranges::count(history_, history_.back()) == rules_.repetition_count) {
    const std::array results{Result::kDraw, Result::kBlack, Result::kWhite,
                             win_for(opponent(last_mover))};
    return Outcome{results.at(static_cast<std::size_t>(rules_.repetition)), Reason::kRepetition};
  }
  if (rules_.max_plies > 0 && std::ssize(history_) > rules_.max_plies) {
    return Outcome{rules_.ply_limit == Rules::PlyLimit::kDraw ? Result::kDraw : Result::kBlack,
                   Reason::kPlyLimit};
  }
  if (rules_.max_quiet_plies > 0 && quiet_plies_ == rules_.max_quiet_plies)
    return Outcome{Result::kDraw, Reason::kNoCaptures};
  return std::nullopt;
}

}  // namespace tablut
