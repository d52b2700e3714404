#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "tools/experiments/balance/study.h"
#include "tools/experiments/balance/study_directory.h"
#include "tools/experiments/balance/subject.h"
#include "training/onlooker.h"

namespace tablut {

/// Trains a study's networks, and none twice. It throws if the onlooker stops it. The study must
/// outlive it.
class StudyTrainer {
 public:
  StudyTrainer(const Study& study, StudyDirectory directory, Device device, int threads,
               Onlooker& onlooker);

  /// The positions that the variant's networks are to have: the study's, or as many as one of them
  /// has been trained on to. 0 if the budget is in minutes.
  [[nodiscard]] std::int64_t budget(const Rules& rules) const;

  /// What the network lacks of that, in units of the study's own budget. Throws InputError if it
  /// was begun with other settings.
  [[nodiscard]] double share_left(const Rules& rules, int seed) const;

  /// Trains the network up to `positions`, which is budget() or the one after it.
  void train(const NamedRules& variant, int seed, std::int64_t positions) const;

  /// Goes on from a finished network with `config`, in a run of its own, and returns the result.
  /// `purpose` is a word for the run's name, and `line` announces it.
  [[nodiscard]] Checkpoint train_sequel(const Checkpoint& network, const RunConfig& config,
                                        const std::string& purpose, const std::string& line) const;

  /// A network that has learned to play `side` against the subject, beginning as its copy.
  [[nodiscard]] Checkpoint train_challenger(const NamedRules& variant, const Subject& subject,
                                            Side side) const;

 private:
  [[nodiscard]] std::int64_t budget_of(const RunDirectory& run) const;
  [[nodiscard]] RunConfig config_of(const Rules& rules, int seed, std::int64_t positions) const;
  void require_same_start(const RunDirectory& run) const;
  void begin(const RunDirectory& run, const RunConfig& config) const;
  [[nodiscard]] Weights distilled(const Checkpoint& teacher, const std::string& name,
                                  RunConfig config) const;

  const Study& study_;
  StudyDirectory directory_;
  Device device_;
  int threads_;
  Onlooker& onlooker_;
};

}  // namespace tablut
