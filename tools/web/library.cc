#include "tools/web/library.h"

#include "core/base/error.h"
#include "core/base/number.h"
#include "core/base/publish.h"
#include "core/base/text.h"
#include "tools/analysis/annotation.h"
#include "tools/records/otg.h"
#include "tools/web/importing.h"
#include "tools/web/json_in.h"

namespace tablut {
namespace {

using Lock = LibraryFolder::Lock;

constexpr std::size_t kMaxPlaceBytes = 1 << 20;

std::string file_name_in(std::string_view id) {
  if (id.empty() || id.starts_with('.') || id.size() > 240 ||
      id.find_first_of(std::string_view("/\0", 2)) != std::string_view::npos) {
    throw InputError("{} is not the name of one of the library's files", excerpt(id));
  }
  return std::string(id);
}

std::int64_t milliseconds_of(const LibraryFolder::Stamp& stamp) {
  return stamp.modified_ns / 1'000'000;
}

std::string otg_of(const RecordedGame& record) {
  return to_otg(record, Variant(record.rules.value()));
}

}  // namespace

void Library::note_own(const std::string& name, const KeptGame& game) {
  const LibraryFolder::Stamp stamp = folder_.stamp_of(name).value_or(LibraryFolder::Stamp());
  files_.insert_or_assign(name, Known{stamp});
  catalogue_.put(name, game, milliseconds_of(stamp), /*is_own=*/true);
}

void Library::read_others(const std::string& name, Known& file) {
  const std::int64_t modified = milliseconds_of(file.stamp);
  const auto unless_faulty = [&](const std::string& id, const auto& read) {
    try {
      read();
    } catch (const InputError& error) {
      catalogue_.put_fault(id, error.what(), modified);
    }
  };
  unless_faulty(name, [&] {
    file.games = std::make_shared<const GameFile>(GameFile::from_path(folder() / name));
    const GameFile& games = *file.games;
    RepeatCounter counted;
    for (std::size_t number = 1; number <= games.size(); ++number) {
      const std::string id =
          games.size() == 1 ? name : fmt::format("{}{}{}", name, Catalogue::kGameMark, number);
      unless_faulty(id, [&] {
        catalogue_.put(id, counted(kept_game(choice_.applied_to(games.game(number)))), modified,
                       /*is_own=*/false);
      });
    }
  });
}

void Library::look_at(const std::string& name) {
  const Lock lock(folder_, /*changes=*/false);
  const std::optional<LibraryFolder::Stamp> stamp = folder_.stamp_of(name);
  if (const auto known = files_.find(name); known != files_.end()) {
    if (known->second.stamp == stamp) return;
    files_.erase(known);
    catalogue_.remove(name);
  }
  if (!stamp) return;
  try {
    if (const nlohmann::json entry = folder_.own_entry(name); !entry.is_null()) {
      note_own(name, kept_game_in(entry));
      return;
    }
    // NOLINTBEGIN(bugprone-empty-catch): notes that make no sense leave the game file to be read.
  } catch (const InputError&) {
  } catch (const nlohmann::json::exception&) {
  }  // NOLINTEND(bugprone-empty-catch)
  read_others(name, files_.emplace(name, Known{*stamp}).first->second);
}

void Library::refresh(const std::stop_token& stop) {
  std::vector<std::string> changed;
  {
    const std::scoped_lock lock(mutex_);
    if (folder_.is_adding()) {
      const Lock alone(folder_, /*changes=*/true);
      folder_.finish_adding();
    }
    std::map<std::string, LibraryFolder::Stamp> present = folder_.files();
    for (const auto& [name, known] : files_) {
      const auto file = present.extract(name);
      if (!file || file.mapped() != known.stamp) changed.push_back(name);
    }
    for (const auto& [name, stamp] : present) changed.push_back(name);
  }
  for (const std::string& name : changed) {
    if (stop.stop_requested()) return;
    const std::scoped_lock lock(mutex_);
    look_at(name);
  }
}

void Library::read_ahead(const std::stop_token& stop) {
  try {
    refresh(stop);
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the first to ask will be told.
  }
}

std::string Library::list(std::int64_t serial) {
  refresh();
  const std::scoped_lock lock(mutex_);
  return fmt::format(R"({{"place":{},"serial":{},"entries":{}}})", json_line(folder().string()),
                     catalogue_.serial(), catalogue_.listing(serial));
}

std::shared_ptr<const GameSet> Library::games(Lines lines) {
  refresh();
  const std::scoped_lock lock(mutex_);
  return catalogue_.games(lines);
}

Json Library::load(const Request& request) {
  const std::string id = request.text("id");
  const std::size_t mark = id.find(Catalogue::kGameMark);
  const std::string name = file_name_in(id.substr(0, mark));
  const std::scoped_lock lock(mutex_);
  look_at(name);
  if (!catalogue_.has(id)) return {};
  const Known& file = files_.at(name);
  if (!file.games) {
    const Lock settled(folder_, /*changes=*/false);
    if (const nlohmann::json entry = folder_.own_entry(name); !entry.is_null()) return entry;
  }
  const GameFile games = file.games ? *file.games : GameFile::from_path(folder() / name);
  KeptGame game = kept_game(choice_.applied_to(games.game(
      mark == std::string::npos ? std::nullopt : integer_in<std::size_t>(id.substr(mark + 1)))));
  game.repeat = catalogue_.repeat_at(id);
  Json entry = kept_json(game);
  entry["revision"] = nullptr;
  return entry;
}

Json Library::save(const Request& request) {
  const std::string id = file_name_in(request.text("id"));
  if (!id.ends_with(".otg")) throw InputError("the name {} does not end in .otg", excerpt(id));
  const std::string revision = request.text("revision");
  require_shallow(request.whole());
  nlohmann::json entry = upgraded(request.whole());
  entry.erase("expected");
  const LibraryFolder::Stored stored{id, otg_of(reviewed_record_in(entry)), json_line(entry)};
  const KeptGame game = kept_game_in(entry);

  const std::scoped_lock lock(mutex_);
  const Lock alone(folder_, /*changes=*/true);
  if (std::filesystem::exists(std::filesystem::symlink_status(folder() / id))) {
    const nlohmann::json standing = folder_.own_entry(id)["revision"];
    const nlohmann::json* expected = request.find("expected");
    if (expected == nullptr || standing != *expected) return {{"revision", Json(standing)}};
  }
  folder_.write(stored);
  note_own(id, game);
  return {{"revision", revision}};
}

Json Library::take_in(const Request& request) {
  refresh();
  const std::scoped_lock lock(mutex_);
  const auto [answer, arrivals] = read_import(request, catalogue_);
  if (arrivals.empty()) return answer;
  std::vector<LibraryFolder::Stored> stored;
  stored.reserve(arrivals.size());
  for (const auto& [id, game] : arrivals) {
    RecordedGame record = game.record;
    if (game.review) annotate(record, *game.review);
    stored.push_back({id, otg_of(record), json_line(arrival_json(id, game))});
  }
  const Lock alone(folder_, /*changes=*/true);
  folder_.add_all(stored);
  for (const auto& [id, game] : arrivals) note_own(id, game);
  return answer;
}

Json Library::remove(const Request& request) {
  const auto ids = request.field("ids").get<std::vector<std::string>>();
  Json kept = Json::array();
  const std::scoped_lock lock(mutex_);
  const Lock alone(folder_, /*changes=*/true);
  for (const std::string& id : ids) {
    if (id.find(Catalogue::kGameMark) != std::string::npos) {
      kept.push_back(id);
    } else if (folder_.stamp_of(file_name_in(id))) {
      folder_.discard(id);
    }
  }
  return {{"kept", kept}};
}

Json Library::place(const Request& request) {
  const std::filesystem::path path = folder_.place_file();
  if (const nlohmann::json* place = request.find("place")) {
    require_shallow(*place);
    const std::string text = json_line(*place);
    // Looking at the board makes no library.
    if (text.size() <= kMaxPlaceBytes && std::filesystem::exists(folder())) {
      publish_folder(path.parent_path());
      post_text(path, text);
    }
    return {};
  }
  if (!std::filesystem::exists(path)) return {};
  const auto place = nlohmann::json::parse(read_text_file(path, kMaxPlaceBytes), nullptr,
                                           /*allow_exceptions=*/false);
  require_shallow(place);
  return place.is_object() ? Json(place) : Json();
}

}  // namespace tablut
