#include "tools/analysis/wording.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/notation.h"
#include "core/wording.h"

namespace tablut {

std::string percent_text(float chance, int decimals) {
  const double most = chance < 1 ? 100 - std::pow(10, -decimals) : 100;
  return fmt::format("{:.{}f}%", std::min<double>(100 * chance, most), decimals);
}

std::string describe(const Chances& chances) {
  return fmt::format("White {}, draw {}, Black {}", percent_text(chances.white),
                     percent_text(chances.draw), percent_text(chances.black));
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
