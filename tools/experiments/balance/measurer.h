#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "models/interface/device.h"
#include "tools/experiments/balance/cell.h"
#include "tools/experiments/balance/measure_options.h"
#include "tools/experiments/balance/study_directory.h"
#include "tools/experiments/balance/subject.h"

namespace tablut {

/// Is told, several times a second, which cell is in play and how many of its games are done.
/// False stops the measuring.
using CellWatcher = std::function<bool(const Pairing&, int games_done)>;

/// The pairings that need no result to be known: all but the odds. `stages` are the earlier shares
/// of training for which there are networks.
std::vector<Pairing> fixed_pairings(const MeasureOptions& options, std::span<const double> stages);

/// Ever longer odds against `favourite`.
std::vector<Pairing> odds_ladder(const MeasureOptions& options, Side favourite);

/// Plays one variant's cells, keeping each game in the directory and playing none twice.
class Measurer {
 public:
  Measurer(StudyDirectory directory, const Rules& rules, std::vector<Subject> subjects,
           MeasureOptions options);

  /// In the order of their purposes. Nothing if it was stopped.
  [[nodiscard]] std::optional<std::vector<Cell>> measure(Device device, int threads,
                                                         const CellWatcher& watch) const;

  /// One cell. That of a challenge needs each subject's challenger. Nothing if it was stopped.
  [[nodiscard]] std::optional<Cell> play_cell(const Pairing& pairing, Device device, int threads,
                                              const CellWatcher& watch) const;

  /// The fixed pairings that still have games to play, each with their number.
  [[nodiscard]] std::vector<std::pair<Pairing, int>> games_left() const;

 private:
  /// One network's part in a cell.
  struct Share {
    const Checkpoint* network;     ///< Null for `alphabeta`.
    const Checkpoint* challenger;  ///< Null but in a challenge.
    int seed;
    int games;
  };

  [[nodiscard]] std::vector<Pairing> pairings() const;
  [[nodiscard]] std::vector<Share> shares_of(const Pairing& pairing) const;
  [[nodiscard]] std::string conditions_of(const Pairing& pairing, const Share& share) const;
  [[nodiscard]] std::vector<MatchGame> stored_games(const Pairing& pairing,
                                                    const Share& share) const;

  StudyDirectory directory_;
  Variant variant_;
  std::vector<Subject> subjects_;
  MeasureOptions options_;
};

}  // namespace tablut
