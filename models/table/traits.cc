#include "models/table/traits.h"

#include <array>

namespace tablut::table {

Traits traits_of(const Rules& rules) {
  using Armed = Rules::KingArmed;
  using Capture = Rules::KingCapture;
  using Hostile = Rules::ThroneHostile;
  using Repetition = Rules::Repetition;
  const bool corners = rules.escape == Rules::Escape::kCorner;
  const bool throne = rules.throne;
  const Hostile hostile = throne ? rules.throne_hostile : Hostile::kNever;
  const std::array facts{
      corners,
      rules.king_armed == Armed::kAnvil || rules.king_armed == Armed::kYes,
      rules.king_armed == Armed::kHammer || rules.king_armed == Armed::kYes,
      rules.king_capture == Capture::kTwo || rules.king_capture == Capture::kTwoOffThrone,
      rules.king_capture == Capture::kTwoOffThrone && throne,
      rules.king_capture == Capture::kFourWithEdge && corners,
      !throne,
      throne && rules.throne_stop == Rules::ThroneStop::kKing,
      throne && (!rules.throne_cross || rules.throne_crossers != Rules::ThroneCrossers::kAll),
      throne && (!rules.throne_cross || rules.throne_crossers == Rules::ThroneCrossers::kKing),
      throne && !rules.throne_cross,
      hostile != Hostile::kNever,
      hostile == Hostile::kEmpty || hostile == Hostile::kAlways,
      hostile == Hostile::kAlways,
      throne && rules.linnaean_capture,
      rules.camps,
      rules.camps && rules.camps_capture,
      rules.encirclement,
      rules.repetition == Repetition::kWhiteLoses,
      rules.repetition == Repetition::kBlackLoses,
      rules.repetition == Repetition::kRepeaterLoses || rules.repetition == Repetition::kForbidden,
      rules.repetition == Repetition::kForbidden,
      rules.repetition_count == 2,
      rules.repetition_count > 3,
      rules.max_plies > 0,
      rules.has_deadline(),
      rules.max_quiet_plies > 0,
      rules.no_moves == Rules::NoMoves::kDraw,
      rules.shieldwall,
      rules.exit_fort};
  static_assert(facts.size() == kTraitCount);
  Traits traits;
  for (std::size_t i = 0; i < kTraitCount; ++i) traits[i] = facts[i];
  return traits;
}

}  // namespace tablut::table
