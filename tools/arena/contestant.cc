#include "tools/arena/contestant.h"

#include <limits>
#include <utility>

#include "core/limits.h"
#include "mcts/puct.h"
#include "mcts/solver/root_solver.h"
#include "tools/arena/baseline/alpha_beta.h"
#include "tools/arena/engine_player.h"

namespace tablut {
namespace {

template <typename Searcher>
std::unique_ptr<Player> on_clock(std::optional<TimeControl> control,
                                 std::unique_ptr<Searcher> player) {
  if (!control) return player;
  return std::make_unique<ClockedPlayer<Searcher>>(*control, std::move(player));
}

}  // namespace

Contestant make_contestant(const PlayerSpec& spec, std::shared_ptr<Evaluator> network,
                           int varied_plies) {
  if (spec.kind == PlayerSpec::Kind::kRandom) {
    return {.make_player = [](Evaluator*) { return std::make_unique<RandomPlayer>(); }};
  }
  if (spec.kind == PlayerSpec::Kind::kEngine) {
    return {.make_player = [spec](Evaluator*) { return std::make_unique<EnginePlayer>(spec); },
            .needs_own_thread = true};
  }
  std::optional<std::chrono::milliseconds> movetime;
  if (spec.movetime_ms > 0) movetime.emplace(spec.movetime_ms);
  const std::optional<TimeControl> clock = spec.clock;
  const bool timed = movetime || clock;
  if (spec.kind == PlayerSpec::Kind::kAlphaBeta) {
    AlphaBetaLimits limits{.movetime = movetime};
    if (timed) limits.nodes = std::numeric_limits<std::int64_t>::max();
    if (spec.visits > 0) limits.nodes = spec.visits;
    return {.make_player =
                [=](Evaluator*) {
                  return on_clock(clock, std::make_unique<AlphaBetaPlayer>(limits, varied_plies));
                },
            .needs_own_thread = true};
  }
  PuctOptions options = spec.search;
  if (timed) options.visits = kMaxVisits;
  if (spec.visits > 0) options.visits = spec.visits;
  // Long searches fill their own batches, and many of their trees at once would fill the memory.
  constexpr std::uint32_t kLongSearch = 10'000;
  return {.make_player =
              [=](Evaluator* cached) {
                return on_clock(
                    clock, std::make_unique<PuctPlayer>(*cached, options, movetime, varied_plies,
                                                        make_root_solver));
              },
          .network = std::move(network),
          .needs_own_thread = timed || options.visits > kLongSearch};
}

}  // namespace tablut
