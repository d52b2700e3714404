#include "tools/arena/logistic_fit.h"

#include <boost/math/distributions/normal.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace tablut {
namespace {

using Vector = std::vector<double>;
using Matrix = std::vector<Vector>;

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

void take_in(const Observation& observation, std::span<const Coefficient> found, Vector& gradient,
             Matrix& curvature) {
  const auto& [terms, points, games] = observation;
  double logit = 0;
  for (const auto& [i, factor] : terms) logit += factor * found[i].logit;
  const double expected = 1 / (1 + std::exp(-logit));
  for (const auto& [i, factor] : terms) {
    gradient[i] += factor * (points - games * expected);
    for (const auto& [j, other] : terms)
      curvature[i][j] += factor * other * games * expected * (1 - expected);
  }
}

}  // namespace

std::vector<Coefficient> fit_logistic(std::span<const Observation> observations,
                                      std::size_t unknowns, const std::set<std::size_t>& anchors) {
  std::vector<Coefficient> found(unknowns);
  const double deviations = quantile(boost::math::normal(), 0.975);
  double moved = 1;
  for (int newton_steps = 0; newton_steps < 200 && moved > 1e-6; ++newton_steps) {
    Vector gradient(unknowns);
    Matrix curvature(unknowns, Vector(unknowns));
    for (std::size_t i = 0; i < unknowns; ++i) {
      // A faint pull toward zero decides what the games leave open.
      curvature[i][i] = anchors.contains(i) ? 1e12 : 1e-4;
      gradient[i] = -curvature[i][i] * found[i].logit;
    }
    for (const Observation& one : observations) take_in(one, found, gradient, curvature);
    const Matrix covariance = inverse(curvature);
    Vector step;
    for (const Vector& row : covariance) {
      step.push_back(std::transform_reduce(row.begin(), row.end(), gradient.begin(), 0.0));
    }
    // Full steps can overshoot while the scores are far from their expectations.
    moved = std::abs(std::ranges::max(step, {}, [](double value) { return std::abs(value); }));
    for (std::size_t i = 0; i < unknowns; ++i) {
      found[i].logit += step[i] / std::max(1.0, moved);
      found[i].margin = deviations * std::sqrt(covariance[i][i]);
    }
  }
  return found;
}

}  // namespace tablut
