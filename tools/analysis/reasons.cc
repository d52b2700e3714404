#include "tools/analysis/reasons.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <ranges>

#include "core/base/counted.h"
#include "core/base/error.h"
#include "core/movement.h"
#include "core/notation.h"
#include "core/routes.h"
#include "mcts/solver/main_line.h"

namespace tablut {
namespace {

using Kind = MoveReason::Kind;

constexpr int kDeepestWin = 5;
/// Further on, a search's line is little to go by.
constexpr std::size_t kTrustedPlies = 7;

/// Best play in the quickest win for `winner`, or nothing. The game must not be over.
std::vector<Move> quick_win(const Game& game, Side winner, int most_plies = kDeepestWin) {
  const SolveLimits limits;
  Budget budget(limits);
  Knowledge knowledge(winner, budget);
  DepthFirst search(game, knowledge);
  for (int plies = 1; plies <= std::min({kDeepestWin, most_plies, game.safe_plies()}); ++plies) {
    if (const Found plan = search.win(plies, Breadth::kFull))
      return main_line(search.game(), Strategy(knowledge.plans, *plan), search, /*quickest=*/true);
  }
  return {};
}

/// What the side that is not to move could do, if it were.
std::vector<Move> threatened_win(const Game& game) {
  Position passed = game.position();
  passed.mover = opponent(passed.mover);
  // A position by itself knows nothing of a limit that is near, and the pass takes a ply.
  const Game other(game.variant(), passed);
  return other.over() ? std::vector<Move>() : quick_win(other, passed.mover, game.safe_plies() - 1);
}

/// "a win in 2 moves".
std::string win_text(const std::vector<Move>& line) {
  return line.size() <= 2 ? "a win at the next move"
                          : fmt::format("a win in {} moves", (line.size() + 1) / 2);
}

/// The pieces that `side` could capture if it were to move, each with a move that does it.
std::map<Square, Move> prey_of(const Variant& variant, const Board& board, Side side) {
  std::map<Square, Move> prey;
  const Position position{board, side};
  for (const Move move : generate_moves(variant, position)) {
    Position next = position;
    for (const Square victim : apply_move(variant, next, move).captured) prey.emplace(victim, move);
  }
  return prey;
}

std::string squares_text(const auto& squares) {
  std::vector<std::string> names;
  for (const Square square : squares)
    names.push_back(square_name(square));  // NOLINT(*-inefficient-vector-operation)
  return fmt::to_string(fmt::join(names, " and "));
}

class Coach {
 public:
  Coach(const Game& before, Move move) : before_(before), after_(before), move_(move) {
    captured_ = after_.play_checked(move).captured;
  }

  std::vector<MoveReason> reasons(std::span<const Move> sequel) && {
    const bool is_settled = after_.over() || weigh_wins();
    if (captured_.any()) add(Kind::kDoes, "captures " + squares_text(captured_), {});
    if (after_.over()) {
      const Result result = after_.outcome()->result;
      const char* const decisive = result == win_for(mover()) ? "wins" : "loses";
      add(Kind::kDoes, result == Result::kDraw ? "draws" : decisive, {});
    }
    if (!is_settled) {
      if (!speaks_of_wins_) weigh_routes();
      weigh_captures();
      weigh_sequel(sequel);
    }
    return std::move(reasons_);
  }

 private:
  [[nodiscard]] Side mover() const { return before_.mover(); }
  [[nodiscard]] Side other() const { return opponent(mover()); }

  void add(Kind kind, std::string text, std::vector<Move> line, bool follows = false) {
    reasons_.push_back({kind, std::move(text), std::move(line), follows});
  }

  /// Returns whether the game is decided, so that nothing else matters.
  bool weigh_wins() {
    if (const std::vector<Move> loss = quick_win(after_, other()); !loss.empty()) {
      add(Kind::kAllows, fmt::format("allows {} {}", name_of(other()), win_text(loss)), loss,
          /*follows=*/true);
      return true;
    }
    if (const std::vector<Move> win = quick_win(after_, mover()); !win.empty()) {
      add(Kind::kDoes, "forces " + win_text(win), win, /*follows=*/true);
      return true;
    }
    if (const std::vector<Move> danger = threatened_win(before_); !danger.empty())
      add(Kind::kStops, fmt::format("stops {}'s threat of {}", name_of(other()), win_text(danger)),
          danger);
    if (const std::vector<Move> threat = threatened_win(after_); !threat.empty())
      add(Kind::kThreatens, "threatens " + win_text(threat), threat);
    speaks_of_wins_ = !reasons_.empty();
    return false;
  }

  void weigh_routes() {
    const auto shortest = [](const Game& game) {
      const auto routes = king_routes(game.variant(), game.position());
      return routes.empty() ? std::vector<Move>() : routes.front();
    };
    const auto length = [](const std::vector<Move>& route) {
      return route.empty() ? kLongestRoute + 1 : std::ssize(route);
    };
    const std::vector<Move> old = shortest(before_);
    const std::vector<Move> now = shortest(after_);
    if (length(now) < length(old)) {
      add(mover() == Side::kWhite ? Kind::kThreatens : Kind::kAllows,
          "gives the king a route of " + counted(length(now), "move"), now);
    } else if (length(now) > length(old) && mover() == Side::kBlack) {
      add(Kind::kStops, "closes the king's route of " + counted(length(old), "move"), old);
    }
  }

  /// Tells of the pieces in `prey` that are not in `known`.
  void add_prey(Kind kind, std::string_view lead, std::map<Square, Move> prey,
                const std::map<Square, Move>& known) {
    std::erase_if(prey, [&](const auto& one) { return known.contains(one.first); });
    if (prey.empty()) return;
    const Move capture = prey.begin()->second;
    add(kind, fmt::format("{} {}", lead, squares_text(prey | std::views::keys)), {capture},
        kind == Kind::kAllows && after_.allows(capture));
  }

  void weigh_captures() {
    const auto prey = [](const Game& game, Side side) {
      return prey_of(game.variant(), game.position(), side);
    };
    const std::map<Square, Move> exposed = prey(after_, other());
    std::map<Square, Move> was_exposed = prey(before_, other());
    add_prey(Kind::kThreatens, "threatens to capture", prey(after_, mover()),
             prey(before_, mover()));
    add_prey(Kind::kAllows, "allows the capture of", exposed, was_exposed);
    if (exposed.contains(move_.to())) was_exposed.erase(move_.from());
    add_prey(Kind::kStops, "stops the capture of", was_exposed, exposed);
  }

  /// It counts after the mover's own turns, so that an exchange is not cut in half.
  void weigh_sequel(std::span<const Move> sequel) {
    Game game = after_;
    int deficit = -captured_.count();
    std::vector<Move> line;
    std::size_t shown = 0;
    int lost = 0;
    for (const Move move : sequel | std::views::take(kTrustedPlies - 1)) {
      if (game.over() || !game.allows(move)) break;
      const int sign = game.mover() == mover() ? -1 : 1;
      const int taken = game.play(move).captured.count();
      deficit += sign * taken;
      line.push_back(move);
      if (taken > 0) shown = line.size();
      if (sign < 0) lost = deficit;
    }
    // A capture at the first reply has been told of.
    if (lost <= 0 || deficit < lost || shown <= 1) return;
    line.erase(line.begin() + static_cast<std::ptrdiff_t>(shown), line.end());
    add(Kind::kAllows, fmt::format("loses {} in the engine's line", counted(deficit, "piece")),
        line,
        /*follows=*/true);
  }

  const Game& before_;
  Game after_;
  Move move_;
  Bitboard captured_;
  bool speaks_of_wins_ = false;
  std::vector<MoveReason> reasons_;
};

}  // namespace

std::vector<MoveReason> reasons_for(Game game, std::span<const Move> line) {
  if (line.empty()) throw InputError("the line has no move");
  game.waive_repetition();
  return Coach(game, line.front()).reasons(line.subspan(1));
}

}  // namespace tablut
