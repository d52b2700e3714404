#include "tools/arena/calibration.h"

#include <map>

#include "tools/analysis/analyzer.h"

namespace tablut {
namespace {

/// Neighbouring positions tell much the same. It is odd, so that both sides get their turns.
constexpr int kStride = 3;

void count_game(Calibration& calibration, const MatchGame& game,
                const std::map<int, Chances>& forecasts) {
  for (ForecastBand& band : calibration) {
    for (const auto& [ply, chances] : forecasts) {
      const Side ahead = chances.score(Side::kWhite) >= 0.5F ? Side::kWhite : Side::kBlack;
      const float score = chances.score(ahead);
      if (score < band.least || score >= band.most) continue;
      band.total_forecast += score;
      band.scores.add(identity_of(game.moves),
                      static_cast<int>(4 * Chances::certain(game.outcome.result).score(ahead)));
      break;
    }
  }
}

}  // namespace

Calibration calibration_of(const Variant& variant, std::shared_ptr<Evaluator> evaluator,
                           float power, std::span<const MatchGame> games, int skip, int visits,
                           int threads, const std::function<bool(std::size_t)>& keep_going) {
  Calibration calibration{{{0.5F, 0.7F}, {0.7F, 0.9F}, {0.9F, 1.0F}}};
  Analyzer analyzer(std::move(evaluator), {.threads = threads, .memory_mib = 512}, power);
  for (std::size_t done = 0; done < games.size() && keep_going(done); ++done) {
    std::map<int, Chances> forecasts;
    Game game(variant);
    for (const Move move : games[done].moves) {
      const int ply = game.plies();
      const auto keep = [&forecasts, ply](const std::optional<Analysis>& found) {
        if (found && !found->proof) forecasts.emplace(ply, found->chances);
      };
      if (ply >= skip && (ply - skip) % kStride == 0)
        analyzer.add({game, effort_of(visits, 0), {.most_moves = 1}, keep});
      game.play(move);
    }
    analyzer.finish();
    count_game(calibration, games[done], forecasts);
  }
  return calibration;
}

Json calibration_json(const Calibration& calibration) {
  const auto rounded = [](double share) { return std::round(1000 * share) / 1000; };
  Json bands = Json::array();
  for (const auto& [least, most, total_forecast, scores] : calibration) {
    if (scores.size() == 0) continue;
    const auto [low, high] = scores.interval();
    bands.push_back({{"range", {rounded(least), rounded(most)}},
                     {"games", scores.size()},
                     {"forecast", rounded(total_forecast / scores.size())},
                     {"score", rounded(scores.mean())},
                     {"interval", {rounded(low), rounded(high)}}});
  }
  return bands;
}

}  // namespace tablut
