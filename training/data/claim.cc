#include "training/data/claim.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <fstream>
#include <optional>
#include <system_error>
#include <vector>

#include "core/base/error.h"
#include "core/base/publish.h"
#include "training/data/process.h"
#include "training/data/ticker.h"

namespace tablut {
namespace {

namespace fs = std::filesystem;
using std::chrono::milliseconds;

constexpr int kTouchesInALease = 60;

/// From low to high.
std::vector<std::uint64_t> numbers_in(const fs::path& folder) {
  std::vector<std::uint64_t> numbers;
  for (const fs::path& path : fs::directory_iterator(folder)) {
    const std::string name = path.filename();
    std::uint64_t number = 0;
    std::from_chars(name.data(), name.data() + name.size(), number);
    if (name == std::to_string(number)) numbers.push_back(number);
  }
  std::ranges::sort(numbers);
  return numbers;
}

struct Sighting {
  std::string text;
  ino_t inode = 0;
  std::pair<std::int64_t, std::int64_t> touched;
};

/// Nothing if the file is gone. Opening it anew is what makes NFS ask the server.
std::optional<Sighting> look_at(const fs::path& path) {
  std::ifstream file(path);
  struct stat status{};
  if (!file || stat(path.c_str(), &status) != 0) {
    if (errno == ENOENT || errno == ESTALE) return std::nullopt;
    throw std::system_error(errno, std::generic_category(), path.string());
  }
  Sighting sighting{.text = {},
                    .inode = status.st_ino,
                    .touched = {status.st_mtim.tv_sec, status.st_mtim.tv_nsec}};
  std::getline(file, sighting.text);
  return sighting;
}

/// The inode is there because a copy of a claim is no claim.
std::string claim_text(const Process& holder, ino_t inode) {
  return fmt::format("{} {}", holder.to_text(), inode);
}

std::optional<Process> living_holder(const fs::path& path, milliseconds lease, const Warn& warn) {
  const std::optional<Sighting> first = look_at(path);
  if (!first) return std::nullopt;
  Process holder = Process::from_text(first->text);
  if (holder.is_local()) {
    const bool holds = holder.is_running() && first->text == claim_text(holder, first->inode);
    return holds ? std::optional(holder) : std::nullopt;
  }
  for (int looks = 1; looks <= kTouchesInALease; ++looks) {
    std::this_thread::sleep_for(lease / kTouchesInALease);
    const std::optional<Sighting> now = look_at(path);
    if (!now) break;
    if (now->touched != first->touched) return holder;
    if (looks == kTouchesInALease / 10) {
      warn(fmt::format("{}: {} holds it, but is silent; it is taken over after {} seconds of that",
                       path.parent_path().string(), holder.describe(), lease.count() / 1000));
    }
  }
  return std::nullopt;
}

/// Makes the file whole, unless it exists. Returns the text that it was to have.
std::string try_to_create(const fs::path& path) {
  const fs::path draft = unfinished_name(path);
  std::ofstream file(draft);
  struct stat status{};
  if (file) stat(draft.c_str(), &status);
  std::string text = claim_text(Process::own(), status.st_ino);
  file << text << '\n';
  file.close();
  const bool failed = !file || (link(draft.c_str(), path.c_str()) != 0 && errno != EEXIST);
  const int error = errno;
  unlink(draft.c_str());
  if (failed) {
    throw std::system_error(error, std::generic_category(), "cannot write " + path.string());
  }
  return text;
}

}  // namespace

Claim::Claim(const fs::path& folder, std::string_view job, const Warn& warn, milliseconds lease)
    : job_(job) {
  std::error_code error;
  fs::create_directory(folder, error);
  if (error) throw std::system_error(error, "cannot write " + folder.string());
  const auto file = [&](std::uint64_t number) { return folder / std::to_string(number); };

  for (std::vector<std::uint64_t> numbers = numbers_in(folder);;) {
    const std::uint64_t last = numbers.empty() ? 0 : numbers.back();
    if (const std::optional<Process> holder = living_holder(file(last), lease, warn)) {
      throw InputError("{}: another {} is working in this directory ({})",
                       folder.parent_path().string(), job, holder->describe());
    }
    path_ = file(last + 1);
    text_ = try_to_create(path_);
    numbers = numbers_in(folder);
    // The file is asked, since NFS may call a link that it had to send twice a failure.
    if (!is_held()) continue;
    if (numbers.back() == last + 1) {
      numbers.pop_back();
      for (const std::uint64_t number : numbers) fs::remove(file(number), error);
      break;
    }
    fs::remove(path_);
  }
  toucher_ = std::make_unique<Ticker>(lease / kTouchesInALease,
                                      [this] { utimensat(AT_FDCWD, path_.c_str(), nullptr, 0); });
}

Claim::~Claim() {
  toucher_.reset();
  try {
    if (is_held()) fs::remove(path_);
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): it lapses by itself.
  }
}

bool Claim::is_held() const {
  const std::optional<Sighting> sighting = look_at(path_);
  return sighting && sighting->text == text_;
}

void Claim::check() const {
  if (is_held()) return;
  throw std::runtime_error(fmt::format("{}: this {} has lost its claim, so another may be at work",
                                       path_.parent_path().string(), job_));
}

}  // namespace tablut
