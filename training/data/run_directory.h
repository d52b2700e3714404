#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/base/warn.h"
#include "training/data/shard_size.h"

namespace tablut {

/// What a shard's name says of it. Names sort from old to new.
struct ShardName {
  std::int64_t steps = 0;  ///< Those of the network that played.
  int worker = 0;
  int sequence = 0;
  /// So that a run can be counted with no file opened.
  std::optional<ShardSize> size = std::nullopt;

  [[nodiscard]] std::string text() const;
  /// Nothing for a name that someone else chose.
  static std::optional<ShardName> of(const std::filesystem::path& path);
};

/// The only link between self-play and training, and the only type that knows its paths.
class RunDirectory {
 public:
  using Path = std::filesystem::path;

  /// Whatever works in it tells `warn` of the faults that it gets past.
  explicit RunDirectory(Path root, Warn warn = ignore_warning)
      : root_(std::move(root)), warn_(std::move(warn)) {}

  [[nodiscard]] const Path& root() const { return root_; }
  [[nodiscard]] const Warn& warn() const { return warn_; }

  [[nodiscard]] Path config() const { return root_ / "config.toml"; }
  [[nodiscard]] Path config_backup() const { return root_ / "config.toml.bak"; }
  [[nodiscard]] Path origin() const { return root_ / "origin.jsonl"; }
  [[nodiscard]] Path metrics() const { return root_ / "metrics.jsonl"; }
  [[nodiscard]] Path events() const { return root_ / "events.out.tfevents.tablut"; }
  [[nodiscard]] Path placings() const { return root_ / "placings.jsonl"; }
  [[nodiscard]] Path ratings() const { return root_ / "ratings.jsonl"; }
  [[nodiscard]] Path matches() const { return root_ / "matches"; }
  [[nodiscard]] Path report() const { return root_ / "report.html"; }
  [[nodiscard]] Path checkpoint(std::int64_t steps) const;
  [[nodiscard]] Path shard(const std::string& name) const { return shard_folder() / name; }
  /// An empty file that tells the trainer of the shard of that name.
  [[nodiscard]] Path notice(const std::string& name) const;
  [[nodiscard]] Path trainer_claim() const { return root_ / "trainer.claim"; }
  [[nodiscard]] Path trainer_status() const { return status_folder() / "trainer.json"; }
  [[nodiscard]] Path worker_status(int worker) const;
  [[nodiscard]] Path stop_request() const { return status_folder() / "stop"; }

  /// Oldest first.
  [[nodiscard]] std::vector<std::int64_t> checkpoint_steps() const;
  [[nodiscard]] std::vector<Path> shards() const;
  [[nodiscard]] std::vector<std::string> shard_names() const;
  [[nodiscard]] std::vector<std::string> noticed_names() const;
  [[nodiscard]] std::vector<Path> worker_statuses() const;
  [[nodiscard]] std::vector<Path> damaged_files() const;

  [[nodiscard]] bool has_checkpoint() const { return !checkpoint_steps().empty(); }
  /// These two throw InputError if there is none.
  void require_checkpoint() const;
  [[nodiscard]] Path latest_checkpoint() const;

  /// Makes whichever of its folders are missing. Throws InputError if it cannot.
  void create() const;

  /// A number that no other self-play process of this run has had. Seeds and names come from it.
  [[nodiscard]] int claim_worker() const;

  /// The checkpoints that thinning keeps for good: the first, and then one for each quarter by
  /// which the steps have grown.
  [[nodiscard]] std::vector<std::int64_t> lasting_steps() const;
  /// Removes the others, but for the newest `recent` and the one at `spared` steps.
  void thin_checkpoints(int recent, std::int64_t spared = 0) const;
  /// Removes all but the first, the last and those at `spared` steps, for a finished run.
  void keep_only_end_checkpoints(const std::vector<std::int64_t>& spared = {}) const;

  /// Moves a shard or checkpoint in among the damaged files, where it replaces none, and warns.
  void set_aside(const Path& file, const std::string& fault) const;

  /// Removes the half-written files and the statuses that killed processes left some time ago.
  void sweep() const;

 private:
  [[nodiscard]] Path checkpoint_folder() const { return root_ / "checkpoints"; }
  [[nodiscard]] Path shard_folder() const { return root_ / "shards"; }
  [[nodiscard]] Path notice_folder() const { return root_ / "notices"; }
  [[nodiscard]] Path status_folder() const { return root_ / "status"; }
  [[nodiscard]] Path worker_folder() const { return root_ / "workers"; }
  [[nodiscard]] Path damaged_folder() const { return root_ / "damaged"; }

  Path root_;
  Warn warn_;
};

}  // namespace tablut
