#include "tools/analysis/wording.h"

#include <fmt/format.h>

#include "core/notation.h"
#include "core/wording.h"

namespace tablut {

std::string describe(const Chances& chances) {
  return fmt::format("White {:.1f}%, draw {:.1f}%, Black {:.1f}%", 100 * chances.white,
                     100 * chances.draw, 100 * chances.black);
}

std::string describe(const Verdict& verdict) {
  if (!verdict.proof) return describe(verdict.chances);
  const auto [result, plies] = *verdict.proof;
  if (result == Result::kDraw) return "a proven draw";
  if (plies == 0) return fmt::format("{} has won", result == Result::kWhite ? "White" : "Black");
  return fmt::format("{} in {}{}", describe(result), verdict.exact ? "" : "at most ",
                     plies_text(plies));
}

std::string describe(const Fort& fort) {
  if (fort.mutual) return "Neither side can ever break the other's fort, so it is a draw.";
  return fmt::format("{} has a fort that {} can never break, and so {}.", name_of(fort.owner),
                     name_of(opponent(fort.owner)),
                     fort.at_worst == Result::kDraw ? "at least a draw" : "a win by repetition");
}

std::string numbered(int ply, Move move) {
  return fmt::format("{}{} {}", (ply + 1) / 2, ply % 2 == 1 ? "." : "...", to_string(move));
}

}  // namespace tablut
