#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/analysis/kept_analysis.h"
#include "tools/experiments/balance/measurer.h"
#include "tools/experiments/balance/report.h"
#include "tools/experiments/balance/study_directory.h"

namespace tablut {

/// What one network finds by playing itself, with no training.
// NOLINTBEGIN(*-redundant-member-init): the braces let them be left out.
struct QuickMeasure {
  Rules rules;
  TrainedNetwork network;
  std::string model;  ///< Its name.
  MeasureOptions options;
  /// Chooses the visits and the games so that two cores take about so long. It counts visits and
  /// not time, so the answer is the same on any machine.
  std::optional<double> minutes = std::nullopt;
  /// To compare, in place of the rules' own start.
  std::vector<std::vector<Move>> openings{};
  const KeptAnalysis* book = nullptr;
  /// Without one, nothing is kept.
  std::optional<StudyDirectory> directory = std::nullopt;
};
// NOLINTEND(*-redundant-member-init)

/// Three strengths, each four times the last, and as many games as so many visits in all allow.
void fit_to_budget(MeasureOptions& options, double visits, double plies_in_a_game);

/// Throws if the observer stops it, and throws InputError before any work if the directory is not
/// for it or an opening is illegal.
BalanceReport measure_network(QuickMeasure measure, const Warn& warn, const Resources& resources);

}  // namespace tablut
