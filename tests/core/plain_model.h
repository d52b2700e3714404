#pragma once

#include <array>
#include <optional>
#include <utility>
#include <vector>

#include "core/move.h"
#include "core/outcome.h"
#include "core/rules.h"

namespace tablut {

/// The rules written a second time, square by square and with no thought for speed. It shares no
/// logic with the bitboards.
class PlainModel {
 public:
  PlainModel(const Rules& rules, const Position& start);

  [[nodiscard]] std::vector<Move> moves() const;
  std::optional<Outcome> play(Move move);
  [[nodiscard]] Position position() const;

 private:
  struct Point {
    int x;
    int y;

    Point operator+(Point other) const { return {x + other.x, y + other.y}; }
    bool operator==(const Point&) const = default;
  };
  static constexpr std::array<Point, 4> kSteps{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};
  using Cells = std::array<char, kSquareCount>;

  /// `b`, `w`, `K`, `.`, or `#` off the board.
  [[nodiscard]] char at(Point point) const;
  [[nodiscard]] bool is_throne(Point point) const;
  [[nodiscard]] bool is_hostile_corner(Point point) const;
  [[nodiscard]] bool is_camp(Point point) const;
  [[nodiscard]] bool may_stop(char piece, Point point) const;
  [[nodiscard]] bool may_cross_throne(char piece) const;
  void add_moves(Point from, Point step, std::vector<Move>& moves) const;
  [[nodiscard]] bool backs_capture(Point far, Point victim) const;
  [[nodiscard]] bool king_falls(Point king, Point step) const;
  [[nodiscard]] bool is_encircled() const;
  [[nodiscard]] bool is_partner(char cell) const;
  [[nodiscard]] std::vector<Point> shieldwall(Point arrival, Point along) const;
  [[nodiscard]] bool has_exit_fort() const;
  void capture_from(Point arrival);
  [[nodiscard]] bool is_forbidden(Move move) const;
  /// Changes the board and the side to move. Returns how the mover has won, if he has.
  std::optional<Reason> shift(Move move);
  [[nodiscard]] std::optional<Outcome> repetition_or_limit(Side last_mover) const;

  Rules rules_;
  Cells cells_{};
  Side mover_;
  int quiet_plies_ = 0;
  std::vector<std::pair<Cells, Side>> history_;
};

}  // namespace tablut
