#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "models/checkpoint.h"
#include "models/publish.h"

namespace tablut {

/// The only link between self-play and training, and the only type that knows its paths.
class RunDirectory {
 public:
  using Path = std::filesystem::path;

  explicit RunDirectory(Path root) : root_(std::move(root)) {}

  [[nodiscard]] const Path& root() const { return root_; }
  [[nodiscard]] Path config() const { return root_ / "config.toml"; }
  [[nodiscard]] Path config_backup() const { return root_ / "config.toml.bak"; }
  [[nodiscard]] Path metrics() const { return root_ / "metrics.jsonl"; }
  [[nodiscard]] Path ratings() const { return root_ / "ratings.jsonl"; }
  [[nodiscard]] Path report() const { return root_ / "report.html"; }
  [[nodiscard]] Path checkpoint(std::int64_t steps) const;
  /// `steps` are those of the network that played, so that names sort from old to new.
  [[nodiscard]] Path shard(std::int64_t steps, int worker, int sequence) const;

  /// Oldest first.
  [[nodiscard]] std::vector<std::int64_t> checkpoint_steps() const;
  [[nodiscard]] std::vector<Path> shards() const;

  [[nodiscard]] bool has_checkpoint() const { return !checkpoint_steps().empty(); }
  /// These two throw InputError if there is none.
  void require_checkpoint() const;
  [[nodiscard]] Path latest_checkpoint() const;

  void create() const;

  /// A number that no other self-play process of this run has had. Seeds and names come from it.
  [[nodiscard]] int claim_worker() const;

  /// Keeps other trainers out. Throws InputError if one is in already.
  [[nodiscard]] FileLock lock_for_training() const;

  /// The checkpoints that thinning keeps for good: the first, and then one for each quarter by
  /// which the steps have grown.
  [[nodiscard]] std::vector<std::int64_t> lasting_steps() const;
  /// Removes the others, but for the newest `recent`.
  void thin_checkpoints(int recent) const;

  /// Removes the half-written files that killed processes left some time ago.
  void sweep() const;

 private:
  [[nodiscard]] Path checkpoint_folder() const { return root_ / "checkpoints"; }
  [[nodiscard]] Path shard_folder() const { return root_ / "shards"; }
  [[nodiscard]] Path worker_folder() const { return root_ / "workers"; }

  Path root_;
};

/// The network of a checkpoint, of a run directory's latest one, or, if `name` is no path, the one
/// that ships under that name. Throws InputError.
Checkpoint read_model(const std::string& name);

}  // namespace tablut
