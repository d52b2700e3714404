#include "training/selfplay/self_play.h"

#include <algorithm>
#include <chrono>
#include <deque>
#include <optional>
#include <utility>

#include "mcts/caching_evaluator.h"
#include "mcts/game_pool.h"
#include "mcts/gumbel.h"
#include "models/families.h"
#include "training/data/run_checkpoints.h"
#include "training/data/shard_post.h"
#include "training/selfplay/one_side.h"
#include "training/selfplay/starts.h"

namespace tablut {
namespace {

/// Room for the last few searches of every game, since each search repeats part of the one before.
std::size_t cache_slots(int tables, int simulations) {
  return std::min<std::size_t>(8UL * tables * simulations, 1 << 17);
}

bool has_ended(const std::future<void>& thread) {
  return !thread.valid() || thread.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

}  // namespace

/// One thread's games.
class SelfPlay::Worker final : public Organiser {
 public:
  Worker(SelfPlay& owner, int index, int tables)
      : owner_(owner),
        index_(index),
        cache_(*owner.network_, cache_slots(tables, owner.config_.search.simulations)),
        starts_(owner.variant_, cache_, owner.config_.starts) {
    for (int table = 0; table < tables; ++table) seats_.emplace_back(cache_, owner.config_.search);
    if (!owner.fixed_network_) return;
    fixed_cache_.emplace(*owner.fixed_network_,
                         cache_slots(tables, owner.config_.search.simulations));
    for (Seat& seat : seats_) seat.fixed_player.emplace(*fixed_cache_, owner.config_.search);
  }

  std::optional<Fixture> next_game(int table) override {
    if (owner_.positions_finished_ >= owner_.positions_wanted_ || owner_.games_to_start_-- <= 0)
      return std::nullopt;
    Seat& seat = seats_[table];
    seat.number = owner_.games_started_++;
    Random random(mix(mix(owner_.config_.seed, owner_.worker_number_), seat.number));
    Opening opening = starts_.next(random);
    seat.start = opening.start;
    seat.player.new_game(random());
    Fixture fixture{.game = std::move(opening.game), .white = &seat.player, .black = &seat.player};
    if (fixed_side_) {
      seat.fixed_player->new_game(random());
      (fixed_side_ == Side::kWhite ? fixture.white : fixture.black) = &*seat.fixed_player;
    }
    return fixture;
  }

  void game_over(int table, PlayedGame played) override {
    starts_.remember(played.game);
    if (fixed_side_) discard_views_of(*fixed_side_, played);
    ShardGame record = shard_game_of(std::move(played));
    record.number = seats_[table].number;
    record.start = seats_[table].start;
    record.checkpoint = cached_checkpoint_;
    const std::scoped_lock lock(owner_.mutex_);
    owner_.positions_finished_ += std::ssize(record.decisions);
    owner_.finished_games_.push_back(std::move(record));
  }

  bool keep_playing() override {
    const std::int64_t misses = cache_.misses() + (fixed_cache_ ? fixed_cache_->misses() : 0);
    owner_.evaluations_ += misses - std::exchange(reported_misses_, misses);
    int allowed = 0;
    while ((allowed = owner_.allowed_threads_) >= 0 && allowed <= index_) {
      owner_.allowed_threads_.wait(allowed);
    }
    if (const std::int64_t steps = owner_.checkpoint_steps_; steps != cached_checkpoint_) {
      cached_checkpoint_ = steps;
      cache_.clear();
    }
    return allowed >= 0;
  }

 private:
  struct Seat {
    Seat(Evaluator& evaluator, const GumbelOptions& search) : player(evaluator, search) {}

    GumbelPlayer player;
    std::optional<GumbelPlayer> fixed_player;
    std::uint64_t number = 0;
    Start start = Start::kUsual;
  };

  SelfPlay& owner_;
  int index_;
  CachingEvaluator cache_;
  std::optional<Side> fixed_side_ = fixed_side(owner_.config_.self_play);
  std::optional<CachingEvaluator> fixed_cache_;
  StartSampler starts_;
  std::deque<Seat> seats_;
  std::int64_t cached_checkpoint_ = owner_.checkpoint_steps_;
  std::int64_t reported_misses_ = 0;
};

SelfPlay::SelfPlay(RunDirectory directory, const RunConfig& config, Device device, int threads,
                   std::int64_t games, std::int64_t positions)
    : directory_(std::move(directory)),
      config_(config),
      variant_(config.rules),
      device_(device),
      worker_number_(directory_.claim_worker()),
      games_to_start_(games),
      positions_wanted_(positions),
      allowed_threads_(threads),
      heartbeat_(directory_.worker_status(worker_number_), news()) {
  const Checkpoint checkpoint = read_latest_checkpoint(directory_);
  check_same_run(config_, checkpoint, directory_);
  note(checkpoint.progress);
  last_steps_tried_ = checkpoint_steps_;
  network_ = make_evaluator(variant_, checkpoint.weights, device);
  if (fixed_side(config.self_play))
    fixed_network_ = make_evaluator(variant_, read_first_checkpoint(directory_).weights, device);
  position_speed_.read(0);
  evaluation_speed_.read(0);

  const std::int64_t share = (games + threads - 1) / threads;
  const PoolOptions pool{
      .tables = static_cast<int>(std::min<std::int64_t>(config.self_play.games_per_thread, share)),
      .max_plies = config.self_play.max_plies,
      .ends_forts = true};
  for (int index = 0; index < threads; ++index) {
    threads_.push_back(std::async(std::launch::async, [this, index, pool] {
      Worker worker(*this, index, pool.tables);
      play_games(worker, pool);
    }));
  }
}

SelfPlay::~SelfPlay() { allow_threads(-1); }

void SelfPlay::allow_threads(int count) {
  if (allowed_threads_.exchange(count) != count) allowed_threads_.notify_all();
}

bool SelfPlay::finished() const { return std::ranges::all_of(threads_, has_ended); }

void SelfPlay::poll() {
  for (std::future<void>& thread : threads_) {
    if (thread.valid() && has_ended(thread)) thread.get();
  }
  if (since_shard_.seconds() >= config_.self_play.shard_seconds ||
      static_cast<double>(positions_finished_ - written_.positions) >= shard_positions_) {
    write_finished_games();
  }
  constexpr double kLookSeconds = 0.25;
  if (!since_look_.lap(kLookSeconds)) return;
  take_up_new_checkpoint();
  position_speed_.read(written_.positions);
  evaluation_speed_.read(evaluations_);
  heartbeat_.tell(news());
}

WorkerNews SelfPlay::news() const {
  return {.number = worker_number_,
          .device = device_.name(),
          .waiting = allowed_threads_ == 0,
          .checkpoint = checkpoint_steps_,
          .games = written_.games,
          .positions_per_second = position_speed_.per_second(),
          .evaluations_per_second = evaluation_speed_.per_second()};
}

void SelfPlay::stop() {
  allow_threads(-1);
  for (std::future<void>& thread : threads_) {
    if (thread.valid()) thread.get();
  }
  write_finished_games();
}

void SelfPlay::write_finished_games() {
  std::vector<ShardGame> games;
  {
    const std::scoped_lock lock(mutex_);
    games.swap(finished_games_);
  }
  for (auto next = games.begin(); next != games.end(); since_shard_ = {}) {
    Shard shard{.rules = config_.rules, .games = {}};
    for (std::size_t plies = 0; next != games.end(); ++next) {
      plies += next->moves.size();
      if (plies > kMaxShardPlies) break;
      shard.games.push_back(std::move(*next));
    }
    post_shard(directory_, {checkpoint_steps_, worker_number_, shards_written_++}, shard);
    for (const ShardGame& game : shard.games) written_.add(game);
  }
}

void SelfPlay::take_up_new_checkpoint() {
  const std::vector<std::int64_t> steps = directory_.checkpoint_steps();
  if (steps.empty() || std::exchange(last_steps_tried_, steps.back()) == steps.back()) return;
  const std::optional<Checkpoint> checkpoint = try_checkpoint(directory_, steps.back());
  if (!checkpoint) return;
  check_same_run(config_, *checkpoint, directory_);
  network_->load(checkpoint->weights);
  note(checkpoint->progress);
}

void SelfPlay::note(const TrainingProgress& progress) {
  checkpoint_steps_ = progress.steps;
  shard_positions_ = config_.refresh_positions(progress.positions_used);
}

}  // namespace tablut
