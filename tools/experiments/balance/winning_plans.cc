#include "tools/experiments/balance/winning_plans.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <ranges>

#include "core/game_json.h"
#include "core/rule_sentences.h"
#include "models/families.h"
#include "tools/analysis/review.h"
#include "tools/analysis/wording.h"

namespace tablut {
namespace {

constexpr int kPlansForASide = 3;
constexpr std::size_t kDefencePlies = 5;
/// A move that scores less is no defence.
constexpr float kLeastHope = 0.2F;

std::string_view zone_of(Square square) {
  constexpr std::array<std::string_view, 5> kRings{"in the centre", "next to the centre",
                                                   "on the third line", "on the second line",
                                                   "on the edge"};
  return kRings[std::max(std::abs(file_of(square) - 4), std::abs(rank_of(square) - 4))];
}

/// `game` stands after White's last move but one.
std::string_view way_out(const Game& game) {
  const Position& before = game.position_at(game.plies() - 1);
  const std::size_t lines = escape_lines(game).size();
  if (lines == 0) return "Black's own move opens a line for the king";
  if (before.king == game.position().king) {
    return before.black == game.position().black ? "A guard steps out of the king's line"
                                                 : "A capture opens a line for the king";
  }
  return lines > 1 ? "The king goes to a square with two open lines"
                   : "The king goes to an open line that Black does not close";
}

Json defence_in(const Game& game, int plies_before, Side loser, Analyzer& analyzer, int visits) {
  const Review review = review_game(analyzer, game, effort_of(visits, 0));
  const MoveReview* turn = review.turning_point();
  if (turn == nullptr || turn->mover != loser || turn->best.chances.score(loser) < kLeastHope)
    return {};
  const std::span<const Move> line = turn->best.line;
  return {{"ply", turn->ply},
          {"played", numbered(plies_before + turn->ply, turn->played.move())},
          {"line", move_names(line.first(std::min(kDefencePlies, line.size())))},
          {"score", turn->best.chances.score(loser)}};
}

}  // namespace

std::string plan_of(const Game& game) {
  const Outcome outcome = game.outcome().value();
  if (outcome.reason == Reason::kEscape && game.plies() >= 3) {
    Game earlier = game;
    earlier.undo();
    earlier.undo();
    // No piece can come between the two, so how the line was opened says nothing.
    if (game.variant().rules().escape == Rules::Escape::kCorner &&
        neighbours(kCorners).has(earlier.position().king))
      return "The king gets next to a corner";
    return fmt::format("{}, {}", way_out(earlier), zone_of(earlier.position().king));
  }
  if (outcome.reason == Reason::kKingCaptured) {
    const bool is_alone = 2 * game.position().guards.count() <= game.position_at(0).guards.count();
    return fmt::format("The king is caught {}, {}", zone_of(game.position().king),
                       is_alone ? "once half his guards are gone" : "with most of his guards left");
  }
  std::string sentence = explain(outcome, game.variant().rules());
  sentence.pop_back();
  return sentence;
}

Json winning_plans(const Measurer& measurer, const Cell& cell, std::span<const Move> opening) {
  const Variant variant(measurer.variant.rules);
  Analyzer analyzer(make_evaluator(variant, measurer.networks.front().stages.at(1).weights,
                                   measurer.resources.device),
                    {.memory_mib = 256});
  const std::vector<MatchGame> played = cell.games();
  Json plans = Json::array();
  for (const Side side : {cell.leader(), opponent(cell.leader())}) {
    std::map<std::string, std::vector<const MatchGame*>> groups;
    int wins = 0;
    for (const MatchGame& game : played) {
      if (game.outcome.result != win_for(side)) continue;
      groups[plan_of(replayed(variant, game))].push_back(&game);
      ++wins;
    }
    std::vector<std::pair<std::string, std::vector<const MatchGame*>>> ranked(groups.begin(),
                                                                              groups.end());
    std::ranges::stable_sort(ranked, std::greater(),
                             [](const auto& group) { return group.second.size(); });
    for (auto& [name, games] : ranked | std::views::take(kPlansForASide)) {
      std::ranges::stable_sort(games, {}, [](const MatchGame* game) { return game->moves.size(); });
      const Game model = replayed(variant, *games[games.size() / 2]);
      plans.push_back({{"side", name_of(win_for(side))},
                       {"name", name},
                       {"games", games.size()},
                       {"wins", wins},
                       {"opening", move_names(opening)},
                       {"moves", move_names(model.moves())},
                       {"defence", defence_in(model, static_cast<int>(opening.size()),
                                              opponent(side), analyzer, cell.visits())}});
      measurer.resources.observer.throw_if_stopped();
    }
  }
  return plans;
}

}  // namespace tablut
