#include <algorithm>
#include <deque>

#include "mcts/caching_evaluator.h"
#include "mcts/gumbel.h"
#include "models/device.h"
#include "tools/python/interpreter.h"
#include "tools/python/network.h"
#include "tools/python/text.h"
#include "training/config/run_setup.h"
#include "training/data/shard.h"
#include "training/selfplay/starts.h"

namespace tablut::python {
namespace {

struct PlayOptions {
  GumbelOptions search;
  StartOptions starts;
  int max_plies;

  explicit PlayOptions(const RunConfig& run)
      : search(run.search), starts(run.starts), max_plies(run.self_play.max_plies) {}

  void declare(Settings& settings) {
    search.declare(settings);
    starts.declare(settings);
    settings.number("max_plies", max_plies, {1, 10'000}, "A game is cut off after so many.");
  }
};

/// Fills a shard with games, which begin and are searched as a run's are.
class ShardFiller final : public Organiser {
 public:
  ShardFiller(Shard& shard, const Variant& variant, Evaluator& evaluator,
              const PlayOptions& options, int tables, std::uint64_t seed, KeepGoing keep_going)
      : shard_(shard),
        starts_(variant, evaluator, options.starts),
        numbers_(tables),
        seed_(seed),
        keep_going_(std::move(keep_going)) {
    for (int table = 0; table < tables; ++table) players_.emplace_back(evaluator, options.search);
  }

  std::optional<Fixture> next_game(int table) override {
    if (started_ == shard_.games.size() || !keep_going_()) return std::nullopt;
    const std::size_t number = numbers_[table] = started_++;
    Random random(mix(seed_, number));
    Opening opening = starts_.next(random);
    shard_.games[number].start = opening.start;
    GumbelPlayer& player = players_[table];
    player.new_game(random());
    return Fixture{.game = std::move(opening.game), .white = &player, .black = &player};
  }

  void game_over(int table, PlayedGame played) override {
    starts_.remember(played.game);
    ShardGame game = shard_game_of(std::move(played));
    game.number = numbers_[table];
    game.start = shard_.games[game.number].start;
    shard_.games[numbers_[table]] = std::move(game);
  }

  bool keep_playing() override { return keep_going_(); }

 private:
  Shard& shard_;
  StartSampler starts_;
  std::deque<GumbelPlayer> players_;
  std::vector<std::size_t> numbers_;
  std::uint64_t seed_;
  KeepGoing keep_going_;
  std::size_t started_ = 0;
};

/// A function of the user's is taken to be as slow as a `conv` network.
std::string family_of(nb::handle judge, const Rules& rules) {
  if (judge.is_none())
    return shipped_network(shipped_for(rules)).value().weights.architecture.family;
  if (!nb::isinstance<SharedNetwork>(judge)) return "conv";
  return nb::cast<const SharedNetwork&>(judge).checkpoint->weights.architecture.family;
}

Shard self_play(nb::handle judge, const SharedRules& rules, int games, int batch,
                const std::string& device, std::uint64_t seed, const nb::dict& settings) {
  PlayOptions options(usual_config(family_of(judge, rules.rules())));
  assign(settings_of(options), settings);
  const std::shared_ptr<Evaluator> evaluator =
      model_from(judge, rules).evaluator(rules.variant(), find_device(device), warn);
  Shard shard{.rules = rules.rules(), .games = std::vector<ShardGame>(games)};
  without_gil([&](const KeepGoing& keep_going) {
    constexpr std::size_t kCacheSlots = 1 << 17;
    CachingEvaluator cache(*evaluator, kCacheSlots);
    // The pool evaluates half of its tables at a time.
    const int tables = std::min(games, 2 * batch);
    ShardFiller filler(shard, rules.variant(), cache, options, tables, seed, keep_going);
    play_games(filler, {.tables = tables, .max_plies = options.max_plies, .ends_forts = true});
  });
  return shard;
}

}  // namespace

void bind_self_play(nb::module_& module) {
  module.def("self_play", self_play, "judge"_a.none(), "rules"_a, "games"_a, "batch"_a, "device"_a,
             "seed"_a, "settings"_a);
}

}  // namespace tablut::python
