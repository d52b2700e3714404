#include "tools/web/search_routes.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/game_json.h"
#include "core/limits.h"
#include "core/notation.h"
#include "mcts/solver/solver.h"
#include "tools/analysis/analysis_json.h"
#include "tools/engine/collection/opening_tree.h"
#include "tools/engine/collection/puzzles.h"

namespace tablut {
namespace {

using Clock = std::chrono::steady_clock;
using Start = SearchRoute::Start;

constexpr std::size_t kMostLines = 5;
constexpr std::size_t kOpeningMoves = 12;
constexpr std::size_t kMostPuzzles = 1000;
constexpr std::int64_t kSolverNodes = 20'000'000;
constexpr std::chrono::milliseconds kReportPeriod{200};

/// Says yes at first, and then once in each period.
class Pace {
 public:
  bool due() {
    if (Clock::now() < next_) return false;
    next_ = Clock::now() + kReportPeriod;
    return true;
  }

 private:
  Clock::time_point next_;
};

SearchStep engine_steps(const Workplace& at) {
  return [&engine = at.engine] { return engine.step(); };
}

Start read_analyze(const Request& request, const SearchOptions& options) {
  return [effort = effort_of(request.number("visits", options.max_visits), 0),
          scope = request.scope()](const Workplace& at) {
    const auto report = [at](const std::optional<Analysis>& analysis) {
      if (analysis) at.listener.send(analysis_json(at.game, *analysis));
    };
    at.engine.add({.game = at.game,
                   .effort = effort,
                   .watcher = {at.listener.present, report, kReportPeriod, kMostLines},
                   .done = report,
                   .keeps_tree = true,
                   .scope = scope});
    return engine_steps(at);
  };
}

Start read_review(const Request& request, const SearchOptions& options) {
  return [visits = request.number("visits", options.max_visits),
          inherited = request.number("inherited", kMaxGamePlies, 0),
          most = options.max_visits](const Workplace& at) {
    const int share = std::max(1, most / (std::max(0, at.game.plies() - inherited) + 1));
    const auto send = [at](const Review& review) {
      at.listener.send(review_json(at.game, review));
    };
    const auto report = [send, pace = Pace()](const Review& review) mutable {
      if (pace.due()) send(review);
    };
    at.engine.add_review(at.game, effort_of(std::min(visits, share), 0),
                         {at.listener.present, report, inherited}, send);
    return engine_steps(at);
  };
}

/// Sends the engine's move at a level, or nothing if it is cancelled.
Start read_move(const Request& request, const SearchOptions& options) {
  Level level = kLevels[request.number("level", kLevels.size()) - 1];
  level.visits = std::min<std::uint32_t>(level.visits, options.max_visits);
  return [level](const Workplace& at) -> SearchStep {
    if (at.game.over()) throw InputError("the game is over");
    return [at, level] {
      const Move move = at.engine.choose_move(at.game, level, at.random, at.listener.present);
      if (at.listener.present()) at.listener.send({{"move", to_string(move)}});
      return false;
    };
  };
}

std::shared_ptr<Evaluator> solver_evaluator(const Engine& engine) {
  const Device cpu{.backend = engine.setup().device.backend};
  return engine.setup().model.evaluator(engine.variant(), cpu, ignore_warning);
}

/// Says who wins within `plies`, and with what best play.
Start read_solve(const Request& request, const SearchOptions& /*options*/) {
  return [plies = request.number("plies", PuzzleOptions::kMostPlies)](
             const Workplace& at) -> SearchStep {
    if (at.game.over()) throw InputError("the game is over");
    return [at, plies] {
      const Solution found =
          solve(at.game, *solver_evaluator(at.engine),
                {.max_plies = plies,
                 .limits = {.nodes = kSolverNodes, .keep_going = at.listener.present}});
      if (found.stopped_by == Limit::kCaller) return false;
      if (found.stopped_by && !found.proof) throw InputError("the solver cannot settle this");
      at.listener.send(
          {{"winner", found.proof ? Json(name_of(win_for(found.proof->winner))) : Json()},
           {"line", move_names(found.line)}});
      return false;
    };
  };
}

/// The library's games, and then those that the server was given.
struct Sources {
  std::shared_ptr<const GameSet> own;
  std::shared_ptr<const GameSet> served;

  Sources(const SearchOptions& options, Lines lines)
      : own(options.library(lines)), served(options.games) {}

  [[nodiscard]] std::vector<const std::vector<BareGame>*> under(const Rules& rules) const {
    std::vector<const std::vector<BareGame>*> sets;
    for (const GameSet* set : {own.get(), served.get()}) {
      if (set != nullptr) sets.push_back(&set->under(rules));
    }
    return sets;
  }
};

/// Sends the counts at once, and again with the verdicts.
Start read_explore(const Request& /*request*/, const SearchOptions& options) {
  const int visits = std::min(static_cast<int>(kOpeningVisits), options.max_visits);
  return [sources = Sources(options, Lines::kPlayed), visits](const Workplace& at) -> SearchStep {
    const auto tree = std::make_shared<OpeningNode>(
        opening_tree(at.game, sources.under(at.game.variant().rules()), {.width = kOpeningMoves}));
    const auto send = [at, tree](bool complete) {
      Json report = opening_tree_json(*tree);
      report["complete"] = complete;
      at.listener.send(report);
    };
    send(false);
    ask_for_verdicts(at.engine, at.game, *tree, effort_of(visits, 0), at.listener.present);
    return [at, send] {
      if (at.engine.step()) return true;
      send(at.listener.present());
      return false;
    };
  };
}

/// Searches the games from the one after the first `skip`, and reports after each.
class PuzzleHunt {
 public:
  PuzzleHunt(const Workplace& at, Sources sources, std::size_t skip)
      : at_(at),
        sources_(std::move(sources)),
        evaluator_(solver_evaluator(at.engine)),
        done_(skip) {
    options_.keep_going = at.listener.present;
    for (const std::vector<BareGame>* set : sources_.under(at.engine.variant().rules())) {
      for (const BareGame& game : *set) games_.push_back(&game);
    }
  }

  bool step() {
    if (!at_.listener.present()) return false;
    if (walk_ && !walk_->done()) {
      if (auto puzzle = walk_->step()) found_.add(std::move(*puzzle));
      return true;
    }
    if (walk_) ++done_;
    const std::vector<Puzzle>& all = found_.puzzles();
    at_.listener.send({{"puzzles", puzzles_json({all.begin() + sent_, all.end()})},
                       {"searched", std::min(done_, games_.size())},
                       {"games", games_.size()}});
    sent_ = std::ssize(all);
    if (done_ >= games_.size() || all.size() >= kMostPuzzles) return false;
    walk_.emplace(at_.engine.variant(), *games_[done_], *evaluator_, options_);
    return true;
  }

 private:
  Workplace at_;
  Sources sources_;
  std::shared_ptr<Evaluator> evaluator_;
  PuzzleOptions options_;
  std::vector<const BareGame*> games_;
  std::size_t done_;
  std::optional<PuzzleWalk> walk_;
  PuzzleList found_;
  std::ptrdiff_t sent_ = 0;
};

Start read_puzzles(const Request& request, const SearchOptions& options) {
  return [sources = Sources(options, Lines::kAll),
          skip = request.number("skip", std::numeric_limits<int>::max(), 0)](
             const Workplace& at) -> SearchStep {
    return [hunt = std::make_shared<PuzzleHunt>(at, sources, skip)] { return hunt->step(); };
  };
}

constexpr std::array<SearchRoute, 6> kSearchRoutes{{{"analyze", read_analyze},
                                                    {"review", read_review},
                                                    {"move", read_move},
                                                    {"solve", read_solve},
                                                    {"explore", read_explore},
                                                    {"puzzles", read_puzzles}}};

}  // namespace

std::span<const SearchRoute> search_routes() { return kSearchRoutes; }

}  // namespace tablut
