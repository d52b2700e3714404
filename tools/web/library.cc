#include "tools/web/library.h"

#include <cstdlib>

#include "core/base/digest.h"
#include "core/base/error.h"
#include "core/base/publish.h"
#include "core/base/text.h"
#include "tools/records/otg.h"
#include "tools/records/reader.h"
#include "tools/records/record_json.h"
#include "tools/web/record_in.h"

namespace tablut {
namespace {

namespace fs = std::filesystem;

constexpr int kNotesVersion = 1;
constexpr std::size_t kMaxNotesBytes = 4 * kMaxRecordBytes;
/// A variation takes three levels.
constexpr int kMaxEntryDepth = 3 * kMaxVariationDepth + 10;
/// It stands between a file's name and the number of one of its games. No name can hold it.
constexpr char kGameMark = '/';

/// What is deeper could not be copied or written without overflowing the stack.
void require_shallow(const auto& value, int depth = 0) {
  if (depth > kMaxEntryDepth)
    throw InputError("the entry is nested deeper than the limit of {}", kMaxEntryDepth);
  if (!value.is_structured()) return;
  for (const auto& part : value) require_shallow(part, depth + 1);
}

std::string file_name_in(std::string_view id) {
  if (id.empty() || id.starts_with('.') || id.size() > 240 ||
      id.find_first_of(std::string_view("/\0", 2)) != std::string_view::npos) {
    throw InputError("{} is not the name of one of the library's files", excerpt(id));
  }
  return std::string(id);
}

std::string digest_text(std::string_view text) { return fmt::format("{:016x}", digest_of(text)); }

std::int64_t modified_ms(const fs::path& path) {
  const auto time = std::chrono::file_clock::to_sys(fs::last_write_time(path));
  return std::chrono::duration_cast<std::chrono::milliseconds>(time.time_since_epoch()).count();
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

fs::path Library::notes_of(const std::string& id) const {
  return folder_ / ".board" / (id + ".json");
}

Json Library::own_entry(const std::string& id) const {
  try {
    const auto notes = nlohmann::json::parse(read_text_file(notes_of(id), kMaxNotesBytes));
    require_shallow(notes);
    if (notes.at("version") != kNotesVersion || !notes.at("entry").is_object() ||
        notes.at("digest") != digest_text(read_text_file(folder_ / id, kMaxGameFileBytes))) {
      return {};
    }
    Json entry(notes.at("entry"));
    entry["id"] = id;
    return entry;
  } catch (const InputError&) {
    return {};
  } catch (const nlohmann::json::exception&) {
    return {};
  }
}

Json Library::entries_of(const std::string& name) const {
  if (Json own = own_entry(name); !own.is_null()) return Json::array({std::move(own)});
  Json entries = Json::array();
  const auto add = [&](const std::string& id, const auto& read) {
    try {
      read();
    } catch (const InputError& error) {
      entries.push_back({{"id", id}, {"fault", error.what()}});
    }
  };
  add(name, [&] {
    const GameFile file = GameFile::from_path(folder_ / name);
    for (std::size_t number = 1; number <= file.size(); ++number) {
      const std::string id =
          file.size() == 1 ? name : fmt::format("{}{}{}", name, kGameMark, number);
      add(id, [&] {
        entries.push_back(record_json(choice_.applied_to(file.game(number))));
        entries.back().update({{"id", id}, {"revision", nullptr}});
      });
    }
  });
  return entries;
}

Json Library::list(const Request& /*request*/) {
  const std::scoped_lock lock(mutex_);
  Json entries = Json::array();
  if (fs::exists(folder_)) {
    for (const fs::directory_entry& file : fs::directory_iterator(folder_)) {
      const std::string name = file.path().filename().string();
      if (name.starts_with('.') || name.ends_with(kUnfinishedExtension) || !file.is_regular_file())
        continue;
      for (Json& entry : entries_of(name)) {
        entry["modified"] = modified_ms(file.path());
        entry.erase("reviews");
        entries.push_back(std::move(entry));
      }
    }
  }
  return {{"place", folder_.string()}, {"entries", std::move(entries)}};
}

Json Library::load(const Request& request) {
  const std::string id = request.text("id");
  const std::string name = file_name_in(id.substr(0, id.find(kGameMark)));
  const std::scoped_lock lock(mutex_);
  if (!fs::is_regular_file(folder_ / name)) return {};
  for (Json& entry : entries_of(name)) {
    if (entry["id"] != id) continue;
    if (entry.contains("fault")) throw InputError("{}", entry["fault"].get<std::string>());
    return std::move(entry);
  }
  return {};
}

Json Library::save(const Request& request) {
  const std::string id = file_name_in(request.text("id"));
  if (!id.ends_with(".otg")) throw InputError("the name {} does not end in .otg", excerpt(id));
  const std::string revision = request.text("revision");
  require_shallow(request.whole());
  const RecordedGame record = reviewed_record_in(request);
  const std::string text = to_otg(record, Variant(record.rules.value()));
  Json entry(request.whole());
  entry.erase("expected");

  const std::scoped_lock lock(mutex_);
  if (fs::exists(fs::symlink_status(folder_ / id))) {
    const Json stored = own_entry(id)["revision"];
    if (stored.is_null() || request.find("expected") == nullptr ||
        stored != request.text("expected"))
      return {{"revision", stored}};
  }
  publish_folder(notes_of(id).parent_path());
  // If the second is never written, the first is still the whole game.
  publish_text(folder_ / id, text, Existing::kReplace);
  publish_text(
      notes_of(id),
      json_line(
          {{"version", kNotesVersion}, {"digest", digest_text(text)}, {"entry", std::move(entry)}}),
      Existing::kReplace);
  return {{"revision", revision}};
}

Json Library::remove(const Request& request) {
  const std::string id = request.text("id");
  if (id.find(kGameMark) != std::string::npos)
    throw InputError("this game shares its file with others, so it is not deleted from here");
  const std::string name = file_name_in(id);
  const std::scoped_lock lock(mutex_);
  if (!fs::is_regular_file(folder_ / name)) return Json::object();
  const fs::path bin = folder_ / ".deleted";
  publish_folder(bin);
  std::string kept = name;
  for (int number = 2; fs::exists(bin / kept); ++number) kept = fmt::format("{}-{}", number, name);
  fs::rename(folder_ / name, bin / kept);
  if (fs::exists(notes_of(name))) fs::rename(notes_of(name), bin / (kept + ".json"));
  return Json::object();
}

}  // namespace tablut
