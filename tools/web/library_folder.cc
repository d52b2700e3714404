#include "tools/web/library_folder.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>
#include <system_error>

#include "core/base/digest.h"
#include "core/base/error.h"
#include "core/base/publish.h"
#include "core/base/text.h"
#include "tools/records/reader.h"
#include "tools/web/json_in.h"
#include "tools/web/kept_game.h"

namespace tablut {
namespace {

namespace fs = std::filesystem;

constexpr int kNotesVersion = 2;
constexpr const char* kNotesExtension = ".json";
/// Of `.board/`: the games of an import while they are written, and once they all are.
constexpr const char* kComing = "coming";
constexpr const char* kCome = "come";

std::string notes_text(const LibraryFolder::Stored& game) {
  return fmt::format(R"({{"version":{},"digest":"{}","entry":{}}})", kNotesVersion,
                     digest_text(game.text), game.entry);
}

[[noreturn]] void fail_at(const fs::path& path) {
  throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
}

/// For thousands of files, this is far quicker than a sync of each.
void sync_disk_of(const fs::path& folder) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_CLOEXEC);
  const bool synced = descriptor >= 0 && syncfs(descriptor) == 0;
  if (descriptor >= 0) close(descriptor);
  if (!synced) fail_at(folder);
}

}  // namespace

fs::path usual_library_folder() {
  const char* const data = std::getenv("XDG_DATA_HOME");
  if (data != nullptr && fs::path(data).is_absolute()) return fs::path(data) / "tablut/games";
  const char* const home = std::getenv("HOME");
  if (home == nullptr || *home == '\0')
    throw InputError("HOME is not set, so name a folder for the games with --library");
  return fs::path(home) / ".local/share/tablut/games";
}

LibraryFolder::Lock::Lock(const LibraryFolder& folder, bool changes) {
  const fs::path path = folder.notes_folder() / "lock";
  if (changes) publish_folder(folder.notes_folder());
  // A library that has no such file has never been changed, and may not allow it.
  descriptor_ = open(path.c_str(), O_CLOEXEC | (changes ? O_RDWR | O_CREAT : O_RDONLY), 0666);
  if (descriptor_ < 0 && changes) fail_at(path);
  while (descriptor_ >= 0 && flock(descriptor_, changes ? LOCK_EX : LOCK_SH) != 0 &&
         errno == EINTR) {
  }
}

LibraryFolder::Lock::~Lock() {
  if (descriptor_ >= 0) close(descriptor_);
}

std::optional<LibraryFolder::Stamp> LibraryFolder::stamp_of(const std::string& name) const {
  struct stat facts{};
  if (name.starts_with('.') || name.ends_with(kUnfinishedExtension) ||
      stat((path_.native() + '/' + name).c_str(), &facts) != 0 || !S_ISREG(facts.st_mode)) {
    return std::nullopt;
  }
  return Stamp{facts.st_mtim.tv_sec * 1'000'000'000 + facts.st_mtim.tv_nsec, facts.st_size,
               facts.st_ino};
}

std::map<std::string, LibraryFolder::Stamp> LibraryFolder::files() const {
  std::map<std::string, Stamp> found;
  if (!fs::exists(path_)) return found;
  for (const fs::directory_entry& file : fs::directory_iterator(path_)) {
    std::string name = file.path().filename().string();
    if (const std::optional<Stamp> stamp = stamp_of(name)) found.emplace(std::move(name), *stamp);
  }
  return found;
}

nlohmann::json LibraryFolder::own_entry(const std::string& name) const {
  try {
    auto notes = nlohmann::json::parse(
        read_text_file(notes_folder() / (name + kNotesExtension), kMaxGameFileBytes));
    require_shallow(notes);
    if (notes.at("version").get<int>() > kNotesVersion || !notes.at("entry").is_object() ||
        notes.at("digest") != digest_text(read_text_file(path_ / name, kMaxGameFileBytes))) {
      return {};
    }
    return upgraded(std::move(notes.at("entry")));
  } catch (const InputError&) {
    return {};
  } catch (const nlohmann::json::exception&) {
    return {};
  }
}

void LibraryFolder::write(const Stored& game) const {
  // If the second is never written, the first is still the whole game.
  publish_text(path_ / game.name, game.text, Existing::kReplace);
  publish_text(notes_folder() / (game.name + kNotesExtension), notes_text(game),
               Existing::kReplace);
}

void LibraryFolder::add_all(const std::vector<Stored>& games) const {
  finish_adding();
  const fs::path coming = notes_folder() / kComing;
  fs::remove_all(coming);
  fs::create_directory(coming);
  for (const Stored& game : games) {
    post_text(coming / game.name, game.text);
    post_text(coming / (game.name + kNotesExtension), notes_text(game));
  }
  sync_disk_of(coming);
  fs::rename(coming, notes_folder() / kCome);
  finish_adding();
}

bool LibraryFolder::is_adding() const { return fs::exists(notes_folder() / kCome); }

void LibraryFolder::finish_adding() const {
  if (!is_adding()) return;
  const fs::path come = notes_folder() / kCome;
  const std::vector<fs::path> files(fs::directory_iterator(come), fs::directory_iterator{});
  for (const fs::path& file : files) {
    if (file.extension() == kNotesExtension) continue;
    const fs::path notes = file.string() + kNotesExtension;
    // Another server may have imported the same game meanwhile, and changed it.
    if (fs::exists(fs::symlink_status(path_ / file.filename()))) continue;
    if (fs::exists(notes)) fs::rename(notes, notes_folder() / notes.filename());
    fs::rename(file, path_ / file.filename());
  }
  fs::remove_all(come);
  sync_disk_of(path_);
}

void LibraryFolder::discard(const std::string& name) const {
  const fs::path bin = path_ / ".deleted";
  publish_folder(bin);
  std::string kept = name;
  for (int number = 2; fs::exists(bin / kept); ++number) kept = fmt::format("{}-{}", number, name);
  fs::rename(path_ / name, bin / kept);
  const fs::path notes = notes_folder() / (name + kNotesExtension);
  if (fs::exists(notes)) fs::rename(notes, bin / (kept + kNotesExtension));
}

fs::path LibraryFolder::place_file() const { return notes_folder() / "place"; }

}  // namespace tablut
