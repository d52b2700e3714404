#include "training/selfplay/self_play.h"

#include <algorithm>
#include <chrono>
#include <list>
#include <optional>
#include <utility>

#include "mcts/game_pool.h"
#include "mcts/gumbel.h"
#include "training/data/run_checkpoints.h"
#include "training/data/shard_post.h"
#include "training/selfplay/one_side.h"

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
      : owner_(owner), config_(owner.config_), index_(index), seats_(tables) {}

  std::optional<Fixture> next_game(int table) override {
    if (owner_.positions_finished_ >= owner_.positions_wanted_ || owner_.games_to_start_-- <= 0)
      return std::nullopt;
    Seat& seat = seats_[table];
    seat.number = owner_.games_started_++;
    Random random(mix(mix(config_.seed, owner_.worker_number_), seat.number));
    if (games_left_-- == 0) begin_sitting(random);
    seat.join(sittings_.back(), config_.search);
    Opening opening = seat.sitting->starts.next(random);
    seat.start = opening.start;
    seat.player->new_game(random());
    Fixture fixture{
        .game = std::move(opening.game), .white = &*seat.player, .black = &*seat.player};
    if (fixed_side_) {
      seat.fixed_player->new_game(random());
      (fixed_side_ == Side::kWhite ? fixture.white : fixture.black) = &*seat.fixed_player;
    }
    return fixture;
  }

  void game_over(int table, PlayedGame played) override {
    const Seat& seat = seats_[table];
    seat.sitting->starts.remember(played.game);
    if (fixed_side_) discard_views_of(*fixed_side_, played);
    ShardGame record = shard_game_of(std::move(played));
    record.number = seat.number;
    record.start = seat.start;
    record.checkpoint = seat.sitting->checkpoint;
    const std::scoped_lock lock(owner_.mutex_);
    owner_.positions_finished_ += std::ssize(record.decisions);
    owner_.finished_games_.push_back(std::move(record));
  }

  bool keep_playing() override {
    for (Sitting& sitting : sittings_) owner_.evaluations_ += sitting.take_evaluations();
    sittings_.remove_if(
        [](const Sitting& sitting) { return sitting.seats == 0 && !sitting.is_open; });
    int allowed = 0;
    while ((allowed = owner_.allowed_threads_) >= 0 && allowed <= index_) {
      owner_.allowed_threads_.wait(allowed);
    }
    const std::int64_t steps = owner_.checkpoint_steps_;
    for (Sitting& sitting : sittings_) {
      if (sitting.venue == owner_.home_ && std::exchange(sitting.checkpoint, steps) != steps)
        sitting.cache.clear();
    }
    return allowed >= 0;
  }

 private:
  struct Seat {
    void join(Sitting& next, const GumbelOptions& search) {
      if (sitting == &next) return;
      if (sitting != nullptr) --sitting->seats;
      sitting = &next;
      ++next.seats;
      player.emplace(next.cache, search);
      if (next.fixed_cache) fixed_player.emplace(*next.fixed_cache, search);
    }

    Sitting* sitting = nullptr;
    std::optional<GumbelPlayer> player;
    std::optional<GumbelPlayer> fixed_player;
    std::uint64_t number = 0;
    Start start = Start::kUsual;
  };

  /// Making a network ready for other rules takes as long as a game, so several games share that.
  void begin_sitting(Random& random) {
    const Mixture& mixture = config_.mixture;
    games_left_ = (mixture.has_others() ? mixture.games_in_a_row : kEndless) - 1;
    if (!sittings_.empty()) sittings_.back().is_open = false;
    const std::int64_t steps = owner_.checkpoint_steps_;
    const Rules rules = mixture.has_others() ? mixture.draw(config_.rules, random) : config_.rules;
    sittings_
        .emplace_back(rules == config_.rules ? owner_.home_ : owner_.venue_for(rules),
                      cache_slots(static_cast<int>(seats_.size()), config_.search.simulations),
                      config_.starts)
        .checkpoint = steps;
  }

  SelfPlay& owner_;
  const RunConfig& config_;
  int index_;
  std::optional<Side> fixed_side_ = fixed_side(config_.self_play);
  /// New games join the last.
  std::list<Sitting> sittings_;
  std::int64_t games_left_ = 0;
  std::vector<Seat> seats_;
};

std::shared_ptr<Venue> SelfPlay::venue_for(const Rules& rules) {
  std::unique_lock lock(mutex_);
  const std::shared_ptr<const Weights> weights = weights_;
  lock.unlock();
  return std::make_shared<Venue>(rules, *weights, fixed_weights_ ? &*fixed_weights_ : nullptr,
                                 device_);
}

SelfPlay::SelfPlay(RunDirectory directory, const RunConfig& config, Device device, int threads,
                   std::int64_t games, std::int64_t positions)
    : directory_(std::move(directory)),
      config_(config),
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
  weights_ = std::make_shared<const Weights>(checkpoint.weights);
  if (fixed_side(config.self_play)) fixed_weights_ = read_first_checkpoint(directory_).weights;
  home_ = venue_for(config.rules);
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
  std::optional<Checkpoint> checkpoint = try_checkpoint(directory_, steps.back());
  if (!checkpoint) return;
  check_same_run(config_, *checkpoint, directory_);
  home_->network->load(checkpoint->weights);
  const std::scoped_lock lock(mutex_);
  weights_ = std::make_shared<const Weights>(std::move(checkpoint->weights));
  note(checkpoint->progress);
}

void SelfPlay::note(const TrainingProgress& progress) {
  checkpoint_steps_ = progress.steps;
  shard_positions_ = config_.refresh_positions(progress);
}

}  // namespace tablut
