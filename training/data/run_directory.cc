#include "training/data/run_directory.h"

#include <algorithm>
#include <charconv>
#include <chrono>
#include <cmath>
#include <system_error>
#include <tuple>

#include "core/base/error.h"
#include "core/base/publish.h"
#include "core/base/text.h"

namespace tablut {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kNoticeEnding = ".new";

/// Sorted. Hidden files, such as those that macOS adds to copies, are left out.
std::vector<std::string> names_in(const fs::path& folder, std::string_view ending) {
  std::vector<std::string> names;
  if (!fs::is_directory(folder)) return names;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    std::string name = entry.path().filename();
    if (name.ends_with(ending) && !name.starts_with('.')) names.push_back(std::move(name));
  }
  std::ranges::sort(names);
  return names;
}

std::vector<fs::path> files_in(const fs::path& folder, std::string_view ending) {
  std::vector<fs::path> files;
  for (const std::string& name : names_in(folder, ending)) files.push_back(folder / name);
  return files;
}

/// The number that a word begins with, or 0.
template <typename Number>
Number number_in(std::string_view word) {
  Number number = 0;
  std::from_chars(word.data(), word.data() + word.size(), number);
  return number;
}

}  // namespace

std::string ShardName::text() const {
  return fmt::format("step-{:09}-worker-{:04}-{:06}{}.h5", steps, worker, sequence,
                     size ? fmt::format("-{}g-{}p", size->games, size->positions) : "");
}

std::optional<ShardName> ShardName::of(const fs::path& path) {
  const std::string text = path.filename();
  const std::vector<std::string_view> words = split(text, "-");
  if (words.size() != 5 && words.size() != 7) return std::nullopt;
  ShardName name{.steps = number_in<std::int64_t>(words[1]),
                 .worker = number_in<int>(words[3]),
                 .sequence = number_in<int>(words[4])};
  if (words.size() == 7) name.size = {number_in<int>(words[5]), number_in<int>(words[6])};
  return name.text() == text ? std::optional(name) : std::nullopt;
}

fs::path RunDirectory::checkpoint(std::int64_t steps) const {
  return checkpoint_folder() / fmt::format("step-{:09}.h5", steps);
}

fs::path RunDirectory::notice(const std::string& name) const {
  return notice_folder() / (name + std::string(kNoticeEnding));
}

fs::path RunDirectory::worker_status(int worker) const {
  return status_folder() / fmt::format("worker-{:04}.json", worker);
}

std::vector<std::int64_t> RunDirectory::checkpoint_steps() const {
  std::vector<std::int64_t> all_steps;
  for (const std::string& name : names_in(checkpoint_folder(), ".h5")) {
    const auto steps = number_in<std::int64_t>(name.substr(name.find('-') + 1));
    if (name == checkpoint(steps).filename()) all_steps.push_back(steps);
  }
  return all_steps;
}

std::vector<fs::path> RunDirectory::shards() const { return files_in(shard_folder(), ".h5"); }

std::vector<std::string> RunDirectory::shard_names() const {
  return names_in(shard_folder(), ".h5");
}

std::vector<std::string> RunDirectory::noticed_names() const {
  std::vector<std::string> names = names_in(notice_folder(), kNoticeEnding);
  for (std::string& name : names) name.resize(name.size() - kNoticeEnding.size());
  return names;
}

std::vector<fs::path> RunDirectory::worker_statuses() const {
  std::vector<fs::path> files = files_in(status_folder(), ".json");
  std::erase(files, trainer_status());
  return files;
}

std::vector<fs::path> RunDirectory::damaged_files() const { return files_in(damaged_folder(), ""); }

void RunDirectory::require_checkpoint() const { std::ignore = latest_checkpoint(); }

fs::path RunDirectory::latest_checkpoint() const {
  const std::vector<std::int64_t> steps = checkpoint_steps();
  if (steps.empty()) {
    throw InputError("{}: not a run directory: it has no checkpoint", root_.string());
  }
  return checkpoint(steps.back());
}

void RunDirectory::create() const {
  try {
    for (const fs::path& folder :
         {checkpoint_folder(), shard_folder(), notice_folder(), status_folder(), worker_folder()}) {
      publish_folder(folder);
    }
  } catch (const std::system_error& error) {
    throw InputError("{}: cannot hold a run: {}", root_.string(), error.code().message());
  }
}

int RunDirectory::claim_worker() const {
  create();
  // Copies and archives may drop empty folders, so the shards' names count as claims too.
  int last = -1;
  for (const std::string& name : shard_names()) {
    if (const std::optional<ShardName> shard = ShardName::of(name))
      last = std::max(last, shard->worker);
  }
  for (int worker = last + 1;; ++worker) {
    const fs::path folder = worker_folder() / fmt::format("{:04}", worker);
    std::error_code error;
    if (fs::create_directory(folder, error)) return worker;
    if (error) throw std::system_error(error, "cannot write " + folder.string());
  }
}

std::vector<std::int64_t> RunDirectory::lasting_steps() const {
  const auto era = [](std::int64_t steps) { return std::floor(std::log(steps) / std::log(1.25)); };
  std::vector<std::int64_t> steps = checkpoint_steps();
  steps.erase(std::ranges::unique(steps, {}, era).begin(), steps.end());
  return steps;
}

void RunDirectory::thin_checkpoints(int recent, std::int64_t spared) const {
  const std::vector<std::int64_t> steps = checkpoint_steps();
  const std::vector<std::int64_t> lasting = lasting_steps();
  for (std::size_t i = 0; i + recent < steps.size(); ++i) {
    if (steps[i] != spared && !std::ranges::binary_search(lasting, steps[i]))
      fs::remove(checkpoint(steps[i]));
  }
}

void RunDirectory::keep_only_end_checkpoints(const std::vector<std::int64_t>& spared) const {
  const std::vector<std::int64_t> steps = checkpoint_steps();
  for (std::size_t i = 1; i + 1 < steps.size(); ++i) {
    if (std::ranges::count(spared, steps[i]) == 0) fs::remove(checkpoint(steps[i]));
  }
}

void RunDirectory::set_aside(const fs::path& file, const std::string& fault) const {
  publish_folder(damaged_folder());
  fs::rename(file, unused_name(damaged_folder() / file.filename()));
  warn_(fmt::format("{}; it is set aside in {}", fault, damaged_folder().string()));
}

void RunDirectory::sweep() const {
  const auto long_ago = fs::file_time_type::clock::now() - std::chrono::minutes(10);
  std::vector<fs::path> leavings = worker_statuses();
  for (const fs::path& folder :
       {checkpoint_folder(), shard_folder(), status_folder(), trainer_claim()}) {
    std::ranges::move(files_in(folder, kUnfinishedExtension), std::back_inserter(leavings));
  }
  for (const fs::path& path : leavings) {
    std::error_code gone;
    if (fs::last_write_time(path, gone) < long_ago && !gone) fs::remove(path, gone);
  }
}

}  // namespace tablut
