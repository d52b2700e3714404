#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/json.h"
#include "tools/analysis/review.h"
#include "tools/engine/collection/sources.h"
#include "tools/engine/provenance.h"

namespace tablut {

struct ReviewedGame {
  FoundGame game;
  Review review;
  Provenance provenance;
};

/// How a player did with one side, or with both.
struct Performance {
  int games = 0;
  int moves = 0;
  double total_accuracy = 0;
  double total_loss = 0;
  std::array<int, kFaultNames.size()> faults{};

  void add(const SideSummary& game);
  [[nodiscard]] std::optional<double> accuracy() const;
};

struct PoorMove {
  std::size_t game;  ///< Its index.
  const MoveReview* move;
};

struct Standing {
  std::string name;  ///< Empty for all whom their games do not name.
  Performance overall;
  std::array<Performance, 2> by_side;
  std::vector<PoorMove> worst;  ///< Up to five, the worst first.
};

/// The most accurate first. Names that differ only in letter case or outer spaces, or in how
/// Unicode spells an accent, are one player. It points into `games`.
std::vector<Standing> standings(std::span<const ReviewedGame> games);

/// `games` and `players`, as `docs/collections.md` gives them.
Json reviews_json(std::span<const ReviewedGame> games);

}  // namespace tablut
