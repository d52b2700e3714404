#pragma once

#include <cstdint>
#include <string>

#include "tools/experiments/balance/study_directory.h"
#include "tools/experiments/training_job.h"

namespace tablut {

/// Makes the training jobs of a study, which must outlive it.
struct StudyTrainer {
  const Study& study;
  StudyDirectory directory;

  /// The job for one of the variant's networks. Its budget is the study's, or as much as the run
  /// has been trained on to. Throws InputError if the run was begun from another start.
  [[nodiscard]] TrainingJob job(const NamedRules& variant, int seed) const;

  /// The most positions that any of the variant's jobs has. 0 if the budget is in minutes.
  [[nodiscard]] std::int64_t budget(const NamedRules& variant) const;

  /// Finishes that job, with its budget raised to `positions`, and gives its run.
  [[nodiscard]] RunDirectory train(const NamedRules& variant, int seed, std::int64_t positions,
                                   const Resources& resources) const;

  /// Goes on from a finished network, in a run of its own, of which only the end is of interest.
  /// `purpose` is a word for the run's name.
  [[nodiscard]] Checkpoint train_on(const Checkpoint& network, const RunConfig& config,
                                    const std::string& purpose, const std::string& title,
                                    const Resources& resources) const;
};

}  // namespace tablut
