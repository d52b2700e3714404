#pragma once

#include <array>
#include <map>
#include <optional>
#include <vector>

#include "tools/experiments/balance/findings.h"
#include "tools/experiments/game_store.h"
#include "tools/experiments/observer.h"

namespace tablut {

/// The shares of its training at which a network is measured, besides the end.
inline constexpr std::array kEarlierShares{0.125, 0.25, 0.5};

/// By share, the steps of those of a run's checkpoints that are near kEarlierShares.
std::map<double, std::int64_t> earlier_stages(const RunDirectory& run, std::int64_t last_steps);

/// A network that is to be measured.
struct TrainedNetwork {
  /// A run's last network, with its earlier stages.
  static TrainedNetwork of_run(const RunDirectory& run, int seed);

  /// Its training seed; 0 for a network from outside a study.
  int seed = 0;
  /// By their share of the training steps. The network itself is at 1.
  std::map<double, Checkpoint> stages;
  /// A network that was trained to play one side against it.
  std::optional<Checkpoint> challenger = std::nullopt;
};

/// The cells that need no result to be known: all but the odds and the challenge. `stages` are the
/// earlier shares of training for which there are networks.
std::vector<Conditions> fixed_cells(const MeasureOptions& options, std::span<const double> stages);

/// Ever longer odds against `favourite`.
std::vector<Conditions> odds_ladder(const MeasureOptions& options, Side favourite);

/// Plays one variant's cells, sharing out each one's games among its networks. It throws if the
/// observer stops it.
struct Measurer {
  GameStore store;
  NamedRules variant;
  std::vector<TrainedNetwork> networks;
  MeasureOptions options;
  Resources resources;

  /// The fixed cells, and then the odds until the favourite is clearly behind.
  [[nodiscard]] Findings measure() const;

  /// Adds that cell to `findings`, and gives it. Games of two searches are never pooled: if an
  /// earlier one played all that are asked for, they serve, and otherwise they are a cell apart.
  Cell add_cell(const Conditions& conditions, Findings& findings) const;

  /// The same, where no findings are kept.
  [[nodiscard]] Cell cell(const Conditions& conditions) const;

  /// The fixed cells that still have games to play.
  [[nodiscard]] std::vector<Conditions> cells_left() const;
};

}  // namespace tablut
