#include "tools/arena/score_sample.h"

#include <boost/math/distributions/normal.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/base/random.h"
#include "core/symmetry.h"

namespace tablut {
namespace {

/// The sum of `term(score - mean)` over the scores.
template <typename Term>
double sum_over(const std::array<int, 5>& counts, double mean, const Term& term) {
  double sum = 0;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    if (counts[i] > 0) sum += counts[i] * term(static_cast<double>(i) / 4 - mean);
  }
  return sum;
}

/// The point between `inside` and `outside` at which `holds` stops holding, if it ever does.
template <typename Predicate>
double boundary(double inside, double outside, const Predicate& holds) {
  for (int i = 0; i < 50; ++i) {
    const double middle = (inside + outside) / 2;
    (holds(middle) ? inside : outside) = middle;
  }
  return inside;
}

}  // namespace

std::uint64_t identity_of(std::span<const Move> moves) {
  std::uint64_t least = std::numeric_limits<std::uint64_t>::max();
  for (const Symmetry symmetry : Symmetry::all()) {
    std::uint64_t digest = 0;
    for (const Move move : moves)
      digest = mix(digest, symmetry(move.from()) * kSquareCount + symmetry(move.to()));
    least = std::min(least, digest);
  }
  return least;
}

bool ScoreSample::add(std::uint64_t identity, int quarters) {
  ++size_;
  ++counts_[quarters];
  const int times = ++times_seen_[identity];
  squares_ += 2 * times - 1;
  return times == 1;
}

double ScoreSample::mean() const {
  return sum_over(counts_, 0, [](double score) { return score; }) / size_;
}

double ScoreSample::log_likelihood_ratio(double mean) const {
  const double tilt = boundary(-1 / (1 - mean), 1 / mean, [&](double slope) {
    return sum_over(counts_, mean, [&](double gap) { return gap / (1 + slope * gap); }) > 0;
  });
  return effective_size() / size_ *
         sum_over(counts_, mean, [&](double gap) { return std::log1p(tilt * gap); });
}

Interval ScoreSample::interval(double level) const {
  const double deviations = quantile(boost::math::normal(), (1 + level) / 2);
  const auto plausible = [&](double score) {
    return score > 0 && score < 1 && 2 * log_likelihood_ratio(score) < deviations * deviations;
  };
  return {boundary(mean(), 0, plausible), boundary(mean(), 1, plausible)};
}

}  // namespace tablut
