#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <utility>

#include "mcts/player.h"
#include "mcts/puct_driver.h"

namespace tablut {

/// Plays PUCT's best move, after its visits or `movetime`, whichever ends first. In a game's first
/// `sampled_plies` it draws by visits instead, among the moves that are not proven.
class PuctPlayer final : public Player {
 public:
  using ProverMaker = std::function<std::unique_ptr<Prover>(Evaluator&)>;

  PuctPlayer(Evaluator& evaluator, PuctOptions options,
             std::optional<std::chrono::milliseconds> movetime = std::nullopt,
             int sampled_plies = 0, ProverMaker make_prover = nullptr)
      : evaluator_(evaluator),
        options_(std::move(options)),
        sampled_plies_(sampled_plies),
        make_prover_(std::move(make_prover)) {
    options_.only_wants_a_move = true;
    if (movetime) time_ = {*movetime};
  }

  void new_game(std::uint64_t seed) override;
  std::optional<Decision> think(const Game& game, QueryQueue& queue) override;
  void set_time(MoveTime time) { time_ = time; }

 private:
  Move sample_move();

  Evaluator& evaluator_;
  PuctOptions options_;
  std::optional<MoveTime> time_;
  int sampled_plies_;
  ProverMaker make_prover_;
  Random random_;
  std::unique_ptr<PuctDriver> driver_;
  bool thinking_ = false;
};

}  // namespace tablut
