#include "training/data/own_folder.h"

#include <vector>

#include "core/base/error.h"
#include "training/data/run_origin.h"

namespace tablut {
namespace {

/// The origin is written just before the first checkpoint. Runs begun by 0.1 have none.
bool is_a_run(const RunDirectory& run) {
  try {
    return run.has_checkpoint() || read_origin(run);
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

void require_absent(std::span<const std::filesystem::path> paths, std::string_view work) {
  for (const std::filesystem::path& path : paths) {
    if (std::error_code ignored; exists(symlink_status(path, ignored))) {
      throw InputError("{}: {} would replace it, and did not write it; use another folder",
                       path.string(), work);
    }
  }
}

void require_own_or_free(const RunDirectory& run) {
  std::vector paths{run.report(),         run.metrics(),      run.ratings(), run.origin(),
                    run.trainer_status(), run.stop_request(), run.events(),  run.placings()};
  std::ranges::move(run.worker_statuses(), std::back_inserter(paths));
  try {
    require_absent(paths, "a run");
  } catch (const InputError&) {
    // Asked last, since another process may be beginning the same run.
    if (!is_a_run(run)) throw;
  }
}

}  // namespace tablut
