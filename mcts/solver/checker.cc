#include "mcts/solver/checker.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <stdexcept>
#include <unordered_map>
#include <utility>

#include "core/game.h"
#include "core/notation.h"
#include "core/position_key.h"
#include "mcts/solver/zones/zone_checker.h"

namespace tablut {
namespace {

class Fault : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// What holds for all the lines from a position, every one of which is won.
struct Won {
  int plies = 0;
  bool by_history = false;  ///< Some line owes its end to a repetition or a limit.
};

class Checker {
 public:
  Checker(const Certificate& claim, Game& game)
      : claim_(claim), game_(game), first_ply_(game.plies()), last_ply_(first_ply_ + claim.plies) {
    // Lines that are skipped as verified must end within the rules' limit too.
    if (claim.rules.max_plies > 0) last_ply_ = std::min(last_ply_, claim.rules.max_plies);
  }

  /// Throws Fault unless the step wins from the game's position, in time.
  Won follow(StepId id) {
    if (const std::optional<Outcome> outcome = game_.outcome()) {
      if (!is_won()) {
        fail(fmt::format("the game ends, and {} has not won ({})", name_of(claim_.winner),
                         name_of(outcome->reason)));
      }
      return {0, game_.ended_by_history()};
    }
    if (game_.plies() == last_ply_) fail("the game goes on past the length that is claimed");
    ++positions_;
    return game_.mover() == claim_.winner ? winners_turn(id) : losers_turn(id);
  }

  [[nodiscard]] std::int64_t positions() const { return positions_; }

 private:
  using Visit = std::pair<Position, StepId>;
  struct VisitHash {
    std::size_t operator()(const Visit& visit) const { return hash_of(visit.first) + visit.second; }
  };

  /// About 450 MiB. Past it, checking is only slower.
  static constexpr std::size_t kMostRemembered = 4'000'000;

  Won winners_turn(StepId id) {
    const MoveList legal = game_.legal_moves();
    if (has_winning_move(legal)) return follow_after(winning_move_, kLastStep);
    const std::vector<Branch>& advice = claim_.steps[id].branches;
    if (advice.size() != 1) {
      fail(fmt::format("{} cannot win at once, and step {} does not give one move to play",
                       name_of(claim_.winner), id));
    }
    const auto [move, next] = advice.front();
    if (std::ranges::find(legal, move) == legal.end()) {
      fail(fmt::format("step {} gives {}, which is illegal", id, to_string(move)));
    }
    return follow_after(move, next);
  }

  // A win that owes nothing to history holds by whatever moves its position was reached. Were
  // one of its lines to run into a position of that other path, the winner could have left the
  // path there, and won sooner. The moves before the proof are the same for every path.
  Won losers_turn(StepId id) {
    const Visit visit(game_.position(), id);
    const auto known = verified_.find(visit);
    if (known != verified_.end() && has_time_for(known->second)) return {known->second, false};
    Won all{0, !game_.forbidden_moves().empty()};
    for (const Move reply : game_.legal_moves()) {
      const Won one = follow_after(reply, claim_.steps[id].after(reply));
      all = {std::max(all.plies, one.plies), all.by_history || one.by_history};
    }
    if (!all.by_history && verified_.size() < kMostRemembered) verified_[visit] = all.plies;
    return all;
  }

  [[nodiscard]] bool has_time_for(int plies) const {
    const int quiet_limit = claim_.rules.max_quiet_plies;
    return game_.plies() + plies <= last_ply_ &&
           (quiet_limit == 0 || game_.quiet_plies() + plies <= quiet_limit);
  }

  Won follow_after(Move move, StepId next) {
    game_.play(move);
    const Won won = follow(next);
    game_.undo();
    return {won.plies + 1, won.by_history};
  }

  /// Leaves it in `winning_move_`. The last one is tried first, since it nearly always wins again.
  bool has_winning_move(const MoveList& legal) {
    const auto wins = [&](Move move) {
      game_.play(move);
      const bool won = is_won();
      game_.undo();
      if (won) winning_move_ = move;
      return won;
    };
    return (std::ranges::find(legal, winning_move_) != legal.end() && wins(winning_move_)) ||
           std::ranges::any_of(legal, wins);
  }

  [[nodiscard]] bool is_won() const {
    return game_.over() && game_.outcome()->result == win_for(claim_.winner);
  }

  [[noreturn]] void fail(const std::string& how) const {
    const std::vector<Move> moves = game_.moves();
    const auto line = std::span(moves).subspan(first_ply_);
    throw Fault(line.empty() ? how : fmt::format("after {}, {}", to_string(line), how));
  }

  const Certificate& claim_;
  Game& game_;
  int first_ply_;
  int last_ply_;
  std::int64_t positions_ = 0;
  Move winning_move_{0, 0};
  std::unordered_map<Visit, int, VisitHash> verified_;
};

}  // namespace

CheckResult check(const Certificate& certificate) {
  const Variant variant(certificate.rules);
  Game game(variant, certificate.start);
  for (const Move move : certificate.history) {
    game.waive_repetition();
    game.play_checked(move);
  }
  if (certificate.plies > 0) game.waive_repetition();
  if (!certificate.zones.empty()) {
    return {certificate.winner == Side::kWhite
                ? fault_of_proof(game, certificate.zones, certificate.plies)
                : "zones show only wins for White",
            std::ssize(certificate.zones)};
  }
  Checker checker(certificate, game);
  try {
    const Won won = checker.follow(kLastStep + 1);
    return {std::nullopt, checker.positions(), won.by_history};
  } catch (const Fault& fault) {
    return {fault.what(), checker.positions()};
  }
}

}  // namespace tablut
