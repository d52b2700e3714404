#pragma once

#include <cstddef>
#include <numbers>
#include <set>
#include <span>
#include <utility>
#include <vector>

namespace tablut {

inline constexpr double kEloPerLogit = 400 / std::numbers::ln10;

/// Games in which the logit of White's score is a sum of unknowns, each times a factor.
struct Observation {
  std::vector<std::pair<std::size_t, double>> terms;
  double white_points;
  double games;
};

struct Coefficient {
  double logit;
  /// Half its 95% interval. Draws count as coin tosses, so it is a little wide.
  double margin;
};

/// The likeliest unknowns. Those in `anchors` stay at zero.
std::vector<Coefficient> fit_logistic(std::span<const Observation> observations,
                                      std::size_t unknowns,
                                      const std::set<std::size_t>& anchors = {});

}  // namespace tablut
