#include "tools/arena/match.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <utility>

#include "core/random.h"
#include "mcts/game_pool.h"
#include "tools/arena/openings.h"

namespace tablut {
namespace {

/// What a match's threads have in common.
struct Schedule {
  OpeningOrder openings;
  MatchOptions options;
  std::atomic<int> started = 0;
  std::atomic<int> finished = 0;
  std::atomic<bool> stopped = false;
};

/// One thread's games.
class Referee final : public Organiser {
 public:
  Referee(const Contestant& a, const Contestant& b, Schedule& schedule, int tables)
      : schedule_(schedule) {
    for (int table = 0; table < tables; ++table)
      seats_.push_back({a.make_player(), b.make_player()});
  }

  std::optional<Fixture> next_game(int table) override {
    Seats& seats = seats_[table];
    seats.number = schedule_.started++;
    if (seats.number >= schedule_.options.games) return std::nullopt;
    const std::uint64_t seed = mix(schedule_.options.seed, seats.number);
    seats.a->new_game(mix(seed, 0));
    seats.b->new_game(mix(seed, 1));
    Fixture fixture{.game = schedule_.openings.for_pair(seats.number / 2),
                    .white = seats.a.get(),
                    .black = seats.b.get()};
    if (seats.number % 2 == 1) std::swap(fixture.white, fixture.black);
    return fixture;
  }

  void game_over(int table, PlayedGame played) override {
    games.push_back({.number = seats_[table].number,
                     .outcome = played.outcome,
                     .moves = played.game.moves(),
                     .remark = std::move(played.remark)});
    ++schedule_.finished;
  }

  bool keep_playing() override { return !schedule_.stopped; }

  std::vector<MatchGame> games;

 private:
  struct Seats {
    std::unique_ptr<Player> a;
    std::unique_ptr<Player> b;
    int number = 0;
  };

  Schedule& schedule_;
  std::vector<Seats> seats_;
};

}  // namespace

std::vector<MatchGame> play_match(const Contestant& a, const Contestant& b, std::vector<Game> book,
                                  const MatchOptions& options,
                                  const std::function<bool(int)>& watch) {
  Schedule schedule{.openings = OpeningOrder(std::move(book), options.seed), .options = options};
  constexpr int kSharedTables = 16;
  const int share = (options.games + options.threads - 1) / options.threads;
  const PoolOptions pool{
      .tables = a.needs_own_thread || b.needs_own_thread ? 1 : std::min(kSharedTables, share),
      .max_plies = options.max_plies};
  const auto referee_games = [&] {
    try {
      Referee referee(a, b, schedule, pool.tables);
      play_games(referee, pool);
      return std::move(referee.games);
    } catch (...) {
      schedule.stopped = true;
      throw;
    }
  };
  std::vector<std::future<std::vector<MatchGame>>> threads(options.threads);
  for (auto& thread : threads) thread = std::async(std::launch::async, referee_games);

  std::vector<MatchGame> games;
  for (auto& thread : threads) {
    while (thread.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
      if (!watch(schedule.finished)) schedule.stopped = true;
    }
    std::ranges::move(thread.get(), std::back_inserter(games));
  }
  std::ranges::sort(games, {}, &MatchGame::number);
  return games;
}

}  // namespace tablut
