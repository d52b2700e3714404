#pragma once

#include <string>

#include "tools/analysis/analysis.h"

// Verdicts in words, for the terminal and for annotated games.
namespace tablut {

/// "61.0%". Only a certainty is 100%.
std::string percent_text(float chance, int decimals = 1);

/// "White 61.0%, draw 2.5%, Black 36.5%".
std::string describe(const Chances& chances);
/// "White wins in 5 plies" or "in at most 21 plies" if there is a proof, and else the chances.
std::string describe(const Verdict& verdict);
/// "White has a fort that Black can never break, and so at least a draw."
std::string describe(const Fort& fort);

/// "7. e3-b3" for the side that began the game, and "7... d1-d3" for the other. Plies count from 1.
std::string numbered(int ply, Move move);

}  // namespace tablut
