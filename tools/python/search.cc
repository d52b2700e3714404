#include <thread>

#include "core/base/stopwatch.h"
#include "core/game_text.h"
#include "models/device.h"
#include "tools/analysis/analysis_json.h"
#include "tools/engine/engine.h"
#include "tools/engine/guide_model.h"
#include "tools/engine/provenance.h"
#include "tools/engine/solution_json.h"
#include "tools/python/game.h"
#include "tools/python/interpreter.h"
#include "tools/python/network.h"

// Each answer is the JSON that the command of that name prints. A limit of 0 is none.
namespace tablut::python {
namespace {

/// The threads, the device's name and the memory in MiB.
using Resources = std::tuple<int, std::string, int>;

/// A function stays on the caller's thread, whose settings it may depend on.
bool is_function(nb::handle judge) {
  return !judge.is_none() && !nb::isinstance<SharedNetwork>(judge);
}

/// A new one for each question, so that none remembers what a function said before it was trained.
Engine engine_for(const SharedRules& rules, nb::handle judge, const Resources& resources) {
  const auto& [threads, device, memory] = resources;
  return Engine({.rules = rules.rules(),
                 .model = model_from(judge, rules),
                 .device = find_device(device),
                 .analyzer = {.threads = is_function(judge) ? 1 : threads, .memory_mib = memory}},
                warn);
}

std::vector<std::string> analyze(const std::vector<OwnedGame>& games, nb::handle judge, int visits,
                                 int movetime, std::size_t lines, const MovesArgument& only,
                                 const MovesArgument& avoided, const Resources& resources) {
  const Scope scope{.lines = std::max<std::size_t>(lines, 1),
                    .only = parse_moves(move_list_from(only)),
                    .avoided = parse_moves(move_list_from(avoided)),
                    .bare = visits == 1};
  Engine engine = engine_for(common_rules(games), judge, resources);
  std::vector<std::string> answers(games.size());
  without_gil([&](const KeepGoing& keep_going) {
    for (std::size_t i = 0; i < games.size(); ++i) {
      const auto done = [&, i](const std::optional<Analysis>& analysis) {
        if (analysis)
          answers[i] = json_line(
              with_provenance(provenance_of(engine), analysis_json(games[i].game, *analysis)));
      };
      // A search that keeps its tree has all the memory.
      engine.add({.game = games[i].game,
                  .effort = effort_of(visits, movetime),
                  .watcher = {.most_moves = lines > 0 ? lines : kMaxMoves},
                  .done = done,
                  .keeps_tree = games.size() == 1,
                  .scope = scope});
    }
    while (engine.step() && keep_going()) {
    }
  });
  return answers;
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): another thread may move in the original.
std::string review(OwnedGame owned, nb::handle judge, int visits, int movetime,
                   const Resources& resources) {
  Engine engine = engine_for(owned.rules, judge, resources);
  Review found;
  without_gil([&](const KeepGoing& keep_going) {
    found = engine.review(owned.game, effort_of(visits, movetime, kReviewVisits),
                          {.keep_going = keep_going});
  });
  return json_line(with_provenance(provenance_of(engine), review_json(owned.game, found)));
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): the same.
std::string solve_game(OwnedGame owned, nb::handle judge, int max_plies, int movetime,
                       std::int64_t nodes, const Resources& resources) {
  const auto& [threads, device, memory] = resources;
  const Rules& rules = owned.rules.rules();
  const Model model = model_from(judge, owned.rules).under(rules);
  const auto evaluator = model.evaluator(owned.rules.variant(), find_device(device), warn);
  if (max_plies + movetime + nodes == 0) movetime = kSolveMovetime;
  const GuideModel guide(judge.is_none() ? "" : "none", owned.rules.variant(), find_device(device),
                         evaluator, warn);
  SolveOptions options{.limits = {.bytes = static_cast<std::size_t>(memory) << 20},
                       .threads = is_function(judge) ? 1 : threads,
                       .guide = guide.of_costs()};
  if (max_plies > 0) options.max_plies = max_plies;
  if (nodes > 0) options.limits.nodes = nodes;
  const Stopwatch clock;
  Solution solution;
  without_gil([&](const KeepGoing& keep_going) {
    options.limits.keep_going = [&, caller = std::this_thread::get_id()] {
      return (std::this_thread::get_id() != caller || keep_going()) &&
             (movetime == 0 || 1000 * clock.seconds() < movetime);
    };
    solution = solve(owned.game, *evaluator, options);
  });
  Json answer = solution_json(owned.game, solution, clock.seconds());
  answer["book"] = false;
  answer["proof"] = solution.proof ? Json(to_text(*solution.proof)) : Json();
  return json_line(with_provenance(Provenance{describe(rules), model.name()}, answer));
}

}  // namespace

void bind_search(nb::module_& module) {
  module.def("analyze", analyze, "games"_a, "judge"_a.none(), "visits"_a, "movetime"_a, "lines"_a,
             "only"_a, "avoided"_a, "resources"_a);
  module.def("review", review, "game"_a, "judge"_a.none(), "visits"_a, "movetime"_a, "resources"_a);
  module.def(
      "reasons",
      [](const OwnedGame& owned, const std::string& line) {
        return json_line(reasons_json(reasons_for(owned.game, parse_moves(line))));
      },
      "game"_a, "line"_a);
  module.def("solve", solve_game, "game"_a, "judge"_a.none(), "max_plies"_a, "movetime"_a,
             "nodes"_a, "resources"_a);
}

}  // namespace tablut::python
