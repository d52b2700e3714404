#pragma once

#include <string>
#include <vector>

#include "tools/experiments/balance/findings.h"
#include "tools/experiments/balance/measurer.h"
#include "tools/experiments/balance/study_trainer.h"
#include "training/onlooker.h"

namespace tablut {

/// The training and playing behind `balance`. It throws if the onlooker stops it.
class BalanceWork {
 public:
  BalanceWork(StudyDirectory directory, Device device, int threads, Onlooker& onlooker);

  /// Measures the one network that `subject` is, and writes the report. `model` is its name, or
  /// empty if it ships.
  [[nodiscard]] BalanceReport measure(const Rules& rules, Subject subject, const std::string& model,
                                      const MeasureOptions& options) const;

  /// Trains and measures all that is not done, and writes the report.
  [[nodiscard]] BalanceReport run(const Study& study) const;

  /// Only trains, and only every `parts`th network, beginning with number `part` (from 1).
  void train_part(const Study& study, int part, int parts) const;

  /// Says how long run() would take. Throws InputError if the directory's runs do not fit.
  void announce(const Study& study) const;

  /// One cell, whose games are kept in the directory.
  [[nodiscard]] Cell play(const NamedRules& variant, std::vector<Subject> subjects,
                          const MeasureOptions& options, const Pairing& pairing) const;

 private:
  [[nodiscard]] StudyTrainer trainer_of(const Study& study) const;
  [[nodiscard]] std::vector<Subject> subjects_of(const Study& study, const Rules& rules) const;
  [[nodiscard]] CellWatcher watcher_of(const NamedRules& variant, int games) const;
  [[nodiscard]] Findings findings_of(const NamedRules& variant, const Measurer& measurer,
                                     const MeasureOptions& options) const;
  /// Returns the budget at which it stopped.
  [[nodiscard]] std::int64_t train_until_settled(const Study& study,
                                                 const NamedRules& variant) const;
  void add_challenge(const Study& study, Findings& findings) const;

  StudyDirectory directory_;
  Device device_;
  int threads_;
  Onlooker& onlooker_;
};

}  // namespace tablut
