#pragma once

#include <filesystem>
#include <memory>

#include "mcts/solver/progress.h"

namespace tablut {

/// Keeps a solver's progress at `path`, which need not exist yet. `docs/solver.md` gives the
/// format.
std::shared_ptr<SolverProgress> progress_file(const std::filesystem::path& path);

}  // namespace tablut
