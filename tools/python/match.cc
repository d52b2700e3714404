#include "core/base/error.h"
#include "core/notation.h"
#include "models/device.h"
#include "tools/arena/match_report.h"
#include "tools/arena/openings.h"
#include "tools/python/game.h"
#include "tools/python/interpreter.h"
#include "tools/python/network.h"

namespace tablut::python {
namespace {

/// Plays what a function of the user's chooses. It needs no GIL to be made or dropped.
class FunctionPlayer final : public Player {
 public:
  FunctionPlayer(nb::handle function, SharedRules rules)
      : function_(function), rules_(std::move(rules)) {}

  void new_game(std::uint64_t /*seed*/) override {}

  std::optional<Decision> think(const Game& game, QueryQueue& /*queue*/) override {
    const nb::gil_scoped_acquire held;
    const Move move = move_from(nb::cast<std::string>(function_(OwnedGame{rules_, game})));
    if (game.allows(move)) return Decision::only(move);
    throw InputError("the function chose {} in {}, which is illegal: {}", to_string(move),
                     to_string(game.position()), game.why_not(move));
  }

 private:
  nb::handle function_;
  SharedRules rules_;
};

/// A player as the command line names it, its judge for model_from(), and a function that
/// chooses the moves instead, or None.
using Entry = std::tuple<std::string, nb::object, nb::object>;

/// Gives the name of what judges for it too.
std::pair<Contestant, std::string> enter(const Entry& entry, const SharedRules& rules, int visits,
                                         Device device) {
  const auto& [text, judge, chooser] = entry;
  if (!chooser.is_none()) {
    const auto make = [function = nb::handle(chooser), rules](Evaluator*) {
      return std::make_unique<FunctionPlayer>(function, rules);
    };
    return {{.make_player = make, .needs_own_thread = true}, "the function"};
  }
  PlayerSpec spec = parse_player(text);
  if (spec.kind != PlayerSpec::Kind::kMcts) return {make_contestant(spec, nullptr), text};
  if (spec.visits == 0 && spec.movetime_ms == 0 && !spec.clock) spec.visits = visits;
  const Model model = (spec.model.empty() ? model_from(judge, rules) : Model(spec.model, warn))
                          .under(rules.rules());
  return {make_contestant(spec, model.evaluator(rules.variant(), device, warn)), model.name()};
}

std::string match(const std::tuple<Entry, Entry>& entries, const SharedRules& rules,
                  const std::vector<OwnedGame>& openings, int games, int visits, int max_plies,
                  int threads, const std::string& device, std::uint64_t seed) {
  const auto a = enter(std::get<0>(entries), rules, visits, find_device(device));
  const auto b = enter(std::get<1>(entries), rules, visits, find_device(device));
  std::vector<Game> book;
  for (const OwnedGame& opening : openings) {
    if (opening.rules.rules() != rules.rules())
      throw InputError("an opening's rules are {}, not {}", describe(opening.rules.rules()),
                       describe(rules.rules()));
    if (opening.game.over()) throw InputError("opening {}: the game is over", book.size());
    Game& game = book.emplace_back(rules.variant(), opening.game.position_at(0));
    for (const Move move : opening.game.moves()) game.play(move);
  }
  if (book.empty()) book = default_openings(rules.variant(), games / 2, seed);
  std::vector<MatchGame> played;
  without_gil([&](const KeepGoing& keep_going) {
    played = play_match(a.first, b.first, book,
                        {.games = games, .max_plies = max_plies, .threads = threads, .seed = seed},
                        [&](auto /*games*/) { return keep_going(); });
  });
  for (const MatchGame& game : played) {
    if (!game.remark.empty())
      warn(fmt::format("game {} was forfeited: {}", game.number + 1, game.remark));
  }
  Json answer = match_json(summarise(played));
  answer["rules"] = describe(rules.rules());
  answer["models"] = Json::array({a.second, b.second});
  return json_line(answer);
}

}  // namespace

void bind_match(nb::module_& module) {
  module.def("match", match, "entries"_a, "rules"_a, "openings"_a, "games"_a, "visits"_a,
             "max_plies"_a, "threads"_a, "device"_a, "seed"_a);
}

}  // namespace tablut::python
