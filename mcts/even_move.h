#pragma once

#include <cmath>
#include <optional>

#include "core/base/random.h"
#include "core/game.h"
#include "mcts/evaluator.h"

namespace tablut {

/// How far the favoured side is ahead, from 0 for an even game to 1 for a won one.
inline float lead_in(const Chances& chances) { return std::abs(chances.white - chances.black); }

/// Plays whichever of `choices` random moves leaves the evaluator's chances the most even, and
/// returns those chances. If each of them would decide the game, it plays none.
///
/// Under lopsided rules hardly any random opening is even, and a few such moves make it so.
std::optional<Chances> play_toward_even(Game& game, Evaluator& evaluator, int choices,
                                        Random& random);

}  // namespace tablut
