#include "tools/experiments/runs/scale.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "tools/arena/logistic_fit.h"

namespace tablut {
namespace {

/// At the top of the ladder, the shipped network has so many times the other's visits.
constexpr int kLongestOdds = 16;

/// The lead of the network, as a logit, where the shipped one has 2 to the power `at` visits; and
/// what each doubling of those takes from it.
std::pair<Coefficient, double> fit_line(const Ladder& ladder, double at) {
  enum Unknown : std::uint8_t { kAdvantage, kLead, kSlope, kUnknowns };
  // As in a rating, a trace of a drawn game keeps a clean sweep finite.
  constexpr double kPrior = 0.1;
  std::vector<Observation> observations;
  for (const auto& [visits, match] : ladder) {
    const double weight = match.effective_games / match.games;
    const auto observe = [&, doublings = std::log2(visits) - at](double sign, int white_wins,
                                                                 const WinDrawLoss& all) {
      observations.push_back(
          {.terms = {{kAdvantage, 1}, {kLead, sign}, {kSlope, -sign * doublings}},
           .white_points = weight * (white_wins + all.draws / 2.0) + kPrior / 2,
           .games = weight * all.games() + kPrior});
    };
    observe(1, match.as_white.wins, match.as_white);
    observe(-1, match.as_black.losses, match.as_black);
  }
  const std::vector<Coefficient> fit = fit_logistic(observations, kUnknowns);
  return {fit[kLead], fit[kSlope].logit};
}

}  // namespace

std::optional<int> next_rung(const Ladder& ladder, int visits) {
  if (ladder.empty()) return visits;
  const auto& [fewest, easiest] = *ladder.begin();
  const auto& [most, hardest] = *ladder.rbegin();
  // After a rout, the next rung would be one too.
  constexpr double kRout = 0.05;
  if (easiest.score_interval[0] <= 0.5 && fewest > 1)
    return std::max(1, fewest / (easiest.score < kRout ? 4 : 2));
  if (hardest.score_interval[1] >= 0.5 && most < kLongestOdds * visits) return 2 * most;
  return std::nullopt;
}

Json placing_json(const Ladder& ladder, int visits) {
  Json json = {{"share", nullptr}, {"share_interval", nullptr}, {"beyond", nullptr}};
  for (const auto& [rung, match] : ladder) {
    json["rungs"].push_back({{"visits", rung},
                             {"games", match.games},
                             {"score", match.score},
                             {"score_interval", match.score_interval}});
  }
  const auto& [fewest, easiest] = *ladder.begin();
  const auto& [most, hardest] = *ladder.rbegin();
  if (easiest.score_interval[1] < 0.5 || hardest.score_interval[0] > 0.5) {
    const bool below = easiest.score_interval[1] < 0.5;
    json["share"] = static_cast<double>(below ? fewest : most) / visits;
    json["beyond"] = below ? "below" : "above";
    return json;
  }
  if (ladder.size() < 2) return json;
  const auto [lead, slope] = fit_line(ladder, 0);
  const double level = lead.logit / slope;
  // Further from the rungs, the line is only a guess.
  const auto is_near = [&, least = std::log2(fewest) - 1, top = std::log2(most) + 1](double at) {
    return at > least && at < top;
  };
  if (slope <= 0 || !is_near(level)) return json;
  // The interval holds every search against which the line shows no clear lead (Fieller's method).
  Interval ends{level, level};
  for (std::size_t side = 0; side < ends.size(); ++side) {
    constexpr double kStep = 0.02;
    for (Coefficient at{0, 1}; std::abs(at.logit) < at.margin;
         at = fit_line(ladder, ends[side]).first) {
      ends[side] += side == 0 ? -kStep : kStep;
      if (!is_near(ends[side])) return json;
    }
  }
  const auto share_at = [&](double doublings) { return std::exp2(doublings) / visits; };
  json["share"] = share_at(level);
  json["share_interval"] = {share_at(ends[0]), share_at(ends[1])};
  return json;
}

Scale::Scale(const Rules& rules, int visits, int games, std::int64_t seed)
    : rules_(rules),
      visits_(visits),
      games_(games),
      seed_(seed),
      name_(shipped_for(rules)),
      shipped_(shipped_network(name_).value()) {}

Json Scale::json() const {
  return {{"shipped", name_},
          {"digest", fmt::format("{:016x}", digest_of(shipped_.weights))},
          {"visits", visits_}};
}

std::optional<Json> Scale::place(const Weights& network, const GameStore& store, Device device,
                                 int threads, const std::function<bool()>& keep_going) const {
  Ladder ladder;
  while (const std::optional<int> rung = next_rung(ladder, visits_)) {
    const Pairing pairing{
        .rules = rules_, .a = {&network, visits_}, .b = {&shipped_.weights, *rung}, .seed = seed_};
    const std::vector<MatchGame> games =
        store.play(pairing, games_, device, threads, [&](auto /*games*/) { return keep_going(); });
    if (std::ssize(games) < games_) return std::nullopt;
    ladder[*rung] = summarise(games);
  }
  return placing_json(ladder, visits_);
}

}  // namespace tablut
