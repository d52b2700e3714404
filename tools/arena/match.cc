#include "tools/arena/match.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <map>
#include <mutex>
#include <utility>

#include "core/base/random.h"
#include "mcts/caching_evaluator.h"
#include "mcts/game_pool.h"
#include "tools/arena/openings.h"

namespace tablut {
namespace {

/// What a match's threads have in common.
struct Schedule {
  OpeningOrder openings;
  MatchOptions options;
  std::atomic<int> started = 0;
  std::atomic<bool> stopped = false;
  std::mutex mutex;
  std::map<int, MatchGame> finished;

  /// Moves the finished games that come next to the end of `games`.
  void collect(std::vector<MatchGame>& games) {
    const std::scoped_lock lock(mutex);
    while (auto next = finished.extract(options.first_game + static_cast<int>(games.size())))
      games.push_back(std::move(next.mapped()));
  }
};

/// One thread's games.
class Referee final : public Organiser {
 public:
  Referee(const Contestant& a, const Contestant& b, Schedule& schedule, int tables)
      : schedule_(schedule) {
    for (int table = 0; table < tables; ++table)
      seats_.push_back({a.make_player(cache_of(a)), b.make_player(cache_of(b))});
  }

  std::optional<Fixture> next_game(int table) override {
    Seats& seats = seats_[table];
    seats.number = schedule_.options.first_game + schedule_.started++;
    if (seats.number >= schedule_.options.games) return std::nullopt;
    const std::uint64_t seed = mix(schedule_.options.seed, seats.number);
    seats.a->new_game(mix(seed, 0));
    seats.b->new_game(mix(seed, 1));
    Fixture fixture{
        .game = schedule_.openings.for_pair(seats.number / schedule_.options.games_for_an_opening),
        .white = seats.a.get(),
        .black = seats.b.get()};
    if (schedule_.options.swaps_colours && seats.number % 2 == 1)
      std::swap(fixture.white, fixture.black);
    return fixture;
  }

  void game_over(int table, PlayedGame played) override {
    const int number = seats_[table].number;
    const std::scoped_lock lock(schedule_.mutex);
    schedule_.finished[number] = {.number = number,
                                  .outcome = played.outcome,
                                  .moves = played.game.moves(),
                                  .remark = std::move(played.remark)};
  }

  bool keep_playing() override { return !schedule_.stopped; }

 private:
  struct Seats {
    std::unique_ptr<Player> a;
    std::unique_ptr<Player> b;
    int number = 0;
  };

  Evaluator* cache_of(const Contestant& contestant) {
    constexpr std::size_t kSlots = 1 << 16;
    Evaluator* const network = contestant.network.get();
    if (network == nullptr) return nullptr;
    return &caches_.try_emplace(network, *network, kSlots).first->second;
  }

  Schedule& schedule_;
  std::map<Evaluator*, CachingEvaluator> caches_;
  std::vector<Seats> seats_;
};

}  // namespace

std::vector<MatchGame> play_match(const Contestant& a, const Contestant& b, std::vector<Game> book,
                                  const MatchOptions& options, const MatchWatcher& watch) {
  Schedule schedule{.openings = OpeningOrder(std::move(book), options.seed),
                    .options = options,
                    .mutex = {},
                    .finished = {}};
  constexpr int kSharedTables = 16;
  const int share = (options.games - options.first_game + options.threads - 1) / options.threads;
  const PoolOptions pool{
      .tables = a.needs_own_thread || b.needs_own_thread ? 1 : std::min(kSharedTables, share),
      .max_plies = options.max_plies};
  const auto referee_games = [&] {
    try {
      Referee referee(a, b, schedule, pool.tables);
      play_games(referee, pool);
    } catch (...) {
      schedule.stopped = true;
      throw;
    }
  };
  std::vector<std::future<void>> threads(options.threads);
  for (auto& thread : threads) thread = std::async(std::launch::async, referee_games);

  std::vector<MatchGame> games;
  for (auto& thread : threads) {
    for (bool running = true; running;) {
      running = thread.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready;
      if (schedule.stopped) continue;
      schedule.collect(games);
      if (!watch(games)) schedule.stopped = true;
    }
    thread.get();
  }
  return games;
}

}  // namespace tablut
