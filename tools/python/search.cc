#include "core/game_text.h"
#include "models/device.h"
#include "tools/analysis/analysis_json.h"
#include "tools/arena/match_report.h"
#include "tools/arena/openings.h"
#include "tools/engine/engine.h"
#include "tools/engine/provenance.h"
#include "tools/python/game.h"
#include "tools/python/interpreter.h"
#include "tools/python/network.h"

// Each answer is the JSON that the command of that name prints. A limit of 0 is none.
namespace tablut::python {
namespace {

/// The threads, the device's name and the memory in MiB.
using Resources = std::tuple<int, std::string, int>;

/// A new one for each question, so that none remembers what a function said before it was trained.
Engine engine_for(const SharedRules& rules, nb::handle judge, const Resources& resources) {
  const auto& [threads, device, memory] = resources;
  // A function stays on the caller's thread, whose settings it may depend on.
  const bool is_function = !judge.is_none() && !nb::isinstance<SharedNetwork>(judge);
  return Engine({.rules = rules.rules(),
                 .model = model_from(judge, rules),
                 .device = find_device(device),
                 .analyzer = {.threads = is_function ? 1 : threads, .memory_mib = memory}},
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

std::string match(nb::handle a, nb::handle b, const SharedRules& rules, int games, int visits,
                  int threads, const std::string& device, std::uint64_t seed) {
  PlayerSpec spec;
  spec.kind = PlayerSpec::Kind::kMcts;
  spec.visits = visits;
  const auto contestant = [&](nb::handle judge) {
    return make_contestant(
        spec, model_from(judge, rules).evaluator(rules.variant(), find_device(device), warn));
  };
  const Contestant first = contestant(a);
  const Contestant second = contestant(b);
  MatchSummary summary;
  without_gil([&](const KeepGoing& keep_going) {
    summary =
        summarise(play_match(first, second, default_openings(rules.variant(), games / 2, seed),
                             {.games = games, .threads = threads, .seed = seed},
                             [&](auto /*games*/) { return keep_going(); }));
  });
  Json answer = match_json(summary);
  answer["rules"] = describe(rules.rules());
  for (const nb::handle judge : {a, b})
    answer["models"].push_back(model_from(judge, rules).under(rules.rules()).name());
  return json_line(answer);
}

}  // namespace

void bind_search(nb::module_& module) {
  module.def("analyze", analyze, "games"_a, "judge"_a.none(), "visits"_a, "movetime"_a, "lines"_a,
             "only"_a, "avoided"_a, "resources"_a);
  module.def("review", review, "game"_a, "judge"_a.none(), "visits"_a, "movetime"_a, "resources"_a);
  module.def("match", match, "a"_a.none(), "b"_a.none(), "rules"_a, "games"_a, "visits"_a,
             "threads"_a, "device"_a, "seed"_a);
}

}  // namespace tablut::python
