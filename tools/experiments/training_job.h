#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "tools/experiments/observer.h"

namespace tablut {

/// "Train this config from this start", once through its budget. All that it has done is in its
/// run, so the same job goes on after any interruption, and a finished one costs nothing.
struct TrainingJob {
  RunDirectory run;
  RunConfig config;
  /// Announces the work, if there is any.
  std::string title;
  /// Gives the network that a new run begins from. Without it, that has random weights.
  std::function<Checkpoint()> start = nullptr;
  // NOLINTBEGIN(*-redundant-member-init): the braces let them be left out.
  /// That network's, for the run's origin.
  std::string start_name{};
  /// A start of another size is distilled, and kept in this folder for other jobs.
  std::filesystem::path distilled{};
  // NOLINTEND(*-redundant-member-init)

  /// Of the budget. Throws InputError if the run was begun with another config.
  [[nodiscard]] double share_left() const;

  /// Does what is left, and gives the last network. Throws if the observer stops it.
  [[nodiscard]] Checkpoint finish(const Resources& resources) const;
};

}  // namespace tablut
