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

void Sprt::add_pair(int quarters) {
  if (verdict()) return;
  ++pairs_[quarters];
  evidence_ =
      log_likelihood_ratio(pairs_, lower_score_) - log_likelihood_ratio(pairs_, higher_score_);
}

void Sprt::follow(std::span<const MatchGame> games) {
  for (; !verdict() && games_taken_ + 2 <= games.size(); games_taken_ += 2) {
    const MatchGame& first = games[games_taken_];
    const MatchGame& second = games[games_taken_ + 1];
    const bool fresh = pairs_seen_.emplace(first.moves, second.moves).second;
    repeats_in_a_row_ = fresh ? 0 : repeats_in_a_row_ + 1;
    if (fresh) add_pair(first.half_points() + second.half_points());
  }
}

bool Sprt::finished() const {
  constexpr int kRepeatsToGiveUp = 100;
  return verdict() || repeats_in_a_row_ >= kRepeatsToGiveUp;
}

std::optional<Sprt::Verdict> Sprt::verdict() const {
  if (std::abs(evidence_) < bound()) return std::nullopt;
  return evidence_ > 0 ? Verdict::kHigher : Verdict::kLower;
}

}  // namespace tablut
