#include "tools/balance/study_directory.h"

#include <fmt/ranges.h>

#include "core/digest.h"
#include "core/error.h"
#include "training/data/run_checkpoints.h"

namespace tablut {
namespace {

/// From the keys that differ from the defaults, so that a new option leaves old names alone.
std::string name_of(const Rules& rules) {
  return fmt::format("rules-{:016x}",
                     digest_of(fmt::to_string(fmt::join(differences(rules, Rules()), ","))));
}

}  // namespace

RunDirectory StudyDirectory::run(const Rules& rules, int seed) const {
  return RunDirectory(root_ / "runs" / fmt::format("{}-seed-{}", name_of(rules), seed), warn_);
}

std::optional<std::string> StudyDirectory::family() const {
  std::error_code no_runs;
  for (const Path& path : std::filesystem::directory_iterator(root_ / "runs", no_runs)) {
    if (const RunDirectory run(path); run.has_checkpoint())
      return read_latest_checkpoint(run).weights.architecture.family;
  }
  return std::nullopt;
}

StudyDirectory::Path StudyDirectory::games(const Rules& rules, std::string_view conditions) const {
  return root_ / "games" / fmt::format("{}-{:016x}.jsonl", name_of(rules), digest_of(conditions));
}

void StudyDirectory::create() const {
  if (RunDirectory(root_).has_checkpoint())
    throw InputError("{}: it is a training run, with a report of its own", root_.string());
  std::error_code error;
  std::filesystem::create_directories(root_ / "games", error);
  if (error) throw InputError("{}: cannot hold a study: {}", root_.string(), error.message());
}

void StudyDirectory::require_no_study() const {
  if (std::error_code ignored; std::filesystem::exists(root_ / "runs", ignored) &&
                               std::filesystem::exists(root_ / "games", ignored))
    throw InputError("{}: it holds a study, with a report of its own", root_.string());
}

Claim StudyDirectory::claim() const { return {root_ / "games.claim", "balance", warn_}; }

}  // namespace tablut
