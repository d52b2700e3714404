#include "tools/arena/sprt.h"

#include <cmath>

#include "core/base/error.h"

namespace tablut {

Sprt::Sprt(double lower_elo, double higher_elo)
    : lower_score_(score_of(lower_elo)), higher_score_(score_of(higher_elo)) {
  if (!(lower_elo < higher_elo)) {
    throw InputError("the SPRT's first Elo, {}, must be below its second, {}", lower_elo,
                     higher_elo);
  }
}

double Sprt::bound() { return std::log((1 - kErrorRate) / kErrorRate); }

void Sprt::follow(std::span<const MatchGame> games) {
  while (!accepted() && games_taken() + 2 <= games.size()) {
    const bool fresh = add_pair(pairs_, games[games_taken()], games[games_taken() + 1]);
    repeats_in_a_row_ = fresh ? 0 : repeats_in_a_row_ + 1;
    evidence_ =
        pairs_.log_likelihood_ratio(lower_score_) - pairs_.log_likelihood_ratio(higher_score_);
  }
}

bool Sprt::finished() const {
  constexpr int kRepeatsToGiveUp = 100;
  return accepted() || repeats_in_a_row_ >= kRepeatsToGiveUp;
}

std::optional<Sprt::Hypothesis> Sprt::accepted() const {
  if (std::abs(evidence_) < bound()) return std::nullopt;
  return evidence_ > 0 ? Hypothesis::kHigher : Hypothesis::kLower;
}

}  // namespace tablut
