#include "tools/cli/match_report.h"

#include <fmt/format.h>

#include <utility>

#include "tools/cli/program.h"
#include "tools/cli/progress.h"

namespace tablut {
namespace {

Json record_json(const Record& record) {
  return {{"wins", record.wins}, {"draws", record.draws}, {"losses", record.losses}};
}

}  // namespace

MatchSummary watch_match(const Contestant& a, const Contestant& b, std::vector<Game> book,
                         const MatchOptions& options) {
  const std::vector<MatchGame> games = [&] {
    StatusLines status;
    return play_match(a, b, std::move(book), options, [&](int finished) {
      status.update([&] { return fmt::format("match: {} of {} games", finished, options.games); });
      return !interrupted();
    });
  }();
  for (const MatchGame& game : games) {
    if (game.remark.empty()) continue;
    fmt::print(stderr, "warning: game {} was forfeited: {}\n", game.number + 1, game.remark);
  }
  return summarise(games);
}

Json match_json(const MatchSummary& summary) {
  const auto [low, high] = summary.score_interval;
  Json reasons;
  for (std::size_t i = 0; i < kReasonNames.size(); ++i)
    reasons[kReasonNames[i]] = summary.reasons[i];
  return {{"games", summary.games},
          {"distinct_games", summary.distinct_games},
          {"score", summary.score},
          {"score_interval", summary.score_interval},
          {"elo", elo_of(summary.score)},
          {"elo_interval", {elo_of(low), elo_of(high)}},
          {"as_white", record_json(summary.as_white)},
          {"as_black", record_json(summary.as_black)},
          {"reasons", reasons}};
}

std::string describe_score(const MatchSummary& summary) {
  const auto [low, high] = summary.score_interval;
  return fmt::format("{:.1f}% of {} games (95% interval {:.1f}% to {:.1f}%)", 100 * summary.score,
                     summary.games, 100 * low, 100 * high);
}

}  // namespace tablut
