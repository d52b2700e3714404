#include "training/data/run_checkpoints.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "models/exchange/network_file.h"

namespace tablut {
namespace {

namespace fs = std::filesystem;

struct Damage {
  fs::path path;
  std::string fault;
};

std::optional<Checkpoint> read_or_note(const RunDirectory& run, std::int64_t steps,
                                       CheckpointPart part, std::vector<Damage>& damage) {
  const fs::path path = run.checkpoint(steps);
  try {
    Checkpoint checkpoint = read_checkpoint(path, part);
    if (checkpoint.progress.steps == steps) return checkpoint;
    throw InputError("{}: it holds step {}; move it away to go on", path.string(),
                     checkpoint.progress.steps);
  } catch (const DamagedFile& error) {
    damage.push_back({path, error.what()});
  } catch (const InputError&) {
    if (fs::exists(path)) throw;
  }
  return std::nullopt;
}

void warn_of(const RunDirectory& run, const std::vector<Damage>& damage) {
  for (const Damage& one : damage) run.warn()(one.fault + "; it is passed over");
}

enum class From : std::uint8_t { kOldest, kNewest };

std::pair<Checkpoint, std::vector<Damage>> first_sound(const RunDirectory& run, From from,
                                                       CheckpointPart part) {
  run.require_checkpoint();
  std::vector<std::int64_t> order = run.checkpoint_steps();
  if (from == From::kNewest) std::ranges::reverse(order);
  std::vector<Damage> damage;
  for (const std::int64_t steps : order) {
    if (std::optional<Checkpoint> sound = read_or_note(run, steps, part, damage))
      return {std::move(*sound), damage};
  }
  throw InputError("{}; the run has no sound checkpoint",
                   damage.empty() ? run.root().string() : damage.front().fault);
}

Checkpoint read_network(const RunDirectory& run, From from) {
  auto [checkpoint, damage] = first_sound(run, from, CheckpointPart::kNetwork);
  warn_of(run, damage);
  return std::move(checkpoint);
}

}  // namespace

std::optional<Checkpoint> try_checkpoint(const RunDirectory& run, std::int64_t steps) {
  std::vector<Damage> damage;
  std::optional<Checkpoint> checkpoint = read_or_note(run, steps, CheckpointPart::kNetwork, damage);
  warn_of(run, damage);
  return checkpoint;
}

Checkpoint read_first_checkpoint(const RunDirectory& run) {
  return read_network(run, From::kOldest);
}

Checkpoint read_latest_checkpoint(const RunDirectory& run) {
  return read_network(run, From::kNewest);
}

Checkpoint recover_checkpoint(const RunDirectory& run) {
  auto [checkpoint, damage] = first_sound(run, From::kNewest, CheckpointPart::kEverything);
  for (const auto& [path, fault] : damage) run.set_aside(path, fault);
  return std::move(checkpoint);
}

bool names_a_run(const std::string& name) {
  std::error_code ignored;
  return fs::is_directory(name, ignored) &&
         (!RunDirectory(name).checkpoint_steps().empty() || !shipped_as(lower_case(name)));
}

Checkpoint read_model(const std::string& name, const Warn& warn) {
  if (names_a_run(name)) return read_latest_checkpoint(RunDirectory(name, warn));
  if (std::error_code ignored; !fs::is_regular_file(name, ignored)) {
    if (std::optional<Checkpoint> shipped = shipped_network(lower_case(name))) return *shipped;
  }
  return import_network(name);
}

}  // namespace tablut
