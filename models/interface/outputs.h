#pragma once

namespace tablut {

/// A value head's outputs: logits for White, draw and Black, then the length still to play.
inline constexpr int kValueOutputs = 4;
/// That length is the logarithm of the plies left, as a multiple of this.
inline constexpr float kTypicalPliesLeft = 20;
/// Auxiliary outputs for each square: the king ends here; Black will stand here; White will.
inline constexpr int kForecastChannels = 3;

}  // namespace tablut
