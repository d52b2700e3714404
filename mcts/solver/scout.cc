#include "mcts/solver/scout.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <utility>

#include "core/tactics.h"
#include "mcts/solver/threats.h"

namespace tablut {
namespace {

// The weights make the search greedy: it finishes a proof sooner by staying with a good move than
// by looking for a better one.
constexpr float kMoveCost = 0.05F;
constexpr float kPriorWeight = 4;
constexpr float kDoubtWeight = 15;
/// For a move that threatens nothing, until its replies have been counted.
constexpr float kQuietCost = 1;
/// What is left of the cost of a move that won in a like position.
constexpr float kHintedShare = 0.3F;
/// The share of the prior that is spread evenly, so that no move is put off for ever.
constexpr float kEvenShare = 0.03F;
/// How far threats are followed before the network is asked for a move.
constexpr int kThreatPlies = 9;

}  // namespace

std::variant<StepId, Prospects> Scout::look(int plies, std::vector<StepId> hints) {
  if (game_.over() || plies < 2) {
    if (const Found found = search_.quick_win(plies)) return *found;
  }
  if (is_dead_end(plies) || search_.defender_has_fort()) return Prospects();
  return game_.mover() == search_.attacker() ? look_at_attack(plies, std::move(hints))
                                             : look_at_defence(plies);
}

std::variant<StepId, Prospects> Scout::look_at_attack(int plies, std::vector<StepId> hints) {
  for (const StepId hint : hints) {
    if (const Found found = search_.imitate(hint, plies)) return *found;
  }
  if (const Found found = search_.win(std::min(plies, kThreatPlies), Breadth::kThreats))
    return *found;
  const MoveList moves = moves_that_mind_the_king(game_);
  if (moves.empty()) return Prospects();

  std::vector<Prospects::Option> options = judge(moves);
  const MoveList forcing = threats(game_.variant(), game_.position());
  for (Prospects::Option& option : options) {
    const bool hinted = std::ranges::any_of(
        hints, [&](StepId hint) { return knowledge_.plans[hint].after(option.move) != kLastStep; });
    option.move_cost = kMoveCost + kPriorWeight * option.move_cost * (hinted ? kHintedShare : 1);
    if (std::ranges::count(forcing, option.move) == 0) option.guess += kQuietCost;
  }
  std::ranges::stable_sort(options, std::greater(),
                           [](const auto& option) { return option.move_cost + option.guess; });
  return Prospects{.untried = std::move(options), .answers = {}, .hints = std::move(hints)};
}

std::variant<StepId, Prospects> Scout::look_at_defence(int plies) {
  if (king_decides(game_.variant(), game_.position())) return Prospects();
  // What beats a pass beats most replies. If nothing does, few of them will lose quickly.
  const Found idle = search_.win_after_pass(std::min(plies - 1, kThreatPlies));
  Prospects prospects;
  MoveList open;
  for (const Move reply : moves_that_mind_the_king(game_)) {
    const bool holds = search_.after(reply, [&] {
      const Found found =
          idle ? search_.imitate(*idle, plies - 1) : search_.win(1, Breadth::kThreats);
      if (found) {
        prospects.answers.push_back({reply, *found});
        return false;
      }
      open.push_back(reply);
      return is_dead_end(plies - 1);
    });
    if (holds) return Prospects();
  }
  if (open.empty()) return search_.conclude(std::move(prospects.answers));
  prospects.untried = judge(open);
  std::ranges::stable_sort(prospects.untried, std::greater(), &Prospects::Option::move_cost);
  return prospects;
}

std::vector<Prospects::Option> Scout::judge(const MoveList& moves) {
  knowledge_.budget.count_evaluation();
  Query query;
  query.ask(game_, moves);
  evaluator_.evaluate(std::array{&query});

  const float chance =
      search_.attacker() == Side::kWhite ? query.chances.white : query.chances.black;
  const float doubt = -kDoubtWeight * std::log(std::max(chance, 0.01F));

  const auto weights = std::span(query.logits).first(moves.size());
  const float top = std::ranges::max(weights);
  float total = 0;
  for (float& weight : weights) total += weight = std::exp(weight - top);
  const float even = 1 / static_cast<float>(moves.size());
  std::vector<Prospects::Option> options;
  options.reserve(moves.size());
  for (std::size_t i = 0; i < moves.size(); ++i)
    options.push_back(
        {moves[i], -std::log(std::lerp(weights[i] / total, even, kEvenShare)), doubt});
  return options;
}

bool Scout::is_dead_end(int plies) const {
  // What is won within a ply has been seen by now, or is left to the full-width search.
  if (game_.over() || plies < 2) return true;
  if (search_.history_wins() || !game_.repeated()) return false;
  // To come back to a position of this line is to have made no progress.
  for (int ply = game_.plies() - 4; ply >= first_ply_; ply -= 2) {
    if (game_.position_at(ply) == game_.position()) return true;
  }
  return false;
}

}  // namespace tablut
