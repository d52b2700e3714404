#include "tools/arena/rating_fit.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <set>
#include <utility>

namespace tablut {
namespace {

constexpr double kEloPerLogit = 400 / std::numbers::ln10;

using Vector = std::vector<double>;
using Matrix = std::vector<Vector>;

/// Games in which White's logit is unknown 0, the advantage, plus one unknown less another.
struct Observation {
  std::size_t white;
  std::size_t black;
  double white_points;
  double games;
};

/// Gauss-Jordan elimination. A positive definite matrix needs no pivoting.
Matrix inverse(Matrix matrix) {
  for (std::size_t pivot = 0; pivot < matrix.size(); ++pivot) {
    const double scale = 1 / std::exchange(matrix[pivot][pivot], 1);
    for (double& value : matrix[pivot]) value *= scale;
    for (std::size_t row = 0; row < matrix.size(); ++row) {
      if (row == pivot) continue;
      const double factor = std::exchange(matrix[row][pivot], 0);
      for (std::size_t i = 0; i < matrix.size(); ++i) matrix[row][i] -= factor * matrix[pivot][i];
    }
  }
  return matrix;
}

struct Fit {
  Vector logits;
  Matrix covariance;
};

/// Newton's method on the likelihood. The unknowns in `anchors` stay at zero.
Fit fit(const std::vector<Observation>& observations, std::size_t unknowns,
        const std::set<std::size_t>& anchors) {
  Fit found{.logits = Vector(unknowns), .covariance = {}};
  for (double moved = 1; moved > 1e-6;) {
    Vector gradient(unknowns);
    Matrix curvature(unknowns, Vector(unknowns));
    for (std::size_t i = 0; i < unknowns; ++i) {
      // A faint pull toward zero decides what the games leave open.
      curvature[i][i] = anchors.contains(i) ? 1e12 : 1e-4;
      gradient[i] = -curvature[i][i] * found.logits[i];
    }
    for (const auto& [white, black, points, games] : observations) {
      const std::array<std::pair<std::size_t, double>, 3> terms{{{0, 1}, {white, 1}, {black, -1}}};
      const double expected =
          1 / (1 + std::exp(found.logits[black] - found.logits[white] - found.logits[0]));
      for (const auto& [i, sign] : terms) {
        gradient[i] += sign * (points - games * expected);
        for (const auto& [j, other] : terms)
          curvature[i][j] += sign * other * games * expected * (1 - expected);
      }
    }
    found.covariance = inverse(curvature);
    Vector step;
    for (const Vector& row : found.covariance) {
      step.push_back(std::transform_reduce(row.begin(), row.end(), gradient.begin(), 0.0));
    }
    // Full steps can overshoot while the scores are far from their expectations.
    moved = std::abs(std::ranges::max(step, {}, [](double value) { return std::abs(value); }));
    for (std::size_t i = 0; i < unknowns; ++i) found.logits[i] += step[i] / std::max(1.0, moved);
  }
  return found;
}

/// A fifth of a drawn game is added, so that a clean sweep gives a finite rating.
Observation observe(std::size_t white, std::size_t black, int white_wins, int draws,
                    int black_wins) {
  const double all_draws = draws + 0.2;
  return {.white = white,
          .black = black,
          .white_points = white_wins + all_draws / 2,
          .games = white_wins + all_draws + black_wins};
}

}  // namespace

RatingTable fit_ratings(std::span<const RatedMatch> matches) {
  std::set<std::int64_t> players;
  for (const RatedMatch& match : matches) players.insert({match.steps, match.opponent});
  if (players.empty()) return {};
  const auto unknown_of = [&](std::int64_t steps) -> std::size_t {
    return 1 + std::distance(players.begin(), players.find(steps));
  };
  // With an offset, each player has a second unknown for its play as Black.
  const auto fit_with = [&](std::size_t black_offset) {
    std::vector<Observation> observations;
    for (const auto& [steps, opponent, white, black] : matches) {
      const std::size_t one = unknown_of(steps);
      const std::size_t other = unknown_of(opponent);
      observations.push_back(
          observe(one, other + black_offset, white.wins, white.draws, white.losses));
      observations.push_back(
          observe(other, one + black_offset, black.losses, black.draws, black.wins));
    }
    return fit(observations, 1 + players.size() + black_offset, {1, 1 + black_offset});
  };
  const Fit overall = fit_with(0);
  const Fit by_colour = fit_with(players.size());

  RatingTable table{.ratings = {}, .white_advantage = kEloPerLogit * overall.logits[0]};
  for (const std::int64_t steps : players) {
    const std::size_t i = unknown_of(steps);
    const auto elo = [](double logit) { return std::round(10 * kEloPerLogit * logit) / 10 + 0.0; };
    const double margin = 1.96 * std::sqrt(overall.covariance[i][i]);
    table.ratings.push_back(
        {.steps = steps,
         .elo = elo(overall.logits[i]),
         .interval = {elo(overall.logits[i] - margin), elo(overall.logits[i] + margin)},
         .white_elo = elo(by_colour.logits[i]),
         .black_elo = elo(by_colour.logits[i + players.size()])});
  }
  return table;
}

}  // namespace tablut
