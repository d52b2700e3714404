#include "tools/experiments/balance/cell.h"

#include <utility>

#include "core/base/random.h"

namespace tablut {

std::vector<std::vector<ScoredGame>> trials_of(const Variant& variant,
                                               std::span<const Sample> samples) {
  const std::vector<Symmetry> symmetries = symmetries_of(variant.start());
  std::vector<std::vector<ScoredGame>> networks;
  for (const Sample& sample : samples) {
    std::vector<ScoredGame>& trials = networks.emplace_back();
    for (const MatchGame& game : sample.games)
      trials.push_back({identity_of(game.moves), white_half_points(game.outcome.result)});
  }
  return networks;
}

void Endings::add(Outcome outcome) {
  ++games;
  ++reasons[static_cast<std::size_t>(outcome.reason)];
  if (outcome.result == Result::kDraw) {
    ++(outcome.reason == Reason::kPlyLimit ? ply_limit : real_draws);
  } else {
    ++(outcome.result == Result::kWhite ? white : black);
  }
}

Cell::Cell(const Pairing& pairing, const Variant& variant, std::vector<Sample> played)
    : Pairing(pairing),
      samples(std::move(played)),
      white_score(trials_of(variant, samples)),
      decisive_share(share_of(trials_of(variant, samples), {0, 2})) {
  for (const Sample& sample : samples) {
    for (const MatchGame& game : sample.games) endings.add(game.outcome);
  }
}

std::vector<Move> canonical_line(std::span<const Move> moves,
                                 std::span<const Symmetry> symmetries) {
  std::vector<Move> first(moves.begin(), moves.end());
  std::vector<Move> image(moves.size());
  for (const Symmetry symmetry : symmetries) {
    std::ranges::transform(moves, image.begin(), symmetry);
    if (image < first) std::swap(first, image);
  }
  return first;
}

int white_half_points(Result result) {
  if (result == Result::kDraw) return 1;
  return result == Result::kWhite ? 2 : 0;
}

Side favourite_in(const Cell& cell) {
  return cell.white_score.mean() >= 0.5 ? Side::kWhite : Side::kBlack;
}

std::optional<Side> clear_favourite(const Cell& cell) {
  const auto [low, high] = cell.white_score.interval();
  if (low > 0.5) return Side::kWhite;
  return high < 0.5 ? std::optional(Side::kBlack) : std::nullopt;
}

}  // namespace tablut
