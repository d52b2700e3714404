#include "tools/experiments/runs/gain.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/base/counted.h"
#include "core/wording.h"

namespace tablut {
namespace {

std::string describe_match(const RatedMatch& match, std::string_view opponent) {
  const WinDrawLoss both{.wins = match.as_white.wins + match.as_black.wins,
                         .draws = match.as_white.draws + match.as_black.draws,
                         .losses = match.as_white.losses + match.as_black.losses};
  return fmt::format(" Against {}, it won {}, drew {} and lost {}.", opponent, both.wins,
                     both.draws, both.losses);
}

}  // namespace

std::string describe_gain(std::span<const RatedMatch> matches, int visits, std::int64_t steps) {
  const std::vector<Rating> ratings = fit_ratings(matches).ratings;
  if (ratings.empty()) {
    return fmt::format("This run has not been rated at {}, so what training gained is not known.",
                       counted(visits, "visit"));
  }
  const Rating& first = ratings.front();
  const Rating& last = ratings.back();
  const long low = std::lround(last.interval[0]);
  const long high = std::lround(last.interval[1]);
  std::string_view verdict = "shows no clear gain yet:";
  if (low > 0) verdict = "gained";
  if (high < 0) verdict = "made the network weaker:";
  std::string text = fmt::format(
      "Training{}{} {} {} Elo (95% interval {} to {}), at {}.",
      first.player > 0 ? " from step " + with_commas(first.player) : "",
      last.player < steps
          ? fmt::format(" up to step {} of {}", with_commas(last.player), with_commas(steps))
          : "",
      verdict, std::lround(last.elo), low, high, counted(visits, "visit"));
  const auto direct = std::ranges::find_if(matches, [&](const RatedMatch& match) {
    return match.player == last.player && match.opponent == first.player;
  });
  if (direct != matches.end())
    text +=
        describe_match(*direct, first.player > 0 ? "that network" : "the network it began with");
  return text;
}

}  // namespace tablut
