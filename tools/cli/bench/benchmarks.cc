#include "tools/cli/bench/benchmarks.h"

#include <algorithm>
#include <future>
#include <utility>

#include "core/perft.h"
#include "core/position_key.h"
#include "mcts/gumbel.h"
#include "mcts/puct.h"
#include "models/learners.h"
#include "models/probes.h"
#include "tools/cli/bench/rate_of.h"
#include "tools/cli/bench/scratch_run.h"
#include "training/learner/replay_window.h"
#include "training/selfplay/worker_loop.h"

namespace tablut {
namespace {

std::uint64_t play_all(Game& game, int depth) {
  if (depth == 0) return 1;
  std::uint64_t count = 0;
  for (const Move move : game.legal_moves()) {
    game.play(move);
    count += play_all(game, depth - 1);
    game.undo();
  }
  return count;
}

/// Gives arbitrary but uneven answers, so that trees take their usual shapes.
class FreeEvaluator final : public Evaluator {
 public:
  void evaluate(Batch batch) override {
    for (Query* query : batch) {
      const std::uint64_t hash = hash_of(query->position);
      const float white = 0.3F + static_cast<float>(hash % 256) / 640;
      query->chances = {.white = white, .draw = 0, .black = 1 - white};
      for (std::size_t i = 0; i < query->moves.size(); ++i) {
        query->logits[i] = static_cast<float>((hash * (2 * i + 1)) >> 59) / 8;
      }
    }
    leaves += std::ssize(batch);
  }

  std::int64_t leaves = 0;
};

/// Plays games from the start at every table, for a time.
class Marathon final : public Organiser {
 public:
  Marathon(const Variant& variant, std::vector<std::unique_ptr<Player>> players, double seconds)
      : variant_(variant), players_(std::move(players)), seconds_(seconds) {}

  std::optional<Fixture> next_game(int table) override {
    Player* player = players_[table].get();
    player->new_game(started_++);
    return Fixture{.game = Game(variant_), .white = player, .black = player};
  }
  void game_over(int /*table*/, PlayedGame /*played*/) override {}
  bool keep_playing() override { return clock_.seconds() < seconds_; }

 private:
  const Variant& variant_;
  std::vector<std::unique_ptr<Player>> players_;
  double seconds_;
  Stopwatch clock_;
  std::uint64_t started_ = 0;
};

template <typename Search, typename Options>
double search_speed(const Variant& variant, const Options& options, int tables, double seconds) {
  FreeEvaluator evaluator;
  std::vector<std::unique_ptr<Player>> players(tables);
  for (auto& player : players) player = std::make_unique<Search>(evaluator, options);
  const Stopwatch clock;
  Marathon marathon(variant, std::move(players), seconds);
  play_games(marathon, {.tables = tables});
  return static_cast<double>(evaluator.leaves) / clock.seconds();
}

}  // namespace

double perft_speed(const Variant& variant, double seconds) {
  return rate_of(seconds, [&] { return perft(Game(variant), 3); });
}

double played_perft_speed(const Variant& variant, double seconds) {
  Game game(variant);
  return rate_of(seconds, [&] { return play_all(game, 3); });
}

double gumbel_speed(const Variant& variant, const RunConfig& config, double seconds) {
  return search_speed<GumbelPlayer>(variant, config.search, config.self_play.games_per_thread,
                                    seconds);
}

double puct_speed(const Variant& variant, double seconds) {
  return search_speed<PuctPlayer>(variant, PuctOptions(), 1, seconds);
}

double network_speed(const Variant& variant, Evaluator& evaluator, std::size_t batch, int threads,
                     double seconds) {
  const auto one_thread = [&] {
    // Enough that a table network's rows do not all stay in the nearest caches.
    const std::size_t batches = std::max<std::size_t>(2, 1024 / batch);
    std::vector<Query> queries = random_queries(variant, batches * batch);
    std::vector<Query*> all(queries.size());
    std::ranges::transform(queries, all.begin(), [](Query& query) { return &query; });
    std::future<void> pending = evaluator.submit(Batch(all).first(batch));
    std::size_t next = 0;
    const double rate = rate_of(seconds, [&] {
      next = (next + 1) % batches;
      std::exchange(pending, evaluator.submit(Batch(all).subspan(next * batch, batch))).get();
      return batch;
    });
    pending.get();
    return rate;
  };
  std::vector<std::future<double>> others(threads - 1);
  for (auto& other : others) other = std::async(std::launch::async, one_thread);
  double total = one_thread();
  for (auto& other : others) total += other.get();
  return total;
}

double self_play_speed(const RunConfig& config, Device device, int threads, double seconds) {
  const ScratchRun run(config);
  SelfPlay self_play(run.directory(), config, device, threads);
  Stopwatch clock;
  std::int64_t warm_up = 0;
  double rate = 0;
  run_self_play(self_play, std::nullopt, [&](auto /*seconds_left*/) {
    if (warm_up == 0) {
      if (clock.lap(seconds / 4)) warm_up = self_play.evaluations();
      return true;
    }
    rate = static_cast<double>(self_play.evaluations() - warm_up) / clock.seconds();
    return clock.seconds() < seconds;
  });
  return rate;
}

double training_speed(const RunConfig& config, Device device, int threads, double seconds) {
  const Variant variant(config.rules);
  Random random(1);
  // Many games, since a table network's step costs more the more patterns it meets.
  ReplayWindow window(1);
  while (window.size() < 10'000) {
    PlayedGame played{.game = Game(variant), .outcome = {}, .decisions = {}, .remark = {}};
    while (!played.game.over() && played.game.plies() < 60) {
      const Move move = random_element(random, played.game.legal_moves());
      played.decisions.push_back({.move = move, .chances = {}, .policy = {{move, 1}}});
      played.game.play(move);
    }
    window.add(shard_game_of(std::move(played)));
  }

  const auto learner = make_learner({.rules = config.rules,
                                     .weights = random_weights(config.network, config.seed),
                                     .progress = {},
                                     .optimiser = {}},
                                    config.training, device, threads);
  Crew crew(device.cuda ? threads : 1);
  return rate_of(seconds, [&] {
    const int steps = device.cuda ? 20 : 1;
    for (int i = 0; i < steps; ++i) {
      learner->step(window.draw(config.training.batch, random, crew),
                    config.training.rate_at(0, 0));
    }
    learner->take_training_losses();  // Waits for a GPU.
    return steps * config.training.batch;
  });
}

}  // namespace tablut
