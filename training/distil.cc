#include "training/distil.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "mcts/game_pool.h"
#include "mcts/splitting_evaluator.h"
#include "models/learners.h"
#include "training/data/shard_game.h"
#include "training/learner/replay_window.h"
#include "training/selfplay/starts.h"

namespace tablut {
namespace {

/// Draws each move from the network's policy, and reports that policy and the network's chances.
class BarePlayer final : public Player {
 public:
  explicit BarePlayer(Evaluator& evaluator) : evaluator_(evaluator) {}

  void new_game(std::uint64_t seed) override { random_.seed(seed); }

  std::optional<Decision> think(const Game& game, QueryQueue& queue) override {
    asked_ = !asked_;
    if (asked_) {
      query_.ask(game, game.legal_moves());
      queue.add(evaluator_, query_);
      return std::nullopt;
    }
    const std::span weights = std::span(query_.logits).first(query_.moves.size());
    const float top = std::ranges::max(weights);
    Decision decision{.move = {}, .chances = query_.chances, .policy = {}};
    for (std::size_t i = 0; i < weights.size(); ++i) {
      weights[i] = std::exp(weights[i] - top);
      decision.policy.push_back({query_.moves[i], weights[i]});
    }
    decision.move = query_.moves[std::discrete_distribution<std::size_t>(weights.begin(),
                                                                         weights.end())(random_)];
    return decision;
  }

 private:
  Evaluator& evaluator_;
  Random random_;
  Query query_;
  bool asked_ = false;
};

class Lessons final : public Organiser {
 public:
  Lessons(Learner& pupil, const RunConfig& config)
      : config_(config), pupil_(pupil), random_(config.seed), window_(/*outcome_weight=*/0) {}

  [[nodiscard]] bool finished() const { return positions_ >= config_.training.distil_positions; }

  /// Plays so many games under one rule set, unless it finishes first.
  void play(const Variant& variant, Evaluator& teacher, std::int64_t games) {
    starts_.emplace(variant, teacher, config_.starts);
    players_ = std::vector(config_.self_play.games_per_thread, BarePlayer(teacher));
    games_left_ = games;
    play_games(*this, {.tables = config_.self_play.games_per_thread,
                       .max_plies = config_.self_play.max_plies});
  }

  std::optional<Fixture> next_game(int table) override {
    if (finished() || games_left_-- <= 0) return std::nullopt;
    players_[table].new_game(random_());
    return Fixture{starts_->next(random_).game, &players_[table], &players_[table]};
  }

  void game_over(int /*table*/, PlayedGame played) override {
    starts_->remember(played.game);
    positions_ += std::ssize(played.decisions);
    window_.add(shard_game_of(std::move(played)));
    window_.shrink_to(positions_, std::size_t{1} * config_.replay.memory_mb << 20);

    const TrainingOptions& options = config_.training;
    if (positions_ < std::min(options.min_positions, options.distil_positions)) return;
    const auto played_so_far = static_cast<double>(positions_);
    for (; static_cast<double>(steps_ * options.batch) < options.reuse * played_so_far; ++steps_) {
      pupil_.step(window_.draw(options.batch, random_),
                  options.rate_at(steps_, played_so_far / options.distil_positions));
    }
  }

  bool keep_playing() override { return true; }

 private:
  const RunConfig& config_;
  Learner& pupil_;
  Random random_;
  std::optional<StartSampler> starts_;
  std::int64_t games_left_ = 0;
  std::vector<BarePlayer> players_;
  ReplayWindow window_;
  std::int64_t positions_ = 0;
  std::int64_t steps_ = 0;
};

}  // namespace

Weights distil(const Weights& teacher, const RunConfig& config, Device device, int threads) {
  const auto pupil = make_learner({.rules = config.rules,
                                   .weights = random_weights(config.network, config.seed),
                                   .progress = {},
                                   .optimiser = {}},
                                  config.training, device, threads);
  Lessons lessons(*pupil, config);
  const Mixture& mixture = config.mixture;
  for (Random random(~config.seed); !lessons.finished();) {
    const Variant variant(mixture.draw(config.rules, random));
    const auto network = make_evaluator(variant, teacher, device);
    SplittingEvaluator evaluator(*network, device.cuda ? 1 : threads);
    lessons.play(variant, evaluator,
                 mixture.has_others() ? mixture.games_in_a_row : config.training.distil_positions);
  }
  return pupil->weights();
}

}  // namespace tablut
