#include "tools/experiments/balance/remarks.h"

#include <fmt/ranges.h>

#include <cmath>

#include "core/base/counted.h"
#include "core/notation.h"
#include "core/wording.h"
#include "tools/experiments/balance/people.h"
#include "tools/experiments/balance/wording.h"

namespace tablut {
namespace {

std::string remark_on_training(const Findings& variant) {
  return fmt::format("Each network was trained{}, from {}.",
                     variant.positions > 0 ? " for " + counted(variant.positions, "position") : "",
                     variant.began_from.empty()
                         ? "nothing"
                         : fmt::format("the network {}", fmt::join(variant.began_from, " or ")));
}

/// A fit that may be zero or less says nothing of a piece's worth.
bool is_clear(const std::optional<PieceValue>& value) { return value && value->interval[0] >= 1; }

std::string describe_worth(std::string_view piece, const std::optional<PieceValue>& value) {
  if (!is_clear(value)) return fmt::format("These games cannot tell what a {} is worth.", piece);
  return fmt::format("A {} is worth {:.0f} Elo ({:.0f} to {:.0f}).", piece, value->elo,
                     value->interval[0], value->interval[1]);
}

std::string remark_on_pieces(const GameFacts& facts) {
  if (!is_clear(facts.guard) && !is_clear(facts.soldier))
    return describe_worth("guard or a soldier", std::nullopt);
  std::string text =
      describe_worth("guard", facts.guard) + " " + describe_worth("soldier", facts.soldier);
  if (is_clear(facts.guard) && is_clear(facts.soldier))
    text += fmt::format(" That is about {:.1f} soldiers a guard.",
                        facts.guard->elo / facts.soldier->elo);
  return text;
}

/// It claims a level only where the ladder's scores have one.
std::string remark_on_odds(const LevelOdds& odds, const Trend& ladder) {
  const std::string_view other = name_of(opponent(odds.favourite));
  const Cell& level = *ladder.cells.front();
  const Cell& last = *ladder.cells.back();
  if (odds.wavers)
    return "As the search odds grow, the score crosses 50% and comes back, so no odds can be "
           "named.";
  if (!clear_favourite(level)) {
    return fmt::format("At {} each, White scores {}, so neither side clearly needs odds.",
                       describe(level), describe(level.white_score));
  }
  if (!odds.ratio) {
    return fmt::format(
        "{} did not draw level at any odds that were played. At the longest, {}, White scores {}.",
        other, describe(last), describe(last.white_score));
  }
  return fmt::format(
      "Starting from {} each, the score crosses 50% when {} has about {:.1f} times as many as {} "
      "({:.1f} {}).",
      describe(level), other, *odds.ratio, name_of(odds.favourite), *odds.low,
      odds.high ? fmt::format("to {:.1f}", *odds.high) : "or more");
}

std::string remark_on_challenge(const Challenge& challenge, const Cell& level) {
  const double white_score = level.white_score.mean();
  const double before = challenge.side == Side::kWhite ? white_score : 1 - white_score;
  const auto change = [](double share) { return fmt::format("{:+}", std::lround(100 * share)); };
  return fmt::format(
      "A challenger that was trained as {0} alone, against the finished network, took {0}'s score "
      "at {1} from {2} to {3}: a change of {4} ({5} to {6}).",
      name_of(challenge.side), describe(level), percent(before), percent(before + challenge.gain),
      change(challenge.gain), change(challenge.interval[0]), change(challenge.interval[1]));
}

std::string remark_on_people(const PeopleScore& people, const Findings& variant) {
  std::string text = fmt::format("Between people, White scores {}.", describe(people));
  if (!people.caveat.empty()) text += fmt::format(" {}", people.caveat);
  const Cell* const nearest = nearest_cell(variant, people.white_score);
  if (nearest == nullptr) return text;
  const double distance = std::abs(nearest->white_score.mean() - people.white_score);
  return text + fmt::format(" The program is nearest with {}: {}, which is {} away.",
                            describe_fully(*nearest), describe(nearest->white_score),
                            counted(std::lround(100 * distance), "point"));
}

std::string remark_on_endings(const Endings& endings) {
  return fmt::format("Endings: {}.", describe_reasons(endings.reasons));
}

std::optional<std::string> warning_of_trend(const Trend& trend, std::string_view over) {
  if (trend.cells.size() < 2)
    return fmt::format("There is no trend over {}, so the score may not have settled.", over);
  const std::optional<bool> settled = trend.settled();
  if (!settled)
    return fmt::format("There are too few distinct games to tell if the score has settled over {}.",
                       over);
  if (*settled) return std::nullopt;
  const Cell& before = *trend.moved_from();
  const Cell& last = *trend.cells.back();
  const double rose =
      probability_below(before.white_score.plausible_values(), last.white_score.plausible_values());
  return fmt::format("The score has not settled over {}: it went from {} at {} to {} at {}{}.",
                     over, percent(before.white_score.mean()), describe(before),
                     percent(last.white_score.mean()),
                     before.purpose == Purpose::kTraining ? "the end" : describe(last),
                     std::abs(rose - 0.5) < 0.475 ? ", though chance could explain that" : "");
}

std::optional<std::string> warning_of_repeats(std::span<const Cell> cells) {
  const auto worth = [](const Cell& cell) {
    return cell.white_score.games().effective_size() / cell.endings.games;
  };
  const Cell& worst = *std::ranges::min_element(cells, {}, worth);
  if (worth(worst) > 0.5) return std::nullopt;
  return fmt::format(
      "Games repeat: at {}, the {} games hold {} distinct, and count as {:.0f}. The intervals are "
      "wider for it; more sampled plies would vary the games.",
      describe(worst), worst.endings.games, worst.white_score.games().distinct(),
      worst.white_score.games().effective_size());
}

}  // namespace

std::vector<std::string> remarks_on(const Findings& variant) {
  const GameFacts& facts = variant.facts;
  const Estimate& score = variant.headline().white_score;
  std::vector<std::string> remarks;
  if (variant.positions > 0 || !variant.began_from.empty())
    remarks.push_back(remark_on_training(variant));
  if (score.network_means().size() > 1) {
    std::vector<std::string> means;
    std::ranges::transform(score.network_means(), std::back_inserter(means), percent);
    remarks.push_back(
        fmt::format("The seeds gave {}. For these very networks, the interval would be {}–{}.",
                    fmt::join(means, ", "), points(score.games().interval()[0]),
                    points(score.games().interval()[1])));
  }
  remarks.push_back(remark_on_endings(variant.headline().endings));
  remarks.push_back(fmt::format("Games last {} on average; the middle 80% last {} to {}.",
                                plies_text(static_cast<int>(std::lround(facts.mean_length()))),
                                facts.length_at(0.1), facts.length_at(0.9)));
  const OpeningGroup& first = facts.first_moves.front();
  remarks.push_back(
      fmt::format("{} of the games begin with {} or its mirror images. The sampled plies give {}, "
                  "with {:.1f} bits of variety out of a possible {:.1f}.",
                  percent(variant.headline().endings.share(first.endings.games)),
                  to_string(first.moves), counted(facts.distinct_openings, "distinct opening"),
                  facts.opening_bits, std::log2(facts.lengths.size())));
  remarks.push_back(remark_on_pieces(facts));
  if (const auto odds = variant.level_odds())
    remarks.push_back(remark_on_odds(*odds, variant.trend(Purpose::kOdds)));
  if (const auto challenge = variant.challenge())
    remarks.push_back(remark_on_challenge(*challenge, variant.level()));
  if (const auto people = people_score(variant.rules))
    remarks.push_back(remark_on_people(*people, variant));
  return remarks;
}

std::vector<std::string> warnings_about(const Findings& variant) {
  const Cell& cell = variant.headline();
  std::vector<std::string> warnings;
  if (cell.mostly_drawn()) {
    warnings.push_back(fmt::format(
        "{} of the games were drawn or cut off, which pulls the score to 50% whether or not the "
        "rules are fair. The players may be too weak to win: train for longer.",
        percent(1 - cell.decisive_share.mean())));
  }
  const std::optional<Challenge> challenge = variant.challenge();
  if (challenge && challenge->interval[0] > 0) {
    warnings.push_back(fmt::format(
        "A challenger did clearly better as {0}, so self-play may have missed a plan, and the "
        "score may be unfair to {0}.",
        name_of(challenge->side)));
  } else if (challenge && challenge->interval[1] < 0) {
    warnings.emplace_back(
        "The challenger did clearly worse than the network that it began from, so it is no test "
        "for a missed plan.");
  }
  for (const auto& warning :
       {warning_of_trend(variant.trend(Purpose::kStrength), "search strength"),
        warning_of_trend(variant.trend(Purpose::kTraining), "training"),
        warning_of_repeats(variant.cells)}) {
    if (warning) warnings.push_back(*warning);
  }
  if (const double capped = cell.endings.share(cell.endings.ply_limit); capped > 0.05) {
    warnings.push_back(fmt::format(
        "{} of the games reached the ply cap. They score as draws, which may hide a slow win.",
        percent(capped)));
  }
  const Cell& last = variant.cells.back();
  if (last.purpose == Purpose::kReference && clear_favourite(last) &&
      clear_favourite(last) != favourite_in(cell)) {
    warnings.push_back(fmt::format("The networks lean to {}, but alphabeta favours {}.",
                                   name_of(favourite_in(cell)), name_of(*clear_favourite(last))));
  }
  if (cell.samples.size() == 1)
    warnings.emplace_back("One network played, so the intervals leave out the luck of training.");
  return warnings;
}

}  // namespace tablut
