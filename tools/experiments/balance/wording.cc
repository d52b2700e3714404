#include "tools/experiments/balance/wording.h"

#include <fmt/format.h>

#include <cmath>

#include "core/base/counted.h"

namespace tablut {
namespace {

/// How the fairest stands to the next.
std::string lead_over(const Findings& next, double probability) {
  if (next.headline().mostly_drawn()) return "";
  if (probability < 0.95) {
    return fmt::format(" These games do not tell it from the next, “{}”.", next.name);
  }
  return fmt::format(" It is fairer than the next, “{}”, with a probability of {}.", next.name,
                     describe_probability(probability));
}

}  // namespace

std::string points(double share) {
  const double to_an_end = std::min(share, 1 - share);
  return fmt::format("{:.{}f}", 100 * share, to_an_end > 0.0005 && to_an_end < 0.01 ? 1 : 0);
}

std::string percent(double share) { return points(share) + "%"; }

std::string describe_probability(double probability) {
  if (probability > 0.99) return "over 99%";
  return probability < 0.01 ? "under 1%" : percent(probability);
}

std::string describe(double share, const Interval& interval) {
  return fmt::format("{} ({}–{})", percent(share), points(interval[0]), points(interval[1]));
}

std::string describe(const Estimate& estimate) {
  return describe(estimate.mean(), estimate.interval());
}

std::string describe(const PeopleScore& people) {
  const std::string score = fmt::format("{:g}%", 100 * people.white_score);
  if (people.games == 0) return "about " + score;
  return fmt::format("{} (±{}, in {})", score, points(people.margin),
                     counted(people.games, "game"));
}

std::string describe(const Pairing& pairing) {
  switch (pairing.purpose) {
    case Purpose::kTraining: return fmt::format("1/{:.0f} of training", 1 / pairing.training_share);
    case Purpose::kOdds:
      return fmt::format("White {}, Black {}", fmt::group_digits(pairing.white_visits),
                         counted(pairing.black_visits, "visit"));
    case Purpose::kChallenge:
      return fmt::format("{} by a challenger, {}", name_of(*pairing.challenger),
                         counted(pairing.visits(), "visit"));
    case Purpose::kReference: return "alphabeta, " + counted(pairing.visits(), "node");
    default: return counted(pairing.visits(), "visit");
  }
}

std::string describe_fully(const Pairing& pairing) {
  const bool lacks_visits = pairing.purpose == Purpose::kTraining;
  return describe(pairing) + (lacks_visits ? ", " + counted(pairing.visits(), "visit") : "");
}

std::string verdict_of(const Findings& variant) {
  const Cell& cell = variant.headline();
  const std::optional<Side> favourite = clear_favourite(cell);
  return fmt::format("{} At {}, White scores {}{}.",
                     favourite ? fmt::format("{} is favoured.", name_of(*favourite))
                               : "These games do not show which side is favoured.",
                     describe(cell), describe(cell.white_score),
                     cell.mostly_drawn() ? ", but most games were drawn" : "");
}

std::string conclusion_of(std::span<const Findings> variants) {
  if (variants.size() == 1) return verdict_of(variants.front());
  const Ranking ranking = rank_by_fairness(variants);
  const std::size_t first = ranking.order[0];
  const std::size_t second = ranking.order[1];
  const Cell& cell = variants[first].headline();
  if (cell.mostly_drawn())
    return "These games cannot say which variant is the fairest: in each, most were drawn.";
  const bool some_drawn = variants[ranking.order.back()].headline().mostly_drawn();
  const std::optional<Side> favourite = clear_favourite(cell);
  return fmt::format("“{}” came out the fairest{}{}: at {}, White scores {}.{}",
                     variants[first].name, some_drawn ? " of those that are not mostly drawn" : "",
                     favourite ? fmt::format(", though it favours {}", name_of(*favourite)) : "",
                     describe(cell), describe(cell.white_score),
                     lead_over(variants[second], ranking.ahead[first][second]));
}

std::string conclusion_on_people(std::span<const Findings> variants) {
  const PeopleComparison comparison = compare_with_people(variants);
  const Nearness* const nearest = comparison.nearest();
  if (comparison.variants < 2 || nearest == nullptr) return "";
  return fmt::format(
      "Over the {} rule sets of which people's games were counted, the program is nearest to them "
      "with {}: {:.1f} points away on average, and within the margins in {}. A guess of 50% for "
      "each would be {:.1f} away.",
      comparison.variants, describe_fully(nearest->players), 100 * nearest->distance,
      nearest->agreeing, 100 * comparison.distance_of_even);
}

}  // namespace tablut
