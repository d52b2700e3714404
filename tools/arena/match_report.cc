#include "tools/arena/match_report.h"

#include <fmt/ranges.h>

#include "core/base/counted.h"
#include "core/game_json.h"
#include "core/notation.h"
#include "core/wording.h"

namespace tablut {

Json match_json(const MatchSummary& summary) {
  const auto [low, high] = summary.score_interval;
  return {{"games", summary.games},
          {"distinct_games", summary.distinct_games},
          {"score", summary.score},
          {"score_interval", summary.score_interval},
          {"elo", elo_of(summary.score)},
          {"elo_interval", {elo_of(low), elo_of(high)}},
          {"as_white", summary.as_white},
          {"as_black", summary.as_black},
          {"reasons", reasons_json(summary.reasons)}};
}

std::string describe_score(const MatchSummary& summary) {
  const auto [low, high] = summary.score_interval;
  return fmt::format("{:.1f}% of {} (95% interval {:.1f}% to {:.1f}%)", 100 * summary.score,
                     counted(summary.games, "game"), 100 * low, 100 * high);
}

std::string summary_text(const MatchSummary& summary) {
  const auto [low, high] = summary.score_interval;
  std::string text =
      fmt::format("A scored {}\nElo {:+.0f} ({:+.0f} to {:+.0f})\n", describe_score(summary),
                  elo_of(summary.score), elo_of(low), elo_of(high));
  for (const auto& [side, record] :
       {std::pair("White", summary.as_white), std::pair("Black", summary.as_black)}) {
    text += fmt::format("A as {}: {} won, {} drawn, {} lost\n", side, record.wins, record.draws,
                        record.losses);
  }
  text += fmt::format("Endings: {}\n", describe_reasons(summary.reasons));
  if (summary.distinct_games < summary.games) {
    text += fmt::format("Only {} of the games differ; the interval allows for that.\n",
                        summary.distinct_games);
  }
  return text;
}

std::string verdict_name(const Sprt& sprt) {
  if (!sprt.accepted()) return "undecided";
  return sprt.accepted() == Sprt::Hypothesis::kHigher ? "higher" : "lower";
}

std::string games_text(std::span<const MatchGame> games) {
  std::string text;
  for (const MatchGame& game : games) {
    text += fmt::format("{} # game {}; A is {}; {}\n", to_string(game.moves), game.number + 1,
                        name_of(game.a_plays()), describe(game.outcome));
  }
  return text;
}

}  // namespace tablut
