#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/base/random.h"
#include "core/base/settings.h"
#include "mcts/player.h"
#include "mcts/tree.h"

namespace tablut {

struct GumbelOptions {
  int simulations = 48;
  int candidates = 8;
  double value_scale = 0.1;
  double range_floor = 0.1;
  double cheap_share = 0;
  int cheap_simulations = 4;
  double cheap_noise = 1;
  double temperature = 1;

  void declare(Settings& settings);
};

/// The search for self-play: Gumbel sampling and sequential halving at the root (Danihelka et al.
/// 2022, "Policy improvement by planning with Gumbel"). It improves on the prior even with very
/// few simulations. It keeps one query in flight, so batches come from playing many games at once.
///
/// A value needs many games, and a policy a deep search. So a share of the moves can get a cheap
/// search, and no policy target (Wu 2019, "Accelerating self-play learning in Go").
class GumbelPlayer final : public Player {
 public:
  GumbelPlayer(Evaluator& evaluator, const GumbelOptions& options)
      : evaluator_(evaluator), options_(options) {}

  void new_game(std::uint64_t seed) override;
  std::optional<Decision> think(const Game& game, QueryQueue& queue) override;

 private:
  struct Candidate {
    std::size_t edge;   ///< Among the root's.
    float noisy_logit;  ///< The logit and its Gumbel noise.
    float rank = 0;     ///< That, and the bonus for its value.
  };

  void draw_candidates();
  /// The root edge to simulate next, or nothing when the search is over.
  std::optional<std::size_t> next_root_edge();
  void rank_contenders();
  void begin_round();
  [[nodiscard]] const Edge& edge_of(const Candidate& candidate) const;
  [[nodiscard]] Decision decide();

  Evaluator& evaluator_;
  GumbelOptions options_;
  Random random_;
  Tree tree_;
  Leaf leaf_;
  bool searching_ = false;
  bool cheap_ = false;
  int simulations_ = 0;

  /// The moves not known to lose, the contenders first and then the reserves that replace them.
  std::vector<Candidate> candidates_;
  std::size_t contenders_ = 0;
  int rounds_left_ = 0;
  std::uint32_t round_visits_ = 0;  ///< What each contender has when the round ends.
};

}  // namespace tablut
