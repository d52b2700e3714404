#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>

#include "core/base/spin_lock.h"
#include "core/fort.h"
#include "mcts/chances.h"
#include "mcts/proof.h"
#include "mcts/untried_moves.h"

namespace tablut {

/// What a search knows of a position: the mean of its visits, or a proof.
struct VisitStats {
  float white = 0;
  float black = 0;
  float plies_left = 0;  ///< The evaluator's forecast, or the length of the proof.
  std::uint32_t visits : 31 = 0;
  std::uint32_t proven : 1 = 0;

  [[nodiscard]] Chances chances() const {
    return {.white = white, .draw = std::max(0.0F, 1 - white - black), .black = black};
  }
  [[nodiscard]] std::optional<Proof> proof() const {
    if (proven == 0) return std::nullopt;
    Result result = Result::kDraw;
    if (decided()) result = white > 0 ? Result::kWhite : Result::kBlack;
    return Proof{result, static_cast<std::uint16_t>(plies_left)};
  }
  [[nodiscard]] bool has_value() const { return visits > 0 || proven != 0; }
  /// Proven to be a win for one side, so that further visits would tell nothing.
  [[nodiscard]] bool decided() const { return proven != 0 && white + black > 0; }

  void settle(Proof proof) {
    white = proof.result == Result::kWhite ? 1 : 0;
    black = proof.result == Result::kBlack ? 1 : 0;
    plies_left = proof.plies;
    proven = 1;
  }
};

struct Node;

/// A move that has been tried, with what is known of the position after it. So choosing among a
/// node's moves reads one stretch of memory, and none of its children.
struct Edge : VisitStats {
  float prior = 0;
  Move move{0, 0};
  std::uint16_t in_flight = 0;  ///< Simulations through it that have not come back.
  /// Null if the position needed no evaluation, has had none yet, or was pruned. A child whose
  /// parent is another node is borrowed: it has the same position, by other moves.
  Node* child = nullptr;
};

/// A search's note of the edge that it last chose at a node, to spare it a look at all the others.
struct Favourite {
  float rival = 0;  ///< The urgency of the next best.
  std::uint8_t edge = 0;
  std::uint8_t uses_left = 0;
};

/// A position that has been evaluated. In the tree's memory, its untried moves' bytes follow it.
struct Node : VisitStats {
  Edge* edge_array = nullptr;  ///< With room for a power of two.
  Node* parent = nullptr;
  std::uint64_t key = 0;  ///< By which transpositions find it; 0 if they may not.
  UntriedMoves untried;
  float first_score = 0;  ///< The evaluator's own score, for the mover.
  mutable Favourite favourite;
  Move arrived_by{0, 0};
  bool arrived_quietly = false;  ///< With no capture.
  std::uint8_t place = 0;        ///< Of its edge, among the parent's.
  std::uint8_t opened = 0;
  Side mover = Side::kWhite;
  std::optional<Fort> fort;
  /// Guards the stats, the edges, the untried moves and the favourite. The rest never changes.
  mutable SpinLock lock;

  /// In order of prior, but for the root's.
  [[nodiscard]] std::span<const Edge> edges() const { return {edge_array, opened}; }
  [[nodiscard]] std::uint8_t* untried_bytes() { return reinterpret_cast<std::uint8_t*>(this + 1); }
};

}  // namespace tablut
