#include "training/data/run_directory.h"

#include <algorithm>
#include <charconv>
#include <chrono>
#include <cmath>
#include <system_error>
#include <tuple>

#include "core/error.h"
#include "core/text.h"

namespace tablut {
namespace {

namespace fs = std::filesystem;

/// Sorted by name. Hidden files, such as those that macOS adds to copies, are left out.
std::vector<fs::path> files_in(const fs::path& folder, std::string_view extension) {
  std::vector<fs::path> files;
  if (!fs::is_directory(folder)) return files;
  for (const fs::path& path : fs::directory_iterator(folder)) {
    if (path.extension() == extension && !path.filename().string().starts_with('.')) {
      files.push_back(path);
    }
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace

fs::path RunDirectory::checkpoint(std::int64_t steps) const {
  return checkpoint_folder() / fmt::format("step-{:09}.h5", steps);
}

fs::path RunDirectory::shard(std::int64_t steps, int worker, int sequence) const {
  return shard_folder() / fmt::format("step-{:09}-worker-{:04}-{:06}.h5", steps, worker, sequence);
}

std::vector<std::int64_t> RunDirectory::checkpoint_steps() const {
  std::vector<std::int64_t> all_steps;
  for (const fs::path& path : files_in(checkpoint_folder(), ".h5")) {
    const std::string name = path.filename();
    std::int64_t steps = 0;
    std::from_chars(name.data() + (name.find('-') + 1), name.data() + name.size(), steps);
    if (path == checkpoint(steps)) all_steps.push_back(steps);
  }
  return all_steps;
}

std::vector<fs::path> RunDirectory::shards() const { return files_in(shard_folder(), ".h5"); }

void RunDirectory::require_checkpoint() const { std::ignore = latest_checkpoint(); }

fs::path RunDirectory::latest_checkpoint() const {
  const std::vector<std::int64_t> steps = checkpoint_steps();
  if (steps.empty()) {
    throw InputError("{}: not a run directory: it has no checkpoint", root_.string());
  }
  return checkpoint(steps.back());
}

void RunDirectory::create() const {
  for (const fs::path& folder : {checkpoint_folder(), shard_folder()}) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) throw InputError("{}: cannot hold a run: {}", root_.string(), error.message());
  }
}

int RunDirectory::claim_worker() const {
  fs::create_directories(worker_folder());
  // Copies and archives may drop empty folders, so the shards' names count as claims too.
  int worker = 0;
  for (const fs::path& path : shards()) {
    constexpr std::string_view kMark = "-worker-";
    const std::string name = path.filename();
    const std::size_t mark = name.find(kMark);
    if (mark == std::string::npos) continue;
    int taken = 0;
    std::from_chars(name.data() + mark + kMark.size(), name.data() + name.size(), taken);
    worker = std::max(worker, taken + 1);
  }
  while (!fs::create_directory(worker_folder() / fmt::format("{:04}", worker))) ++worker;
  return worker;
}

FileLock RunDirectory::lock_for_training() const {
  FileLock lock = try_lock(root_ / "trainer.lock");
  if (!lock) {
    throw InputError("{}: another trainer is working in this directory", root_.string());
  }
  return lock;
}

std::vector<std::int64_t> RunDirectory::lasting_steps() const {
  const auto era = [](std::int64_t steps) { return std::floor(std::log(steps) / std::log(1.25)); };
  std::vector<std::int64_t> steps = checkpoint_steps();
  steps.erase(std::ranges::unique(steps, {}, era).begin(), steps.end());
  return steps;
}

void RunDirectory::thin_checkpoints(int recent) const {
  const std::vector<std::int64_t> steps = checkpoint_steps();
  const std::vector<std::int64_t> lasting = lasting_steps();
  for (std::size_t i = 0; i + recent < steps.size(); ++i) {
    if (!std::ranges::binary_search(lasting, steps[i])) fs::remove(checkpoint(steps[i]));
  }
}

void RunDirectory::sweep() const {
  const auto long_ago = fs::file_time_type::clock::now() - std::chrono::minutes(10);
  for (const fs::path& folder : {checkpoint_folder(), shard_folder()}) {
    for (const fs::path& path : files_in(folder, kUnfinishedExtension)) {
      std::error_code gone;
      if (fs::last_write_time(path, gone) < long_ago && !gone) fs::remove(path, gone);
    }
  }
}

Checkpoint read_model(const std::string& name) {
  std::error_code ignored;
  if (fs::is_directory(name, ignored))
    return read_checkpoint(RunDirectory(name).latest_checkpoint());
  if (!fs::exists(name, ignored)) {
    if (std::optional<Checkpoint> shipped = shipped_network(lower_case(name))) return *shipped;
  }
  return read_checkpoint(name);
}

}  // namespace tablut
