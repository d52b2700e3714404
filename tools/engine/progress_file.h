#pragma once

#include <filesystem>
#include <optional>
#include <utility>

#include "core/base/warn.h"
#include "mcts/solver/progress.h"

namespace tablut {

/// Keeps a solver's progress in a file, which need not exist yet. `docs/solver.md` gives the
/// format.
///
/// A save that fails never ends the search, and a file that someone else puts at the path is never
/// replaced: the progress then goes beside it. `warn` is told of both.
class ProgressFile final : public SolverProgress {
 public:
  explicit ProgressFile(std::filesystem::path path, Warn warn = ignore_warning)
      : path_(std::move(path)), warn_(std::move(warn)) {}

  void restore(const Game& game, Evaluator& evaluator, Attackers sides) override;
  void save(const Game& game, Attackers sides) override;

  [[nodiscard]] bool last_save_failed() const { return failed_; }

 private:
  std::filesystem::path path_;
  Warn warn_;
  /// That of the file as it was last read or written here.
  std::optional<std::filesystem::file_time_type> own_time_;
  bool failed_ = false;
};

}  // namespace tablut
