#include "core/variant.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/game.h"
#include "core/notation.h"
#include "core/outcome.h"

namespace tablut {

Variant::Variant(const Rules& rules)
    : rules_(rules),
      throne_(rules.throne ? Bitboard::of(kCentre) : Bitboard()),
      camps_(rules.camps ? usual_layout().black : Bitboard()),
      hostile_camps_(rules.camps_capture ? camps_ : Bitboard()),
      hostile_corners_(rules.escape == Rules::Escape::kCorner ? kCorners : Bitboard()),
      escapes_(rules.escape == Rules::Escape::kCorner ? kCorners : kEdge),
      king_stops_(rules.throne_stop == Rules::ThroneStop::kKing ? Bitboard::all() : ~throne_),
      soldier_stops_(~(throne_ | hostile_corners_)),
      crossable_(rules.throne_cross ? Bitboard::all() : ~throne_) {
  if ((rules.shieldwall || rules.exit_fort) && rules.escape != Rules::Escape::kCorner)
    throw InputError("{} needs escape=corner", rules.shieldwall ? "shieldwall" : "exit_fort");
  const auto bar = [&](Side side) {
    barriers_[static_cast<std::size_t>(side)] = throne_ & crossable_;
  };
  if (rules.throne_crossers != Rules::ThroneCrossers::kAll) bar(Side::kBlack);
  if (rules.throne_crossers == Rules::ThroneCrossers::kKing) bar(Side::kWhite);
  for (const Direction direction : kDirections) {
    enterable_[direction] = kLandings[direction] - (camps_ & step(~camps_, direction));
    for (const Square from : Bitboard::all()) {
      for (Bitboard head = Bitboard::of(from); head.any(); head &= crossable_) {
        head = step(head, direction) & enterable_[direction];
        rays_[from][direction] |= head;
      }
    }
  }
  naming_source("the rules' start", [&] {
    if (const auto outcome = Game(*this).outcome()) {
      throw InputError("the game is already over ({})", name_of(outcome->reason));
    }
  });
}

void Variant::check(const Board& board) const {
  if (const Bitboard astray = (board.black | board.guards) - soldier_stops_; astray.any()) {
    throw InputError("impossible position: only the king may stand on {}, {}",
                     square_name(astray.first()),
                     throne_.has(astray.first()) ? "the throne" : "a corner");
  }
  for (const Side side : {Side::kWhite, Side::kBlack}) {
    const int most =
        std::max(rules_.start.soldiers(side).count(), usual_layout().soldiers(side).count());
    if (board.soldiers(side).count() > most) {
      throw InputError("impossible position: {} has {} soldiers, and these rules allow {}",
                       name_of(side), board.soldiers(side).count(), most);
    }
  }
}

}  // namespace tablut
